// A* with whole-number costs, whose ties go by the cells' own places.
#include <algorithm>
#include <cmath>
#include <queue>
#include <relief/sim/path_finder.hpp>
#include <unordered_map>
#include <utility>

#include "collision/collider_data.hpp"
#include "collision/separation.hpp"

namespace relief::sim {
namespace {

constexpr double kStepsPerUnit = 1024;  // of heights and of costs

// A cell, and a height in it where the character can stand.
struct Spot {
  std::int64_t x = 0, y = 0, height = 0;
  friend auto operator<=>(const Spot&, const Spot&) = default;
};

struct SpotHash {
  std::size_t operator()(const Spot& spot) const { return StateHash().add(spot).value(); }
};

std::int64_t stepsOf(double units) { return std::llround(units * kStepsPerUnit); }
std::int64_t costOf(glm::vec3 from, glm::vec3 to) {
  return stepsOf(glm::distance(glm::dvec3(from), glm::dvec3(to)));
}

// What a character can walk, on a grid.
class Terrain {
 public:
  Terrain(const Colliders& colliders, const Character& character, const PathSettings& settings)
      : colliders_(colliders), walker_(character), settings_(settings), used_(axesOf(colliders.space())) {
    walker_.blockedBy.mask &= settings.mask;
    if (colliders.space() == CollisionSpace::Off) used_ = {1, 1, 0};
  }

  // All that the links between spots depend on.
  [[nodiscard]] std::uint64_t fingerprint() const {
    return StateHash()
        .add(colliders_.data().sumOf(settings_.mask))
        .add(colliders_.space())
        .add(settings_)
        .add(walker_.size)
        .add(walker_.stepHeight)
        .add(walker_.maxSlope)
        .add(walker_.blockedBy)
        .value();
  }

  // Without the axis that the space lacks.
  [[nodiscard]] glm::vec3 flattened(glm::vec3 point) const { return point * used_; }
  [[nodiscard]] glm::vec3 restored(glm::vec3 point) const {
    return point + walker_.position * (1.0f - used_);
  }

  [[nodiscard]] Spot spotAt(glm::vec3 point) const {
    const glm::dvec2 cell = glm::floor(glm::dvec2(point) / double{settings_.cellSize});
    return {std::llround(cell.x), std::llround(cell.y), stepsOf(point.z)};
  }
  [[nodiscard]] glm::vec3 placeOf(const Spot& spot) const {
    return flattened(glm::dvec3((glm::dvec2(spot.x, spot.y) + 0.5) * double{settings_.cellSize},
                                static_cast<double>(spot.height) / kStepsPerUnit));
  }

  // Where it stands after walking straight to that place, unless it is turned aside or falls too far.
  [[nodiscard]] std::optional<glm::vec3> walk(glm::vec3 from, glm::vec2 to) const {
    Character walker = walker_;
    walker.position = from;
    walker.ground = {};
    const auto land = [&](float depth) {
      return used_.z == 0 || walker.ground || moveCharacter(colliders_, walker, -kUp * depth).grounded;
    };
    if (!land(walker.stepHeight + 0.01f)) return std::nullopt;
    const float stride = std::max(std::min(walker.size.x, walker.size.y) / 2, settings_.cellSize / 16);
    const int strides = static_cast<int>(std::ceil(glm::distance(glm::vec2(from), to) / stride));
    for (int i = 1; i <= strides; ++i) {
      const glm::vec2 target =
          glm::mix(glm::vec2(from), to, static_cast<float>(i) / static_cast<float>(strides));
      const Movement movement = moveCharacter(colliders_, walker, {target - glm::vec2(walker.position), 0});
      if (movement.crushed || glm::distance(glm::vec2(walker.position), target) > 0.01f) return std::nullopt;
      if (!land(settings_.maxDrop > 0 ? settings_.maxDrop + walker.stepHeight : 0)) return std::nullopt;
    }
    return glm::vec3(to, walker.position.z);
  }

  // The spots in the cells round that of `from`, and in its own.
  [[nodiscard]] std::vector<Spot> spotsNear(glm::vec3 from) const {
    std::vector<Spot> spots;
    const Spot own = spotAt(from);
    const int rows = used_.y != 0 ? 1 : 0;
    for (std::int64_t y = own.y - rows; y <= own.y + rows; ++y) {
      for (std::int64_t x = own.x - 1; x <= own.x + 1; ++x) {
        if (const auto end = walk(from, placeOf({x, y}))) spots.push_back({x, y, stepsOf(end->z)});
      }
    }
    return spots;
  }

  [[nodiscard]] bool standsAt(glm::vec3 place, glm::vec3 goal) const {
    return goal.z - place.z <= walker_.size.z && place.z - goal.z <= walker_.stepHeight + 0.01f;
  }

 private:
  const Colliders& colliders_;
  Character walker_;
  const PathSettings& settings_;
  glm::vec3 used_;
};

// Leaves out the points that a straight walk passes by.
std::vector<glm::vec3> straightened(const Terrain& terrain, glm::vec3 start,
                                    const std::vector<glm::vec3>& points) {
  constexpr std::size_t kMostSkipped = 24;
  std::vector<glm::vec3> kept;
  for (std::size_t next = 0; next < points.size(); ++next) {
    for (std::size_t skipped = 0; skipped < kMostSkipped && next + 1 < points.size(); ++skipped, ++next) {
      const auto end = terrain.walk(start, points[next + 1]);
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
    if (isNew) entry->second = terrain.spotsNear(terrain.placeOf(spot));
    return entry->second;
  }

  // Neither is ever walked through, so their order counts for nothing.
  std::unordered_map<Spot, std::vector<Spot>, SpotHash> links;
  std::unordered_map<Spot, Visit, SpotHash> visits;
  std::uint64_t fingerprint = 0;
};

PathFinder::PathFinder() : state_(std::make_unique<State>()) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

Path PathFinder::find(const Colliders& colliders, const Character& character, glm::vec3 goal,
                      const PathSettings& settings) {
  constexpr std::size_t kMostLinksKept = 1 << 18;
  constexpr float kFarthest = 1e9f;
  expect(glm::length(goal) < kFarthest && glm::length(character.position) < kFarthest &&
             settings.cellSize >= 1e-3f && settings.cellSize < kFarthest && settings.maxDrop >= 0 &&
             settings.maxDrop < kFarthest,
         "InvalidPathQuery", "a path's ends and settings must be finite, and its cells have a size");
  const Terrain terrain(colliders, character, settings);
  State& state = *state_;
  if (std::exchange(state.fingerprint, terrain.fingerprint()) != terrain.fingerprint() ||
      state.links.size() > kMostLinksKept)
    state.links.clear();
  state.visits.clear();
  const glm::vec3 start = terrain.flattened(character.position);
  goal = terrain.flattened(goal);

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
      arrival = terrain.walk(place, goal);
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
