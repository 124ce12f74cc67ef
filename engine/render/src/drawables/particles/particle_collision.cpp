#include "drawables/particles/particle_collision.hpp"

#include <bit>

#include "scenery/scenery.hpp"

namespace relief::render {
namespace {

constexpr float kClearance = 2e-3f;
constexpr float kLongestStep = 256;  // A particle that flies further in one step meets nothing past this.

glm::vec3 placeOf(const ParticleBlock& block, std::uint32_t i) {
  return {block.x[i], block.y[i], block.z[i]};
}
glm::vec3 velocityOf(const ParticleBlock& block, std::uint32_t i) {
  return {block.vx[i], block.vy[i], block.vz[i]};
}

void setMotion(ParticleBlock& block, std::uint32_t i, glm::vec3 place, glm::vec3 velocity) {
  std::tie(block.x[i], block.y[i], block.z[i]) = std::tie(place.x, place.y, place.z);
  std::tie(block.vx[i], block.vy[i], block.vz[i]) = std::tie(velocity.x, velocity.y, velocity.z);
}

// A particle is drawn a part of a step back along its velocity, which after a bounce would be behind the
// surface. So the last bit of its velocity's y tells the shader of one.
void markBounce(float& velocityY, bool hasBounced) {
  velocityY = std::bit_cast<float>((std::bit_cast<std::uint32_t>(velocityY) & ~1U) | (hasBounced ? 1U : 0U));
}

}  // namespace

bool hasJustBounced(const EmitterState& emitter, float velocityY) {
  return emitter.settings().collide == Collide::Bounce && (std::bit_cast<std::uint32_t>(velocityY) & 1U) != 0;
}

void stepAmongObstacles(ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                        const ParticleMotion& motion, std::uint32_t count, const EmitterState& emitter,
                        Scenery& obstacles) {
  const bool dies = emitter.settings().collide == Collide::Die;
  const glm::mat3 turn = glm::mat3_cast(emitter.turn());
  const glm::ivec3 chunk = obstacles.chunkOf(emitter.origin());
  const glm::vec3 origin = emitter.origin() - obstacles.cornerOf(chunk);
  ParticleMotion one = motion;
  for (one.step = motion.step - count + 1; count > 0; --count, ++one.step) {
    const ParticleBlock before = block;
    stepParticlesOf(block, from, end, one, 1);
    for (std::uint32_t i = from; i < end; ++i) {
      const glm::vec3 start = placeOf(before, i);
      if (before.vz[i] == kStoppedMark) {
        setMotion(block, i, start, velocityOf(before, i));
        continue;
      }
      if (!dies) markBounce(block.vy[i], false);
      const glm::vec3 span = placeOf(block, i) - start;
      const float length = glm::length(span);
      const auto age = static_cast<std::int32_t>((one.step << kMomentShift) - block.born[i]);
      const bool isAlive = std::cmp_less(age, emitter.lifetimes().of(block.bits[i]) + kMomentsPerStep);
      if (!std::isnormal(length) || !isAlive || glm::length(start) > 1e6f) continue;
      // One that is born inside a solid dies as it leaves that, or if it bounces comes out freely.
      const SceneryHit hit = obstacles.trace(
          {{origin + turn * start, turn * span / length, 0, dies ? std::uint8_t{0} : PatchFace::kOfBrush},
           chunk,
           std::min(length, kLongestStep)});
      if (hit.face == nullptr) continue;
      const glm::vec3 normal = (hit.isBack ? -hit.face->normal : hit.face->normal) * turn;
      const float share = hit.distance / length;
      const glm::vec3 place = start + span * share + normal * kClearance;
      if (dies) {
        const float moments =
            static_cast<float>(age) - ((1 - share) * static_cast<float>(std::min<int>(age, kMomentsPerStep)));
        setMotion(block, i, place,
                  {kStoppedScale * moments / static_cast<float>(kMomentsPerSecond), 0, kStoppedMark});
      } else {
        // It leaves by the speed that it had before the step, so no bounce gains height.
        const glm::vec3 velocity = velocityOf(block, i);
        const float closing = std::abs(glm::dot(velocityOf(before, i), normal));
        setMotion(block, i, place,
                  (velocity - normal * glm::dot(velocity, normal)) * motion.grip +
                      normal * (closing * motion.bounce));
        markBounce(block.vy[i], true);
      }
    }
  }
}

}  // namespace relief::render
