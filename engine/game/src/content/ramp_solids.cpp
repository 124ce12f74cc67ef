#include "content/ramp_solids.hpp"

#include <algorithm>
#include <cmath>

namespace relief::game {

void addSolid(const sim::Collider& solid, render::Shape shape, std::vector<sim::Collider>& solids) {
  constexpr float kSlabThickness = 1.0f / 32;
  constexpr float kHighestStep = 0.25f;
  constexpr float kMostSteps = 16;
  const auto& [center, axes, half] = solid.box;
  const glm::vec2 way = render::uphillOf(shape);
  const int along = way.x != 0 ? 0 : 1;
  if (!render::isRamp(shape) || half[along] == 0 || half.z == 0) {
    solids.push_back(solid);
    return;
  }
  const glm::vec3 uphill = axes.at(along) * way[along];
  const glm::vec3 across = axes.at(1 - along);
  const auto add = [&](const sim::Obb& box) { solids.emplace_back(solid).box = box; };
  const float length = std::sqrt((half[along] * half[along]) + (half.z * half.z));
  const glm::vec3 slope = (uphill * half[along] + axes[2] * half.z) / length;
  const glm::vec3 normal = (axes[2] * half[along] - uphill * half.z) / length;
  add({center - normal * (kSlabThickness / 2),
       {slope, across, normal},
       {length, half[1 - along], kSlabThickness / 2}});
  if (solid.kind == sim::ColliderKind::OneWay) return;

  // The steps keep walkers out of the wedge's sides. They end inside the slab, so that none is felt on it.
  const auto steps = static_cast<int>(std::min(std::ceil(2 * half.z / kHighestStep), kMostSteps));
  const float rise = 2 * half.z / static_cast<float>(steps);
  for (int step = 1; step < steps; ++step) {
    const float run = half[along] * static_cast<float>(steps - step) / static_cast<float>(steps);
    const float height = (rise * (static_cast<float>(step) - 0.5f)) - half.z - (kSlabThickness / 2);
    add({center + uphill * (half[along] - run) + axes[2] * height,
         {uphill, across, axes[2]},
         {run, half[1 - along], rise / 2}});
  }
}

}  // namespace relief::game
