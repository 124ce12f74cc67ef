#include "paths/walk_graph.hpp"

#include <limits>
#include <relief/core/detail/vector_clones.hpp>

namespace relief::sim {
namespace {

// Returns the stand that is nearest to that height, if one is within `slack` of it.
WalkGraph::Stand* standNear(WalkGraph::Cell& cell, float height, float slack) {
  WalkGraph::Stand* nearest = nullptr;
  for (WalkGraph::Stand& stand : cell.stands) {
    if (std::abs(stand.place.z - height) > slack) continue;
    slack = std::abs(stand.place.z - height);
    nearest = &stand;
  }
  return nearest;
}

}  // namespace

bool WalkGraph::refresh(const Terrain& terrain) {
  constexpr std::size_t kMostCellsKept = 1 << 19;
  const GroundWatch::Changes changes = watch_.changesIn(terrain);
  if (changes.isEverywhere || cells_.size() > kMostCellsKept) {
    cells_.clear();
    lastCells_.clear();
    return true;
  }
  if (!changes.any()) return false;
  for (auto& [key, cell] : cells_) {
    if (!cell.isKnown || !changes.touch(cell.x, cell.y)) continue;
    cell.isKnown = false;
    cell.stands.clear();
    for (const glm::ivec2 way : kWays) {
      const auto beside = cells_.find(keyOfCell(cell.x + way.x, cell.y + way.y));
      if (beside == cells_.end()) continue;
      for (Stand& stand : beside->second.stands) stand.isLinked = false;
    }
  }
  return true;
}

void WalkGraph::learn(Cell& cell, const Terrain& terrain) {
  cell.isKnown = true;
  for (const glm::vec3 place : terrain.standsIn(cell.x, cell.y)) cell.stands.push_back({place, &cell});
}

WalkGraph::Cell& WalkGraph::cellOf(std::int64_t x, std::int64_t y, const Terrain& terrain) {
  const auto found = cells_.find(keyOfCell(x, y));
  Cell& cell =
      found != cells_.end() ? found->second : cells_.emplace(keyOfCell(x, y), Cell{x, y}).first->second;
  if (!cell.isKnown) learn(cell, terrain);
  return cell;
}

WalkGraph::Cell& WalkGraph::cellAt(glm::vec2 place, const Terrain& terrain) {
  const glm::vec2 cell = glm::floor(place * glm::vec2(terrain.axes()) / terrain.cellSize());
  expect(std::abs(cell.x) < 1e9f && std::abs(cell.y) < 1e9f, "InvalidPathQuery",
         "a place must be finite, and within a billion cells of the origin");
  return cellOf(static_cast<std::int64_t>(cell.x), static_cast<std::int64_t>(cell.y), terrain);
}

WalkGraph::Cell& WalkGraph::cellOfMember(std::size_t number, glm::vec2 place, const Terrain& terrain) {
  // A crowd's cells lie scattered in memory, so those of later members are fetched meanwhile.
  constexpr std::size_t kAhead = 4;
  lastCells_.resize(std::max(lastCells_.size(), number + (2 * kAhead) + 1));
  RELIEF_PREFETCH(lastCells_[number + (2 * kAhead)]);
  if (const Cell* soon = lastCells_[number + kAhead]; soon != nullptr && !soon->stands.empty()) {
    RELIEF_PREFETCH(&soon->stands.front().place);
    RELIEF_PREFETCH(&soon->stands.front().heading);
  }
  Cell*& last = lastCells_[number];
  const glm::dvec2 cell = glm::floor(place * glm::vec2(terrain.axes()) / terrain.cellSize());
  if (last == nullptr || !last->isKnown || cell != glm::dvec2(last->x, last->y))
    last = &cellAt(place, terrain);
  return *last;
}

WalkGraph::Cell& WalkGraph::neighbourOf(Cell& cell, std::size_t way, const Terrain& terrain) {
  Cell*& beside = cell.neighbours.at(way);
  if (beside == nullptr) beside = &cellOf(cell.x + kWays.at(way).x, cell.y + kWays.at(way).y, terrain);
  if (!beside->isKnown) learn(*beside, terrain);
  return *beside;
}

const std::array<WalkGraph::Stand*, 8>& WalkGraph::linksOf(Stand& stand, const Terrain& terrain) {
  if (stand.isLinked) return stand.links;
  stand.isLinked = true;
  for (std::size_t way = 0; way < kWays.size(); ++way) {
    Cell& beside = neighbourOf(*stand.cell, way, terrain);
    const auto end = beside.stands.empty() ? std::nullopt : terrain.walk(stand.place, beside.stands[0].place);
    stand.links.at(way) = end ? standNear(beside, end->z, Terrain::kSameHeight) : nullptr;
  }
  return stand.links;
}

bool WalkGraph::isClear(Stand& stand, const Terrain& terrain) {
  if (!stand.isClear) stand.isClear = terrain.isOpenAround(stand.place, 0.75f * terrain.cellSize());
  return *stand.isClear;
}

WalkGraph::Stand* WalkGraph::standOf(Cell& cell, glm::vec3 place, const Terrain& terrain, Role role) {
  place *= terrain.axes();
  const float slack = std::max(terrain.cellSize(), terrain.walker().size.z);
  const auto canGoTo = [&](const Stand* stand) {
    return stand != nullptr && (role == Role::Start ? terrain.isInReach(place, stand->place)
                                                    : terrain.isInReach(stand->place, place));
  };
  Stand* nearest = standNear(cell, place.z, slack);
  if ((nearest != nullptr && isClear(*nearest, terrain) &&
       std::abs(nearest->place.z - place.z) < Terrain::kSameHeight) ||
      canGoTo(nearest))
    return nearest;
  nearest = nullptr;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t way = 0; way < kWays.size(); ++way) {
    Stand* other = standNear(neighbourOf(cell, way, terrain), place.z, slack);
    if (other == nullptr || glm::distance(other->place, place) >= least || !canGoTo(other)) continue;
    least = glm::distance(other->place, place);
    nearest = other;
  }
  return nearest;
}

}  // namespace relief::sim
