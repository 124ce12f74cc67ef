// What a character can walk, on a grid.
#pragma once

#include <cmath>
#include <relief/sim/path_finder.hpp>

namespace relief::sim {

inline constexpr double kStepsPerUnit = 1024;  // of heights and of costs
inline std::int64_t stepsOf(double units) { return std::llround(units * kStepsPerUnit); }

inline std::int64_t costOf(glm::vec3 from, glm::vec3 to) {
  return stepsOf(glm::distance(glm::dvec3(from), glm::dvec3(to)));
}
inline std::uint64_t keyOfCell(std::int64_t x, std::int64_t y) {
  return (static_cast<std::uint64_t>(x) << 32U) ^ static_cast<std::uint32_t>(y);
}

// A cell, and a height in it where the character can stand.
struct Spot {
  std::int64_t x = 0, y = 0, height = 0;
  friend auto operator<=>(const Spot&, const Spot&) = default;
};

// Its places lack the axis that the space does.
class Terrain {
 public:
  Terrain(const Colliders& colliders, const Character& character, const PathSettings& settings);

  static constexpr float kSameHeight = 0.05f;  // Two places in a cell that differ by less are one.

  // Returns a hash of all that the links between spots depend on, apart from the colliders.
  [[nodiscard]] std::uint64_t rules() const;
  [[nodiscard]] const Colliders& colliders() const { return colliders_; }
  [[nodiscard]] const Character& walker() const { return walker_; }
  [[nodiscard]] float cellSize() const { return settings_.cellSize; }
  [[nodiscard]] glm::vec3 axes() const { return used_; }

  // Where the character is, or will land.
  [[nodiscard]] glm::vec3 start() const { return groundUnder(walker_.position); }
  [[nodiscard]] glm::vec3 groundUnder(glm::vec3 place) const;
  // Moved out from the walls that it is too near for the character to stand there.
  [[nodiscard]] glm::vec3 roomFor(glm::vec3 goal) const;
  [[nodiscard]] glm::vec3 restored(glm::vec3 point) const {
    return point + walker_.position * (1.0f - used_);
  }
  [[nodiscard]] glm::vec3 placeOf(const Spot& spot) const;
  [[nodiscard]] bool standsAt(glm::vec3 place, glm::vec3 goal) const;

  // Where it stands after walking straight to that place, unless it is turned aside, falls too far, or passes
  // over so little ground that it might fall. Only a path's end may be at a brink.
  enum class End : std::uint8_t { Firm, AtBrink };
  [[nodiscard]] std::optional<glm::vec3> walk(glm::vec3 from, glm::vec2 to, End end = End::Firm) const;
  // The spots in the cells round that of `from`, and in its own.
  [[nodiscard]] std::vector<Spot> spotsNear(glm::vec3 from) const;
  // Returns each place in the middle of the cell where the character can stand, from the lowest up.
  [[nodiscard]] std::vector<glm::vec3> standsIn(std::int64_t x, std::int64_t y) const;
  // Returns whether there is only level ground within `reach` of the place, along either axis.
  [[nodiscard]] bool isOpenAround(glm::vec3 place, float reach) const;
  // Returns whether no wall or cliff bars the way to a place that is about a cell away.
  [[nodiscard]] bool isInReach(glm::vec3 from, glm::vec3 to) const;
  // Returns the character after one move of an agent, unless that would take it over too high a ledge.
  [[nodiscard]] std::optional<Character> step(glm::vec3 from, bool isFalling, glm::vec3 delta) const;

 private:
  [[nodiscard]] bool isOpenFloor(glm::vec3 from, glm::vec2 to, int strides) const;
  [[nodiscard]] bool isFirm(const Character& walker) const;

  const Colliders& colliders_;
  Character walker_;
  const PathSettings& settings_;
  glm::vec3 used_;
  float stride_;  // between the places of a walk that are tried
  glm::vec2
      sole_;  // half the size of what must have ground under it there, for the feet to have some between
};

}  // namespace relief::sim
