// What the benchmarks of light draw: a town of boxes under the sun, seen isometrically while the view pans.
#pragma once

#include <functional>
#include <relief/render/camera.hpp>
#include <relief/render/light.hpp>
#include <relief/render/scene.hpp>
#include <vector>

namespace relief::bench {

struct LitWorkload {
  render::Environment environment;
  render::Brush floor;
  std::vector<render::Brush> still, moving;
  std::vector<render::Light> lights;
  render::Camera camera;
  int frame = 0;
  std::function<void(render::Scene&)> addMore;  // This is for Relief's side alone.
  double sunDegreesPerFrame = 0;

  // Adds all but what moves.
  void addTo(render::Scene& scene) const;
  // One frame on. It is not timed.
  void advance();
};

// 5,000 still casters and the sun.
[[nodiscard]] LitWorkload sunlitTown();
// The same with walkers, and then with torches too.
[[nodiscard]] LitWorkload peopledTown();
[[nodiscard]] LitWorkload busyTown();

}  // namespace relief::bench
