#include <limits>
#include <map>
#include <relief/sim/move_range.hpp>

#include "paths/walk_graph.hpp"

namespace relief::sim {

struct MoveRange::State {
  using Column = std::pair<float, float>;
  [[nodiscard]] Column columnOf(glm::vec3 place) const {
    const glm::vec2 column = glm::floor(glm::vec2(place * axes) / cellSize);
    return {column.x, column.y};
  }

  WalkGraph graph;
  std::vector<Cell> cells;
  std::multimap<Column, std::size_t> columns;  // These index `cells`.
  float cellSize = 1;
  glm::vec3 axes{1.0f};
};

MoveRange::MoveRange() : state_(std::make_unique<State>()) {}
MoveRange::MoveRange(MoveRange&&) noexcept = default;
MoveRange& MoveRange::operator=(MoveRange&&) noexcept = default;
MoveRange::~MoveRange() = default;

std::span<const MoveRange::Cell> MoveRange::find(const Colliders& colliders, const Character& character,
                                                 float budget, const RangeSettings& settings) {
  using Stand = WalkGraph::Stand;
  State& state = *state_;
  const Terrain terrain(colliders, character, settings.path);
  state.graph.refresh(terrain);
  state.cells.clear();
  state.columns.clear();
  state.cellSize = terrain.cellSize();
  state.axes = terrain.axes();
  Stand* start = state.graph.standOf(terrain.start(), terrain);
  if (start == nullptr) return {};
  std::map<const Stand*, std::size_t> indices;
  state.graph.spread(*start, settings.path.maxCells, [&](Stand& stand, const auto& reach) {
    const double spent = static_cast<double>(stand.cost) / kStepsPerUnit;
    indices[&stand] = state.cells.size();
    state.cells.push_back({terrain.restored(stand.place), static_cast<float>(spent), indices[stand.via]});
    state.columns.emplace(state.columnOf(state.cells.back().place), state.cells.size() - 1);
    for (Stand* next : std::span(state.graph.linksOf(stand, terrain)).first(settings.diagonals ? 8 : 4)) {
      if (next == nullptr) continue;
      const float weight = settings.weightAt ? settings.weightAt(terrain.restored(next->place)) : 1;
      expect(weight >= 0, "InvalidPathQuery", "a cell's weight must not be negative");
      const double step = double{weight} * glm::distance(glm::dvec2(stand.place), glm::dvec2(next->place));
      if (step < 1e9 && spent + step <= budget + (8 / kStepsPerUnit)) reach(*next, stepsOf(step));
    }
  });
  return state.cells;
}

const MoveRange::Cell* MoveRange::at(glm::vec3 place) const {
  const State::Column column = state_->columnOf(place);
  const Cell* nearest = nullptr;
  for (auto at = state_->columns.lower_bound(column); at != state_->columns.end() && at->first == column;
       ++at) {
    const Cell& cell = state_->cells[at->second];
    if (nearest == nullptr || std::abs(cell.place.z - place.z) < std::abs(nearest->place.z - place.z))
      nearest = &cell;
  }
  return nearest;
}

Path MoveRange::pathTo(glm::vec3 place) const {
  const Cell* cell = at(place);
  Path path{.reachesGoal = cell != nullptr};
  for (; cell != nullptr && cell != state_->cells.data(); cell = &state_->cells[cell->from])
    path.points.push_back(cell->place);
  std::ranges::reverse(path.points);
  return path;
}

}  // namespace relief::sim
