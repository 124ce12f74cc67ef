// What the benchmarks of particles and splats draw.
#pragma once

#include <relief/render/scene.hpp>

namespace relief::bench {

struct PointWorkload {
  render::Scene scene{{.blending = render::Blending::Gamma}};
  render::Camera camera;
  std::optional<render::Emitter> emitter;

  // One frame on. It is not timed, but the side's own step of the particles is.
  void advance();
};

// A million alive at once, seen from the side, with the effects that LÖVE has too.
[[nodiscard]] PointWorkload fountain();
// Small splats on hilly ground. More of them are smaller, so that they cover it alike.
[[nodiscard]] render::SplatSet hillSplats(std::size_t count);
// The view goes round those.
[[nodiscard]] PointWorkload splatField(std::size_t count = 1'000'000);

// The mean of each square of 80 pixels. Two fountains of other random numbers agree on that.
[[nodiscard]] Pixels blurred(const Pixels& picture);

}  // namespace relief::bench
