#include <algorithm>
#include <cmath>
#include <relief/sim/character.hpp>
#include <utility>

#include "collision/collider_data.hpp"
#include "collision/separation.hpp"

namespace relief::sim {
namespace {

constexpr int kMostTurns = 6;  // in one slide
constexpr double kLeastMove = 1e-7;

// The box that is swept is smaller than the character by a skin, and stops short by as much. So the character
// rests flush on things, yet nothing that is flush with them, give or take a rounding, is in its way.
class Mover {
 public:
  Mover(const ColliderData& data, const Character& character, OneWays oneWays)
      : data_(data),
        character_(character),
        used_(axesOf(data.space)),
        skin_(std::max(1e-3, 3.0 * touchDepthAt(data.boundsIn(character.box())))),
        half_(glm::max(glm::dvec3(character.size) / 2.0 - skin_, skin_)),
        walkable_(directionOf(character.maxSlope).x - 1e-4),
        dropping_(oneWays == OneWays::DropThrough) {}

  // The place is counted from where the character was, so that it stays exact far from the origin.
  struct State {
    glm::dvec3 place{0.0};
    Movement movement;
    std::uint32_t ground = 0;
    glm::dvec3 groundNormal{kUp};
    glm::dvec3 wall{0.0};  // the level normal of the first that it has walked into
  };

  State run(glm::dvec3 delta, glm::dvec3 carry) {
    const glm::dvec3 level(delta.x, delta.y, 0);
    const double slope = std::sqrt(1 - (walkable_ * walkable_)) / std::max(walkable_, 0.05);
    reach_ = glm::abs(carry) + glm::length(delta) * glm::dvec3(1, 1, 1 + (2 * slope)) +
             glm::dvec3(character_.size) + glm::dvec3(0, 0, character_.stepHeight);
    gather(reach_);

    passedOver_ = character_.ground.index;
    slide(carry, false);
    passedOver_ = 0;
    state_.movement = {.carried = state_.place};
    pushOut();
    walk(level, delta.z <= 0);
    state_.ground = 0;
    fall(delta.z);
    if (delta.z <= 0 && state_.ground == 0 && used_.z != 0) keepToGround(glm::length(level), slope);
    if (delta.z <= 0 && state_.ground == 0 && wasGrounded()) stepOntoOneWay();
    return state_;
  }

 private:
  struct Obstacle {
    std::uint32_t slot;
    Passage passage;
    double stop;  // the share of the move that leaves a skin between
  };

  void gather(glm::dvec3 reach) {
    const Aabb body = boundsOf(character_.box());
    Filter filter = character_.blockedBy;
    filter.triggers = false;
    nearby_ = data_.findObstacles(body, {body.min - glm::vec3(reach), body.max + glm::vec3(reach)}, filter);
  }

  [[nodiscard]] Separation separationFrom(std::uint32_t slot, double grown = 0) const {
    return separationFrom(data_.slots[slot].collider.box, grown);
  }
  [[nodiscard]] Separation separationFrom(Obb other, double grown) const {
    other.center = glm::dvec3(other.center) - glm::dvec3(character_.position) - state_.place;
    return {{.center = kUp * (character_.size.z / 2), .halfExtents = half_ + grown}, other, data_.space};
  }

  [[nodiscard]] bool isOneWay(std::uint32_t slot) const {
    return data_.slots[slot].collider.kind == ColliderKind::OneWay;
  }
  [[nodiscard]] bool wasGrounded() const { return character_.ground && used_.z != 0; }
  [[nodiscard]] bool isWalkable(glm::dvec3 normal) const { return normal.z >= walkable_ && normal.z > 0; }

  // Where it only catches an edge, such as that of the next tile of a floor, a face that is as near goes
  // first.
  [[nodiscard]] std::optional<Obstacle> firstObstacle(glm::dvec3 delta) const {
    std::optional<Obstacle> first;
    std::optional<Obstacle> face;
    for (const std::uint32_t slot : nearby_) {
      const auto passage = slot != passedOver_ ? separationFrom(slot).passage(delta) : std::nullopt;
      // It may leave what it is inside, but what it has entered by a rounding still holds.
      if (!passage || passage->entry * passage->closing < -skin_ ||
          (isOneWay(slot) && (dropping_ || !isWalkable(passage->normal))))
        continue;
      const glm::dvec3 sizes = glm::abs(passage->normal);
      const Obstacle block{slot, *passage,
                           passage->entry - (skin_ * (sizes.x + sizes.y + sizes.z) / passage->closing)};
      if (!first || passage->entry < first->passage.entry) first = block;
      if (passage->margin > skin_ && (!face || passage->entry < face->passage.entry)) face = block;
    }
    return face && face->stop <= first->passage.entry ? face : first;
  }

  // Goes as far as it can, and returns what stopped it. `delta` becomes what is left.
  std::optional<Obstacle> advance(glm::dvec3& delta) {
    const double length = glm::length(delta);
    if (length < kLeastMove) return std::nullopt;
    // It looks a little past the end, so as to stop a whole skin short of what lies there.
    const double scale = 1 + (2 * skin_ / length);
    std::optional<Obstacle> block = firstObstacle(delta * scale);
    if (block && block->stop * scale >= 1) block.reset();
    const glm::dvec3 gone = delta * (block ? std::max(block->stop * scale, 0.0) : 1);
    state_.place += gone;
    delta -= gone;
    return block;
  }

  void note(std::uint32_t slot, glm::dvec3 normal) {
    Movement& movement = state_.movement;
    if (movement.touchCount < movement.touches.size())
      movement.touches.at(movement.touchCount++) = {data_.ids.at(slot), normal};
    if (isWalkable(normal)) {
      state_.ground = slot;
      state_.groundNormal = normal;
    } else {
      (isWalkable(-normal) ? movement.hitCeiling : movement.hitWall) = true;
    }
  }

  // One that `walks` follows the ground, and takes all else for an upright wall.
  void slide(glm::dvec3 delta, bool walks) {
    const glm::dvec3 wanted = delta;
    glm::dvec3 lastWall(0);
    for (int turn = 0; turn < kMostTurns; ++turn) {
      const std::optional<Obstacle> block = advance(delta);
      if (!block) return;
      glm::dvec3 normal = block->passage.normal;
      note(block->slot, normal);
      if (walks && isWalkable(normal)) {
        delta.z = -((normal.x * delta.x) + (normal.y * delta.y)) / normal.z;
        continue;
      }
      if (walks) {
        state_.movement.hitWall = true;
        if (glm::length(glm::dvec2(normal)) < 1e-3) return;
        normal = glm::normalize(glm::dvec3(normal.x, normal.y, 0));
        if (state_.wall == glm::dvec3(0)) state_.wall = normal;
        delta.z = 0;
      }
      delta -= normal * glm::dot(delta, normal);
      if (glm::dot(delta, lastWall) < -kLeastMove) {
        const glm::dvec3 crease = glm::cross(normal, lastWall);
        delta = crease * (glm::dot(delta, crease) / std::max(glm::dot(crease, crease), 1e-12));
      }
      if (glm::dot(delta, wanted) <= 0) return;
      lastWall = normal;
    }
  }

  // Ground and ceilings stop it dead, and anything steeper turns it. Two such faces that hold it up are
  // ground too.
  void fall(double height) {
    glm::dvec3 delta(0, 0, height);
    glm::dvec3 lastWall(0);
    for (int turn = 0; turn < kMostTurns && delta.z * height > 0; ++turn) {
      const std::optional<Obstacle> block = advance(delta);
      if (!block) return;
      const glm::dvec3 normal = block->passage.normal;
      note(block->slot, normal);
      if (isWalkable(normal) || isWalkable(-normal)) return;
      delta -= normal * glm::dot(delta, normal);
      if (glm::dot(delta, lastWall) < 0) {
        const glm::dvec3 crease = glm::cross(normal, lastWall);
        const double squared = glm::dot(crease, crease);
        if (glm::length(glm::dvec2(crease)) >= walkable_ * std::sqrt(squared)) {
          if (height < 0) note(block->slot, kUp);
          return;
        }
        delta = crease * (glm::dot(delta, crease) / squared);
      }
      lastWall = normal;
    }
  }

  // Down a step, and as much more as the slope that it has left or comes to has fallen on its way.
  void keepToGround(double way, double steepest) {
    const double step = (wasGrounded() ? character_.stepHeight : 0) + (2 * skin_);
    const State before = state_;
    if (!settle(step + (wasGrounded() ? way * steepest : 0))) return;
    const auto slopeOf = [](glm::dvec3 normal) {
      return glm::length(glm::dvec2(normal)) / std::max(normal.z, 0.05);
    };
    if (before.place.z - state_.place.z >
        step + (way * std::max(slopeOf(character_.groundNormal), slopeOf(state_.groundNormal))))
      state_ = before;
  }

  // Goes down to ground that is within `depth`, if there is any.
  bool settle(double depth) {
    const glm::dvec3 before = state_.place;
    glm::dvec3 delta(0, 0, -depth);
    const std::optional<Obstacle> block = advance(delta);
    if (!block || !isWalkable(block->passage.normal)) {
      state_.place = before;
      return false;
    }
    note(block->slot, block->passage.normal);
    return true;
  }

  // If a wall stops it, it tries up, across and down again, and keeps that if it gets further.
  void walk(glm::dvec3 level, bool mayStep) {
    state_.wall = glm::dvec3(0);
    const State start = state_;
    slide(level, true);
    // At a glancing angle it only creeps into its skin, and is pushed out again.
    if (state_.wall == glm::dvec3(0) && glm::dot(level, pushedBy_) < 0) state_.wall = pushedBy_;
    if (state_.wall == glm::dvec3(0) || !wasGrounded() || !mayStep) return;
    const State slid = std::exchange(state_, start);
    glm::dvec3 rise(0, 0, character_.stepHeight);
    advance(rise);
    const double risen = state_.place.z - start.place.z;
    // However slowly it comes, it must get its skin over the edge.
    slide(level - slid.wall * std::max((3 * skin_) + glm::dot(level, slid.wall), 0.0), true);
    if (!settle(risen + skin_) ||
        glm::dot(state_.place - slid.place, level) <= kLeastMove * glm::length(level) ||
        glm::dot(state_.place - slid.place, slid.wall) > -skin_ / 2)
      state_ = slid;
  }

  // Such a ledge is no wall, so it is taken as a step only where the ground ends.
  void stepOntoOneWay() {
    const State before = state_;
    glm::dvec3 rise(0, 0, character_.stepHeight);
    advance(rise);
    if (!settle(state_.place.z - before.place.z) || !isOneWay(state_.ground)) state_ = before;
  }

  // A one-way collider lifts what stands on it, and what it has just moved into from below.
  [[nodiscard]] bool lifts(std::uint32_t slot, const Contact& found) const {
    if (dropping_ || !isWalkable(found.normal)) return false;
    const auto move = data_.moves.find(slot);
    return slot == character_.ground.index ||
           (move != data_.moves.end() ? separationFrom(move->second.from, skin_).shallowest() : found)
                   .depth <= 2 * skin_;
  }

  // The push is a move like any other, so nothing is pushed through a wall. A slope pushes straight up.
  void push(const Contact& away) {
    const State start = state_;
    const glm::dvec3 normal = away.normal;
    if (isWalkable(normal)) {
      slide(kUp * (away.depth / away.normal.z), false);
    } else if (wasGrounded() && std::abs(normal.z) < 1e-3) {
      pushedBy_ = glm::dvec3(0);
      walk(glm::dvec3(normal.x, normal.y, 0) * double{away.depth}, true);
      pushedBy_ = {normal.x, normal.y, 0};
    } else {
      slide(normal * double{away.depth}, false);
    }
    // Turned aside by a wall, it goes on that way for as far as it takes.
    const glm::dvec3 gone = state_.place - start.place;
    const double gained = glm::dot(gone, normal);
    if (gained > 0.02 * away.depth && gained < away.depth)
      slide(gone * std::min((away.depth - gained) / gained, half_.x / glm::length(gone)), false);
    state_.movement = start.movement;
  }

  // Out of the deepest thing first.
  void pushOut() {
    const glm::dvec3 before = state_.place;
    Contact deepest;
    for (int turn = 0; turn <= kMostTurns; ++turn) {
      deepest = {};
      for (const std::uint32_t slot : nearby_) {
        const Contact found = separationFrom(slot, skin_).shallowest();
        if (found.depth > std::max<double>(deepest.depth, skin_ / 2) &&
            (!isOneWay(slot) || lifts(slot, found)))
          deepest = found;
      }
      if (deepest.depth == 0) return;
      // A deep push may take it past what has been gathered.
      const double way = glm::length(state_.place - before) + (deepest.depth / std::max(walkable_, 0.05));
      if (way > std::min({half_.x, half_.y, half_.z})) gather(reach_ + way);
      push(deepest);
    }
    if (deepest.depth < 3 * skin_) return;  // it is only wedged
    state_.place = before;
    state_.movement.crushed = true;
  }

  const ColliderData& data_;
  const Character& character_;
  glm::dvec3 used_;
  double skin_;
  glm::dvec3 half_;
  double walkable_;  // the least z of the ground's normal
  bool dropping_;
  glm::dvec3 reach_{0.0};  // The move itself can take it so far.
  std::span<const std::uint32_t> nearby_;
  std::uint32_t passedOver_ = 0;
  glm::dvec3 pushedBy_{0.0};  // the normal of the last wall that has
  State state_;
};

// How far the point of the ground that is under its feet has gone.
glm::dvec3 carryOf(const Colliders& colliders, const Character& character) {
  if (!colliders.contains(character.ground) || colliders[character.ground].box == character.groundBox)
    return glm::dvec3(0);
  const Obb& was = character.groundBox;
  const Obb& now = colliders[character.ground].box;
  const glm::dvec3 offset = glm::dvec3(character.position) - glm::dvec3(was.center);
  glm::dvec3 carry = glm::dvec3(now.center) - glm::dvec3(was.center);
  const auto isMirrored = [](const Obb& box) {
    return glm::dot(glm::cross(box.axes[0], box.axes[1]), box.axes[2]) < 0;
  };
  for (int i = 0; i < 3 && isMirrored(now) == isMirrored(was); ++i)
    carry += glm::dvec3(now.axes.at(i) - was.axes.at(i)) * glm::dot(offset, glm::dvec3(was.axes.at(i)));
  return carry;
}

}  // namespace

Movement moveCharacter(const Colliders& colliders, Character& character, glm::vec3 delta, OneWays oneWays) {
  expect(std::isfinite(glm::length(glm::dvec3(delta)) + glm::length(glm::dvec3(character.position))),
         "InvalidMove", "a character's place and its move must be finite");
  expect(std::min({character.size.x, character.size.y, character.size.z}) > 0 &&
             std::isfinite(glm::length(character.size) + character.stepHeight) && character.stepHeight >= 0 &&
             character.maxSlope >= 0 && character.maxSlope < kPi / 2,
         "InvalidCharacter",
         "a character needs a size, a step that is not negative, and a slope under a quarter turn");
  // Along an axis that the space lacks, nothing is in the way.
  const glm::dvec3 used = axesOf(colliders.space());
  const glm::dvec3 carry = carryOf(colliders, character);
  const Mover::State end =
      Mover(colliders.data(), character, oneWays).run(glm::dvec3(delta) * used, carry * used);

  Movement movement = end.movement;
  const glm::vec3 before = character.position;
  character.position = glm::dvec3(before) + end.place + (glm::dvec3(delta) + carry) * (1.0 - used);
  character.ground = colliders.data().ids.at(end.ground);
  character.groundNormal = end.ground != 0 ? glm::vec3(end.groundNormal) : kUp;
  character.groundBox = end.ground != 0 ? colliders[character.ground].box : Obb{};
  movement.travelled = character.position - before;
  movement.grounded = end.ground != 0;
  return movement;
}

}  // namespace relief::sim
