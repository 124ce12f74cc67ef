#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "content/splats/splat_formats.hpp"

namespace relief::game {

World splatWorld(const render::SplatSet& set, const Place& place) {
  constexpr glm::ivec2 kPicture{1280, 720};
  constexpr double kFilled = 0.8;  // of the picture, by the bulk
  World world{.kind = FileKind::Splats,
              .scene = render::Scene({.blending = render::Blending::Gamma}),
              .wholeSize = kPicture,
              .summary = fmt::format("{} with spherical harmonics of degree {}",
                                     counted(set.splats.size(), "splat"), set.shDegree)};
  world.clouds.push_back(world.scene.addCloud({.set = place.take(world.scene.addSplatSet(set))}));

  // From the front, a little to the side and above. The cloud's up is its file's -y.
  const auto [low, high] = render::bulkOf(set);
  const glm::dvec3 middle = (glm::dvec3(low) + glm::dvec3(high)) / 2.0;
  const glm::dvec3 size = glm::dvec3(high.x, high.z, high.y) - glm::dvec3(low.x, low.z, low.y);
  const glm::dvec3 toEye = glm::normalize(glm::dvec3(0.25, -1, 0.3));
  const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 0, 1), toEye));
  const glm::dvec2 seen(glm::dot(size, glm::abs(right)), glm::dot(size, glm::abs(glm::cross(toEye, right))));
  const glm::dvec2 fits = kFilled * glm::dvec2(kPicture) / glm::max(seen, 1e-6);
  world.camera = {.mode = render::ProjectionMode::FreeCinematic,
                  .center = {middle.x, middle.z, -middle.y},
                  .pixelsPerUnit = static_cast<float>(std::max(std::min(fits.x, fits.y), 1e-6)),
                  .eyeOffset = toEye * std::max(2 * glm::length(size), 1.0)};
  return world;
}

}  // namespace relief::game
