#include "paths/terrain.hpp"

#include <algorithm>

#include "collision/collider_data.hpp"
#include "collision/separation.hpp"

namespace relief::sim {
namespace {

constexpr float kSlip = 0.01f;  // by which a place may be off

glm::vec2 placeAfter(glm::vec2 from, glm::vec2 to, int stride, int strides) {
  return glm::mix(from, to, static_cast<float>(stride) / static_cast<float>(strides));
}

}  // namespace

Terrain::Terrain(const Colliders& colliders, const Character& character, const PathSettings& settings)
    : colliders_(colliders),
      walker_(character),
      settings_(settings),
      used_(colliders.space() == CollisionSpace::Off ? glm::vec3(1, 1, 0) : axesOf(colliders.space())),
      stride_(std::max(std::min({character.size.x / 2, character.size.y / 2,
                                 settings.shortestTread.value_or(character.size.x)}),
                       settings.cellSize / 16)),
      sole_(glm::max(0.46f * glm::vec2(character.size) - stride_ / 2, 0.0f)) {
  constexpr float kFarthest = 1e9f;
  expect(settings.cellSize >= 1e-3f && settings.cellSize < kFarthest && settings.maxDrop >= 0 &&
             settings.maxDrop < kFarthest && settings.shortestTread.value_or(1) > 0,
         "InvalidPathQuery", "a path's settings must be finite, and its cells have a size");
  Filter& filter = walker_.blockedBy;
  filter.mask &= settings.mask;
  filter.triggers = false;
  if (!colliders.contains(filter.ignored) || (colliders[filter.ignored].layers & filter.mask) == 0)
    filter.ignored = {};
  walker_.ground = {};
}

std::uint64_t Terrain::rules() const {
  StateHash hash;
  hash.add(colliders_.space()).add(walker_.blockedBy);
  return hash.add(settings_.maxDrop)
      .add(settings_.cellSize)
      .add(stride_)
      .add(walker_.size)
      .add(walker_.stepHeight)
      .add(walker_.maxSlope)
      .value();
}

glm::vec3 Terrain::groundUnder(glm::vec3 place) const {
  Character walker = walker_;
  walker.position = place;
  const bool lands = used_.z != 0 && moveCharacter(colliders_, walker, -kUp * (100 * walker.size.z)).grounded;
  return (lands ? walker.position : place) * used_;
}

glm::vec3 Terrain::roomFor(glm::vec3 goal) const {
  Character walker = walker_;
  walker.position = goal + kUp * walker.stepHeight;
  walker.size.z = std::max(walker.size.z - walker.stepHeight - kSlip, kSlip);
  moveCharacter(colliders_, walker, glm::vec3(0), OneWays::DropThrough);
  const bool isNear =
      glm::distance(glm::vec2(walker.position), glm::vec2(goal)) <= glm::length(glm::vec2(walker.size)) / 2;
  return (isNear ? glm::vec3(glm::vec2(walker.position), goal.z) : goal) * used_;
}

glm::vec3 Terrain::placeOf(const Spot& spot) const {
  return used_ * glm::vec3(glm::dvec3((glm::dvec2(spot.x, spot.y) + 0.5) * double{settings_.cellSize},
                                      static_cast<double>(spot.height) / kStepsPerUnit));
}

bool Terrain::standsAt(glm::vec3 place, glm::vec3 goal) const {
  return goal.z - place.z <= walker_.size.z && place.z - goal.z <= walker_.stepHeight + kSlip;
}

// Most walks are over level ground with nothing near, which needs no mover to tell.
bool Terrain::isOpenFloor(glm::vec3 from, glm::vec2 to, int strides) const {
  constexpr float kLevel = 1 / kStepsPerUnit;
  const ColliderData& data = colliders_.data();
  const glm::vec2 half = glm::vec2(walker_.size) / 2.0f;
  const std::span<const std::uint32_t> nearby =
      data.findNearby({{glm::min(glm::vec2(from), to) - half, from.z - kLevel},
                       {glm::max(glm::vec2(from), to) + half, from.z + walker_.size.z}},
                      walker_.blockedBy);
  if (used_.z == 0) return nearby.empty();
  const auto isFloor = [&](std::uint32_t slot) {
    const Obb& box = data.slots[slot].collider.box;
    return box.axes == Obb{}.axes && std::abs(box.center.z + box.halfExtents.z - from.z) <= kLevel / 2;
  };
  if (nearby.empty() || !std::ranges::all_of(nearby, isFloor)) return false;
  for (int i = 0; i <= strides; ++i) {
    const glm::vec2 place = placeAfter(from, to, i, std::max(strides, 1));
    const auto isUnder = [&](std::uint32_t slot) {
      const Obb& box = data.slots[slot].collider.box;
      const glm::vec2 apart = glm::abs(place - glm::vec2(box.center)) * glm::vec2(used_);
      return glm::all(glm::lessThanEqual(apart, sole_ + glm::vec2(box.halfExtents)));
    };
    if (std::ranges::none_of(nearby, isUnder)) return false;
  }
  return true;
}

bool Terrain::isFirm(const Character& walker) const {
  if (used_.z == 0) return true;
  const glm::vec3 normal = walker.groundNormal;
  const float depth =
      walker.stepHeight + kSlip + (stride_ * (std::abs(normal.x) + std::abs(normal.y)) / normal.z);
  const Obb sole{.center = walker.position - kUp * (depth / 2), .halfExtents = {sole_, depth / 2}};
  return std::ranges::any_of(
      colliders_.data().findNearby(boundsOf(sole), walker.blockedBy), [&](std::uint32_t slot) {
        return overlaps(sole, colliders_.data().slots[slot].collider.box, colliders_.space());
      });
}

std::optional<glm::vec3> Terrain::walk(glm::vec3 from, glm::vec2 to, End end) const {
  const int strides = static_cast<int>(std::ceil(glm::distance(glm::vec2(from), to) / stride_));
  if (isOpenFloor(from, to, strides)) return glm::vec3(to, from.z);
  Character walker = walker_;
  walker.position = from;
  const auto land = [&](float depth) {
    return used_.z == 0 || walker.ground || moveCharacter(colliders_, walker, -kUp * depth).grounded;
  };
  if (!land(walker.stepHeight + kSlip)) return std::nullopt;
  bool hasBeenFirm = isFirm(walker);
  std::optional<float> brink;  // the height at which it has left firm ground
  for (int i = 1; i <= strides; ++i) {
    const glm::vec2 target = placeAfter(from, to, i, strides);
    const Movement movement = moveCharacter(colliders_, walker, {target - glm::vec2(walker.position), 0});
    if (movement.crushed || glm::distance(glm::vec2(walker.position), target) > kSlip) return std::nullopt;
    if (!land(settings_.maxDrop > 0 ? settings_.maxDrop + walker.stepHeight : 0)) return std::nullopt;
    if (!movement.grounded) brink.reset();  // it has dropped
    if (isFirm(walker)) {
      if (brink && walker.position.z > *brink - kSlip) return std::nullopt;
      brink.reset();
      hasBeenFirm = true;
    } else if (hasBeenFirm && !brink) {
      brink = walker.position.z;
    }
  }
  if (end == End::Firm && !isFirm(walker)) return std::nullopt;
  return glm::vec3(to, walker.position.z);
}

std::vector<Spot> Terrain::spotsNear(glm::vec3 from) const {
  std::vector<Spot> spots;
  const glm::dvec2 cell = glm::floor(glm::dvec2(from) / double{settings_.cellSize});
  const Spot own{std::llround(cell.x), std::llround(cell.y)};
  const int rows = used_.y != 0 ? 1 : 0;
  for (std::int64_t y = own.y - rows; y <= own.y + rows; ++y) {
    for (std::int64_t x = own.x - 1; x <= own.x + 1; ++x) {
      if (const auto end = walk(from, placeOf({x, y}))) spots.push_back({x, y, stepsOf(end->z)});
    }
  }
  return spots;
}

// The character is dropped onto each collider of the column alone, and then tried there among them all.
std::vector<glm::vec3> Terrain::standsIn(std::int64_t x, std::int64_t y) const {
  constexpr float kHighest = 1e18f;
  if (used_.y == 0 && y != 0) return {};
  const ColliderData& data = colliders_.data();
  Character walker = walker_;
  walker.position = placeOf({x, y});
  Aabb column = boundsOf(walker.box());
  std::tie(column.min.z, column.max.z) = std::pair(-kHighest, kHighest);
  std::vector<float> heights(used_.z == 0 ? 1 : 0);
  for (const std::uint32_t slot : data.findNearby(column, walker.blockedBy)) {
    const Obb& box = data.slots[slot].collider.box;
    const Aabb bounds = boundsOf(box);
    walker.position.z = bounds.max.z + 1;
    Obb falling = walker.box();
    falling.halfExtents -= glm::min(glm::vec3(kSlip / 4, kSlip / 4, 0), falling.halfExtents);
    const double drop = double{bounds.max.z} - bounds.min.z + 2;
    const auto passage =
        used_.z != 0 ? Separation(falling, box, data.space).passage({0, 0, -drop}) : std::nullopt;
    if (passage) heights.push_back(static_cast<float>(walker.position.z - (passage->entry * drop)));
  }
  std::ranges::sort(heights);
  heights.erase(std::ranges::unique(heights).begin(), heights.end());
  std::vector<glm::vec3> stands;
  for (const float height : heights) {
    const glm::vec3 place(glm::vec2(placeOf({x, y})), height);
    walker.position = place;
    walker.ground = {};
    const Movement movement = moveCharacter(colliders_, walker, -kUp * (kSlip * used_.z));
    if (movement.crushed || glm::distance(walker.position, place) > kSlip ||
        movement.grounded != (used_.z != 0) || !isFirm(walker) ||
        (!stands.empty() && height - stands.back().z < kSameHeight))
      continue;
    stands.push_back(placeOf({x, y, stepsOf(walker.position.z)}));
  }
  return stands;
}

bool Terrain::isOpenAround(glm::vec3 place, float reach) const {
  const int strides = static_cast<int>(std::ceil(2 * reach / stride_));
  const glm::vec2 corner = glm::vec2(place) - reach;
  for (int row = 0; row <= strides; ++row) {
    const glm::vec2 from = placeAfter(corner, corner + glm::vec2(0, 2 * reach), row, strides);
    if (!isOpenFloor({from, place.z}, from + glm::vec2(2 * reach, 0), strides)) return false;
  }
  return true;
}

bool Terrain::isInReach(glm::vec3 from, glm::vec3 to) const {
  const glm::vec3 knee = kUp * (walker_.stepHeight + kSlip);
  if (std::abs(to.z - from.z) <= knee.z)
    return !colliders_.raycast(from + knee, to + knee, walker_.blockedBy);
  // No ray can tell stairs from the side of a crate.
  const std::optional<glm::vec3> end = walk(from, to, End::AtBrink);
  return end && std::abs(end->z - to.z) <= knee.z;
}

std::optional<Character> Terrain::step(glm::vec3 from, bool isFalling, glm::vec3 delta) const {
  Character walker = walker_;
  walker.position = from;
  // The mover takes steps only for a character that has ground, and none with the index 0 can carry it.
  if (!isFalling) walker.ground = {0, 1};
  if (moveCharacter(colliders_, walker, {glm::vec2(delta), isFalling ? delta.z * used_.z : 0}).grounded ||
      isFalling || used_.z == 0)
    return walker;
  Character landed = walker;
  if (moveCharacter(colliders_, landed, -kUp * (settings_.maxDrop + walker.stepHeight)).grounded)
    return walker;
  // One that had no ground to begin with falls.
  walker.position = from;
  return moveCharacter(colliders_, walker, -kUp * kSlip).grounded ? std::nullopt : std::optional(walker);
}

}  // namespace relief::sim
