// One emitter as a scene keeps it: its clock, and a log of the births that may still be alive. It holds no
// particles. A renderer works those out from the log, and keeps them only to save doing so again.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <relief/render/particles.hpp>
#include <span>

#include "drawables/particles/particle_random.hpp"
#include "drawables/particles/particle_reach.hpp"

namespace relief::render {

// Ages are whole numbers of moments. They wrap at 32 bits, which is longer than any life.
inline constexpr std::uint32_t kMomentShift = 8, kMomentsPerStep = 1U << kMomentShift;
inline constexpr double kMomentsPerSecond = double{kMomentsPerStep} * kParticleStepsPerSecond;

// The particles born in one step: first a burst, then those of the rate.
struct BirthRecord {
  std::uint32_t firstNumber, burst;
  float firstMoment, momentsApart;  // These time the rate's births from the step's start.
  glm::vec3 from;                   // The emitter was here then, from its anchor.
  std::uint32_t startMoment;
  glm::vec3 to;  // It is here at the step's end.
  std::uint32_t count;
  glm::vec4 rotation;

  // From the step's start.
  [[nodiscard]] std::uint32_t momentOf(std::uint32_t index) const {
    const auto ofRate = static_cast<std::int32_t>(index - burst);
    const float moment = (firstMoment + (static_cast<float>(ofRate) * momentsApart)) + 0.5f;
    return static_cast<std::int32_t>(std::min(ofRate < 0 ? 0 : moment, float{kMomentsPerStep}));
  }
};
static_assert(sizeof(BirthRecord) == 64);

// In moments.
struct Lifetimes {
  std::uint32_t least = 0;
  float span = 0;

  [[nodiscard]] std::uint32_t most() const { return least + static_cast<std::uint32_t>(span); }
  [[nodiscard]] std::uint32_t of(std::uint32_t bits) const {
    return least +
           static_cast<std::uint32_t>(static_cast<std::int32_t>(randomShare(bits, Draw::Life) * span));
  }
};

class EmitterState {
 public:
  EmitterState() = default;
  EmitterState(const Emitter& emitter, std::uint64_t serial);

  void update(const Emitter& emitter);
  void teleport(glm::vec3 position);
  // Notes how far it has moved in a frame that lasted `steps`. The next step ends `lead` steps after that
  // frame.
  void followMotion(double steps, double lead);
  // It is born in the next step, where the emitter is now.
  void addBurst(std::uint32_t count);
  // Gives birth to no more than leaves `room` in the log. Returns whether all were born.
  bool step(std::uint64_t count, std::uint32_t room);

  [[nodiscard]] const Emitter& settings() const { return settings_; }
  [[nodiscard]] const Lifetimes& lifetimes() const { return lifetimes_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] std::uint32_t now() const { return static_cast<std::uint32_t>(steps_ << kMomentShift); }

  // Particles are numbered in order of birth. The log has `logged()` of them, from `oldest()` on.
  [[nodiscard]] std::span<const BirthRecord> births() const { return std::span(births_).subspan(expired_); }
  [[nodiscard]] std::uint64_t oldest() const { return born_ - logged_; }
  [[nodiscard]] std::uint32_t logged() const { return logged_; }
  [[nodiscard]] std::uint32_t countAlive() const;

  // Returns the height of the ground over the origin of its particles, which is very low if it has none.
  [[nodiscard]] float ground() const { return settings_.ground ? *settings_.ground - anchor_.z : -1e30f; }
  // Particles count from here, and are turned by this.
  [[nodiscard]] glm::dvec3 origin() const { return isLocal() ? settings_.position : anchor_; }
  [[nodiscard]] glm::quat turn() const { return isLocal() ? rotation() : glm::quat(1, 0, 0, 0); }
  // In the world: of the middle of every particle, and how far any is drawn from its middle.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] double drawnRadius(double meshRadius) const;
  // No particle's image is longer, in units.
  [[nodiscard]] double longestSide() const;

  // Never repeats in a scene. A renderer's particles hold while it does.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }

 private:
  [[nodiscard]] bool isLocal() const { return settings_.space == ParticleSpace::Local; }
  [[nodiscard]] glm::vec3 placeNow() const { return isLocal() ? glm::vec3(0) : settings_.position - anchor_; }
  [[nodiscard]] glm::quat rotation() const { return glm::normalize(settings_.rotation); }
  [[nodiscard]] glm::vec4 rotationOfBirths() const;
  [[nodiscard]] std::uint64_t longestSteps() const { return (lifetimes_.most() >> kMomentShift) + 1; }
  [[nodiscard]] ParticleReach reach() const;
  [[nodiscard]] double topSpeed() const;
  [[nodiscard]] double activeSteps(std::uint64_t steps) const;
  [[nodiscard]] std::uint64_t burstsWithin(std::uint64_t steps) const;
  [[nodiscard]] double flowWithin(std::uint64_t steps) const;
  void skip(std::uint64_t count);
  void expire();
  // Logs the births that there is room for, of so many, and returns whether that is all.
  bool log(BirthRecord birth, std::uint64_t wanted, std::uint32_t room);
  bool stepOnce(glm::vec3 from, glm::vec3 to, std::uint32_t room);

  std::uint64_t serial_ = 0;
  Emitter settings_;
  Lifetimes lifetimes_;
  glm::vec3 anchor_{0.0f};
  glm::vec3 place_{0.0f};  // It was here at the last step, from the anchor.
  // Where it was in the last frame, how far it went in a step then, and how much further it is expected to be
  // when the step that is due ends.
  glm::vec3 lastPosition_{0.0f}, lastPace_{0.0f}, ahead_{0.0f};

  std::uint64_t steps_ = 0, born_ = 0;
  std::vector<BirthRecord> owed_;  // These bursts have been asked for since the last step.
  // The rate has held since this step, by when it had given this many particles, in part or whole.
  std::uint64_t rateSince_ = 0;
  double flowBefore_ = 0;
  std::vector<BirthRecord> births_;
  std::size_t expired_ = 0;  // So many of those have expired.
  std::uint32_t logged_ = 0;

  // These hold the reach of the settings since `reachSince_`, and of those for a life before that.
  ParticleReach reach_, earlierReach_;
  std::uint64_t reachSince_ = 0;
};

}  // namespace relief::render
