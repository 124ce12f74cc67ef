// A* with whole-number costs, whose ties go by the cells' own places.
#include <algorithm>
#include <cmath>
#include <queue>
#include <relief/sim/path_finder.hpp>
#include <unordered_map>
#include <utility>

#include "paths/ground_watch.hpp"

namespace relief::sim {
namespace {

struct SpotHash {
  std::size_t operator()(const Spot& spot) const { return StateHash().add(spot).value(); }
};

// Leaves out the points that a straight walk passes by.
std::vector<glm::vec3> straightened(const Terrain& terrain, glm::vec3 start,
                                    const std::vector<glm::vec3>& points) {
  constexpr std::size_t kMostSkipped = 24;
  std::vector<glm::vec3> kept;
  for (std::size_t next = 0; next < points.size(); ++next) {
    for (std::size_t skipped = 0; skipped < kMostSkipped && next + 1 < points.size(); ++skipped, ++next) {
      const auto end = terrain.walk(start, points[next + 1], Terrain::End::AtBrink);
      if (!end || std::abs(end->z - points[next + 1].z) > 0.02f) break;
    }
    start = points[next];
    kept.push_back(terrain.restored(start));
  }
  return kept;
}

}  // namespace

struct PathFinder::State {
  struct Visit {
    std::int64_t cost;
    std::optional<Spot> before;
    bool done = false;
  };

  const std::vector<Spot>& linksOf(const Spot& spot, const Terrain& terrain) {
    const auto [entry, isNew] = links.try_emplace(spot);
    if (isNew) {
      entry->second = terrain.spotsNear(terrain.placeOf(spot));
      ++cellsTried;
    }
    return entry->second;
  }

  // No result depends on the order of either.
  std::unordered_map<Spot, std::vector<Spot>, SpotHash> links;
  std::unordered_map<Spot, Visit, SpotHash> visits;
  GroundWatch watch;
  std::size_t cellsTried = 0;
};

PathFinder::PathFinder() : state_(std::make_unique<State>()) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

std::size_t PathFinder::cellsTried() const { return state_->cellsTried; }

Path PathFinder::find(const Colliders& colliders, const Character& character, glm::vec3 goal,
                      const PathSettings& settings) {
  constexpr std::size_t kMostLinksKept = 1 << 18;
  constexpr float kFarthest = 1e9f;
  expect(glm::length(goal) < kFarthest && glm::length(character.position) < kFarthest, "InvalidPathQuery",
         "a path's ends must be finite");
  const Terrain terrain(colliders, character, settings);
  State& state = *state_;
  if (const GroundWatch::Changes changes = state.watch.changesIn(terrain); changes.any())
    std::erase_if(state.links,
                  [&](const auto& entry) { return changes.touch(entry.first.x, entry.first.y); });
  if (state.links.size() > kMostLinksKept) state.links.clear();
  state.cellsTried = 0;
  state.visits.clear();
  const glm::vec3 start = terrain.start();
  goal = terrain.roomFor(goal);

  using Open =
      std::tuple<std::int64_t, std::int64_t, Spot>;  // the whole way's cost at best, and what is left of it
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
  const auto reach = [&](const Spot& spot, std::int64_t cost, std::optional<Spot> before) {
    const auto [entry, isNew] = state.visits.try_emplace(spot, State::Visit{cost, before});
    if (!isNew && (entry->second.done || entry->second.cost <= cost)) return;
    entry->second = {cost, before};
    // The least that the grid allows: diagonals, and then straight on.
    const glm::dvec3 left = glm::abs(glm::dvec3(goal - terrain.placeOf(spot)));
    const std::int64_t least = stepsOf(
        glm::length(glm::dvec2(std::max(left.x, left.y) + (0.414 * std::min(left.x, left.y)), left.z)));
    open.emplace(cost + least, least, spot);
  };
  for (const Spot& spot : terrain.spotsNear(start))
    reach(spot, costOf(start, terrain.placeOf(spot)), std::nullopt);

  std::optional<Spot> best;
  std::int64_t nearest = costOf(start, goal);
  std::optional<glm::vec3> arrival;
  for (std::uint32_t looked = 0; !open.empty() && !arrival && looked < settings.maxCells;) {
    const Spot spot = std::get<Spot>(open.top());
    open.pop();
    if (std::exchange(state.visits.at(spot).done, true)) continue;
    ++looked;
    const glm::vec3 place = terrain.placeOf(spot);
    if (glm::distance(glm::vec2(place), glm::vec2(goal)) < 1.25f * settings.cellSize)
      arrival = terrain.walk(place, goal, Terrain::End::AtBrink);
    if (arrival && !terrain.standsAt(*arrival, goal)) arrival.reset();
    if (arrival || costOf(place, goal) < nearest)
      std::tie(best, nearest) = std::pair(spot, costOf(place, goal));
    const std::int64_t cost = state.visits.at(spot).cost;
    for (const Spot& next : state.linksOf(spot, terrain))
      reach(next, cost + costOf(place, terrain.placeOf(next)), spot);
  }

  std::vector<glm::vec3> points;
  if (arrival) points.push_back(*arrival);
  for (; best; best = state.visits.at(*best).before) points.push_back(terrain.placeOf(*best));
  std::ranges::reverse(points);
  return {straightened(terrain, start, points), arrival.has_value()};
}

}  // namespace relief::sim
