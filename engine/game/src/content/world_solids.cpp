#include "content/world_solids.hpp"

#include <algorithm>
#include <numeric>

#include "content/optional_readers.hpp"

namespace relief::game {
namespace {

auto sortKeyOf(const sim::Collider& solid) {
  const auto& [center, axes, half] = solid.box;
  return std::tie(center.x, center.y, center.z, half.x, half.y, half.z, axes[0].x, axes[0].y, axes[0].z,
                  solid.kind, solid.breachable, solid.layers);
}

}  // namespace

void sortSolids(World& world) {
  std::vector<std::uint32_t> order(world.solids.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return sortKeyOf(world.solids[index]); });
  // The cycles of the permutation are followed in place, since a large map has no room for a second list.
  for (std::uint32_t start = 0; start < order.size(); ++start) {
    std::uint32_t at = start;
    for (; order[at] != start; at = std::exchange(order[at], at)) {
      std::swap(world.solids[at], world.solids[order[at]]);
      std::swap(world.solidSources[at], world.solidSources[order[at]]);
    }
    order[at] = at;
  }
}

std::optional<SolidSource> World::sourceOf(const sim::Collider& solid) const {
  const auto found = std::ranges::lower_bound(solids, sortKeyOf(solid), {}, sortKeyOf);
  const auto index = static_cast<std::size_t>(found - solids.begin());
  if (found == solids.end() || index >= solidSources.size() || sortKeyOf(*found) != sortKeyOf(solid))
    return kReadsTerrains ? paintedSourceOf(*this, solid) : std::nullopt;
  return solidSources[index];
}

}  // namespace relief::game
