#include "paths/ground_watch.hpp"

#include <algorithm>
#include <relief/sim/state_hash.hpp>
#include <utility>

#include "collision/collider_data.hpp"

namespace relief::sim {
namespace {

CellRange cellsNear(const Aabb& bounds, const Terrain& terrain) {
  constexpr double kLastCell = 1e15;
  // A walk ends a cell away, and the mover looks as far round the character as it is wide.
  const double margin = 2 * (terrain.cellSize() + std::max(terrain.walker().size.x, terrain.walker().size.y));
  const auto cellOf = [&](double place) {
    return std::llround(std::clamp(std::floor(place / terrain.cellSize()), -kLastCell, kLastCell));
  };
  CellRange range{cellOf(bounds.min.x - margin), cellOf(bounds.min.y - margin), cellOf(bounds.max.x + margin),
                  cellOf(bounds.max.y + margin)};
  if (terrain.axes().y == 0) std::tie(range.bottom, range.top) = std::pair(-1, 1);
  return range;
}

}  // namespace

bool GroundWatch::Changes::touch(std::int64_t x, std::int64_t y) const {
  return isEverywhere || std::ranges::any_of(ranges, [&](const CellRange& it) { return it.holds(x, y); });
}

GroundWatch::Changes GroundWatch::changesIn(const Terrain& terrain) {
  constexpr std::size_t kMostRanges = 512;
  const ColliderData& data = terrain.colliders().data();
  const Filter& filter = terrain.walker().blockedBy;
  Changes changes{.isEverywhere = std::exchange(rules_, terrain.rules()) != terrain.rules()};
  StateHash sum;
  sum.add(data.sumOf(filter.mask));
  for (const auto& [slot, move] : data.moves) {
    if (data.passes(slot, filter)) sum.add(slot).add(move.from);
  }
  if (std::exchange(sum_, sum.value()) == sum.value() && !changes.isEverywhere) return changes;
  seen_.resize(std::max<std::size_t>(seen_.size(), data.ids.end()));
  for (std::uint32_t slot = 1; slot < seen_.size(); ++slot) {
    const bool counts = data.ids.isLive(slot) && data.passes(slot, filter);
    if (!counts && !seen_[slot].id) continue;
    Seen now = counts ? Seen{data.ids.at(slot), data.slots[slot].collider} : Seen{};
    if (const auto move = data.moves.find(slot); counts && move != data.moves.end())
      now.from = move->second.from;
    if (now == seen_[slot]) continue;
    for (const Seen& either : {std::exchange(seen_[slot], now), now}) {
      changes.isEverywhere = changes.isEverywhere || changes.ranges.size() == kMostRanges;
      if (either.id && !changes.isEverywhere)
        changes.ranges.push_back(cellsNear(boundsOf(either.collider.box), terrain));
    }
  }
  return changes;
}

}  // namespace relief::sim
