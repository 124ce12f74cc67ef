#include "drawables/bends/trails.hpp"

#include "drawables/particles/particle_appearance.hpp"
#include "drawables/particles/particle_collision.hpp"

namespace relief::render {
namespace {

constexpr std::uint32_t kMostTrailSegments = 12;

class TrailTracer {
 public:
  TrailTracer(const EmitterState& state, const ParticleTrail& trail, float lead, Scenery* obstacles)
      : state_(state),
        obstacles_(state.settings().collide != Collide::None ? obstacles : nullptr),
        trail_(trail),
        motion_(ParticleMotion::of({.state = &state, .births = state.births()})),
        leadMoments_(static_cast<std::int32_t>(std::lround(lead * kMomentsPerStep))),
        steps_(
            std::max(static_cast<std::uint32_t>(std::lround(trail.seconds * kParticleStepsPerSecond)), 1U)),
        segments_(std::min(steps_, kMostTrailSegments)) {}

  void traceAll(const std::function<void(std::span<const RibbonPoint>)>& visit) {
    std::uint32_t count = 0;
    const auto flush = [&] {
      trace(count);
      for (std::uint32_t i = 0; i < count; ++i) {
        if (describe(i)) visit(std::span(points_).first(segments_ + 1));
      }
      count = 0;
    };
    for (const BirthRecord& birth : state_.births()) {
      for (std::uint32_t index = 0; index < birth.count;) {
        const std::uint32_t more = std::min(birth.count - index, ParticleBlock::kSize - count);
        giveBirthTo(block_, count, count + more, motion_, birth, index);
        index += more;
        count += more;
        if (count == ParticleBlock::kSize) flush();
      }
    }
    if (count > 0) flush();
  }

 private:
  // Steps the block's particles from their birth, and notes where they are on the way. One that is not born
  // yet waits at its birthplace.
  void trace(std::uint32_t end) {
    std::uint32_t behind = (state_.now() - block_.born[0] + kMomentsPerStep - 1) >> kMomentShift;
    for (std::uint32_t point = 0; point <= segments_; ++point) {
      const std::uint32_t ago = steps_ * (segments_ - point) / segments_;
      if (behind > ago) {
        ParticleMotion until = motion_;
        until.step -= ago;
        const std::uint32_t count = std::exchange(behind, ago) - ago;
        if (obstacles_ != nullptr) {
          stepAmongObstacles(block_, 0, end, until, count, state_, *obstacles_);
        } else {
          stepParticlesOf(block_, 0, end, until, count);
        }
      }
      for (std::uint32_t i = 0; i < end; ++i) {
        const auto age = static_cast<std::int32_t>(state_.now() - (ago << kMomentShift) - block_.born[i]);
        const bool staysPut = obstacles_ != nullptr && hasJustBounced(state_, block_.vy[i]);
        const auto back =
            static_cast<float>(std::clamp(age, 0, staysPut ? 0 : leadMoments_) / kMomentsPerSecond);
        places_[point][i] = glm::vec3(block_.x[i], block_.y[i], block_.z[i]) -
                            glm::vec3(block_.vx[i], block_.vy[i], block_.vz[i]) * back;
        places_[point][i].z = std::max(places_[point][i].z, motion_.ground);
      }
    }
  }

  // Returns whether the particle is alive.
  bool describe(std::uint32_t i) {
    const Emitter& emitter = state_.settings();
    const auto age = static_cast<std::int32_t>(state_.now() - block_.born[i]);
    const auto life = static_cast<std::int32_t>(state_.lifetimes().of(block_.bits[i]));
    if (age < leadMoments_ || age >= life) return false;
    const auto [color, growth] =
        curvesAt(emitter, static_cast<float>(age - leadMoments_) / static_cast<float>(life));
    const float width =
        glm::mix(emitter.size.low, emitter.size.high, randomShare(block_.bits[i], Draw::Size)) * growth *
        trail_.width;
    for (std::uint32_t point = 0; point <= segments_; ++point) {
      const float share = static_cast<float>(point) / static_cast<float>(segments_);
      points_.at(point) = {
          glm::vec3(state_.origin()) + state_.turn() * places_[point][i],
          width * share,
          {color.r, color.g, color.b, static_cast<std::uint8_t>(static_cast<float>(color.a) * share)}};
    }
    return true;
  }

  const EmitterState& state_;
  Scenery* obstacles_;
  const ParticleTrail& trail_;
  ParticleMotion motion_;
  std::int32_t leadMoments_;
  std::uint32_t steps_, segments_;
  std::array<std::array<glm::vec3, ParticleBlock::kSize>, kMostTrailSegments + 1> places_{};
  std::array<RibbonPoint, kMostTrailSegments + 1> points_;
  ParticleBlock block_{};
};

}  // namespace

void forEachTrail(const EmitterState& state, float lead, Scenery* obstacles,
                  const std::function<void(std::span<const RibbonPoint>)>& visit) {
  const std::optional<ParticleTrail>& trail = state.settings().trail;
  if (trail && trail->seconds > 0 && state.logged() > 0 && state.logged() <= kMaxTrails)
    TrailTracer(state, *trail, lead, obstacles).traceAll(visit);
}

}  // namespace relief::render
