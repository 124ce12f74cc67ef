#include <fmt/format.h>

#include "content/framing.hpp"
#include "content/splats/splat_formats.hpp"

namespace relief::game {

World splatWorld(const render::SplatSet& set, const Place& place, const render::Assets& store) {
  World world{.kind = FileKind::Splats,
              .scene = render::Scene({.blending = render::Blending::Gamma}, store),
              .wholeSize = kFramedSize,
              .summary = fmt::format("{} with spherical harmonics of degree {}",
                                     counted(set.splats.size(), "splat"), set.shDegree)};
  world.clouds.push_back(world.scene.addCloud({.set = place.take(world.scene.assets().shareSplatSet(set))}));

  // The cloud's up is its file's -y.
  const auto [low, high] = render::bulkOf(set);
  world.camera = cameraFraming({low.x, low.z, -high.y}, {high.x, high.z, -low.y});
  return world;
}

}  // namespace relief::game
