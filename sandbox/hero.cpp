#include "hero.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace relief::sandbox {
namespace {

// In units and seconds.
constexpr float kHalfWidth = 0.25f;
constexpr float kHeight = 1.2f;
constexpr float kWalkSpeed = 3.6f;
constexpr float kJumpSpeed = 14;
constexpr float kGravity = 30;

sim::Aabb bodyAt(glm::vec3 feet) {
  return {feet - glm::vec3(kHalfWidth, kHalfWidth, 0), feet + glm::vec3(kHalfWidth, kHalfWidth, kHeight)};
}

// Searches square rings about `start`: first for a clearing, since a gap of one cell may be walled in, and
// then for any place that fits.
glm::vec3 roomNear(const sim::Solids& solids, const Arena& arena, glm::vec3 start) {
  constexpr int kRings = 64;
  if (!solids.overlaps(bodyAt(start))) return start;
  for (const float clearing : {arena.sideOn ? 0.0f : 1.5f, 0.0f}) {
    const glm::vec3 margin(clearing, clearing, 0);
    for (int ring = 1; ring <= kRings; ++ring) {
      for (int v = ring; v >= -ring; --v) {
        for (int u = -ring; u <= ring; u += std::abs(v) == ring ? 1 : 2 * ring) {
          const glm::vec3 offset = arena.sideOn ? glm::vec3(u, 0, v) : glm::vec3(u, v, 0);
          const glm::vec3 feet = glm::clamp(start + offset, arena.bounds.min, arena.bounds.max);
          if (!solids.overlaps({bodyAt(feet).min - margin, bodyAt(feet).max + margin})) return feet;
        }
      }
    }
  }
  return start;  // a solid does not hold what starts inside it
}

}  // namespace

Hero::Hero(const sim::Solids& solids, const Arena& arena, glm::vec3 start)
    : arena_(arena),
      position_(roomNear(solids, arena, glm::clamp(start, arena.bounds.min, arena.bounds.max))),
      heading_(-std::numbers::pi_v<float> / 4) {}

bool Hero::step(const sim::Solids& solids, const Wish& wish, float seconds) {
  const bool seeks = wish.direction == glm::vec2(0) && wish.goal;
  glm::vec2 way = seeks ? *wish.goal - glm::vec2(position_) : wish.direction;
  if (arena_.sideOn) way.y = 0;
  if (const float length = glm::length(way); length > 1e-3f) {
    heading_ = std::atan2(way.y, way.x);
    way *= (seeks ? std::min(length, kWalkSpeed * seconds) : kWalkSpeed * seconds) / length;
  }

  riseSpeed_ = wish.jump && standing_ && arena_.sideOn ? kJumpSpeed : riseSpeed_ - (kGravity * seconds);
  const glm::vec3 wanted =
      glm::clamp(position_ + glm::vec3(way, riseSpeed_ * seconds), arena_.bounds.min, arena_.bounds.max);
  const sim::Movement movement = solids.move(bodyAt(position_), wanted - position_);
  position_ += movement.travelled;
  const bool stopped = movement.blocked.z || wanted.z == arena_.bounds.min.z;
  standing_ = stopped && riseSpeed_ < 0;
  if (stopped) riseSpeed_ = 0;

  const float walked = glm::length(glm::vec2(movement.travelled));
  const bool moved = walked > 0.1f * kWalkSpeed * seconds;
  stride_ = moved ? stride_ + walked : 0;
  return moved;
}

sim::Pose Hero::pose() const { return {position_, glm::angleAxis(heading_, glm::vec3(0, 0, 1))}; }

}  // namespace relief::sandbox
