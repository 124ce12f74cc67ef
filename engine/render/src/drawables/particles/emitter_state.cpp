#include "drawables/particles/emitter_state.hpp"

#include <cmath>
#include <relief/core/detail/vector_clones.hpp>
#include <utility>

namespace relief::render {
namespace {

// Rates and times are floats, so 0.1 is not quite a tenth. What is this near to a whole number counts as it.
double wholeOf(double count) { return std::floor(count + std::min(count * 1e-7, 1e-3)); }

Lifetimes lifetimesOf(Range life) {
  const auto moments = [](float seconds) {
    return static_cast<std::uint32_t>(std::lround(std::min(seconds, kMaxParticleLife) * kMomentsPerSecond));
  };
  return {moments(life.low), static_cast<float>(moments(life.high) - moments(life.low))};
}

RELIEF_VECTOR_CLONES std::uint32_t countDead(const BirthRecord& record, std::uint32_t oldestAge,
                                             Lifetimes lifetimes, std::uint32_t seed) {
  const BirthRecord birth = record;
  std::uint32_t dead = 0;
  for (std::uint32_t i = 0; i < birth.count; ++i)
    dead += oldestAge - birth.momentOf(i) >= lifetimes.of(particleBits(seed, birth.firstNumber + i)) ? 1 : 0;
  return dead;
}

}  // namespace

EmitterState::EmitterState(const Emitter& emitter, std::uint64_t serial)
    : serial_(serial), anchor_(emitter.position), lastPosition_(emitter.position) {
  update(emitter);
}

void EmitterState::update(const Emitter& emitter) {
  if (emitter.rate != settings_.rate || emitter.duration != settings_.duration) {
    flowBefore_ = flowWithin(steps_);
    rateSince_ = steps_;
  }
  settings_ = emitter;
  lifetimes_ = lifetimesOf(emitter.life);
  reach_.add(reach());
}

void EmitterState::teleport(glm::vec3 position) {
  settings_.position = lastPosition_ = position;
  lastPace_ = ahead_ = glm::vec3(0);
  if (!isLocal()) place_ = position - anchor_;
  reach_.add(reach());
}

glm::vec4 EmitterState::rotationOfBirths() const {
  const glm::quat turned = isLocal() ? glm::quat(1, 0, 0, 0) : rotation();
  return {turned.x, turned.y, turned.z, turned.w};
}

void EmitterState::addBurst(std::uint32_t count) {
  owed_.push_back({.burst = count, .from = placeNow(), .to = placeNow(), .rotation = rotationOfBirths()});
}

// A step is taken before its time, so its particles are born along the way that the emitter is expected to
// go. That is at the lesser pace of the last two frames, so that one sudden move is not carried on past its
// end.
void EmitterState::followMotion(double steps, double lead) {
  constexpr double kShortestFrame = 1e-6;
  if (steps < kShortestFrame) return;
  const glm::vec3 pace =
      glm::dvec3(settings_.position - std::exchange(lastPosition_, settings_.position)) / steps;
  const glm::vec3 before = std::exchange(lastPace_, pace);
  ahead_ = glm::clamp(pace, glm::min(before, 0.0f), glm::max(before, 0.0f)) * static_cast<float>(lead);
}

// It is in the particles' own space. There the births of a local emitter are not turned, since turn() turns
// them all.
ParticleReach EmitterState::reach() const {
  return ParticleReach::of(settings_, placeNow(), isLocal() ? glm::quat(1, 0, 0, 0) : rotation(), anchor_.z);
}

double EmitterState::activeSteps(std::uint64_t steps) const {
  const auto all = static_cast<double>(steps);
  return settings_.duration ? std::min(all, double{*settings_.duration} * kParticleStepsPerSecond) : all;
}

// A burst comes at the start of the step that its time falls in.
std::uint64_t EmitterState::burstsWithin(std::uint64_t steps) const {
  if (steps == 0 || settings_.burstEvery == 0) return std::min<std::uint64_t>(steps, 1);
  const double period = std::max(double{settings_.burstEvery} * kParticleStepsPerSecond, 1e-6);
  const double periods = activeSteps(steps) / period;
  return static_cast<std::uint64_t>(std::max(std::ceil(periods - std::min(periods * 1e-7, 1e-3)), 1.0));
}

double EmitterState::flowWithin(std::uint64_t steps) const {
  return flowBefore_ +
         ((activeSteps(steps) - activeSteps(rateSince_)) * settings_.rate / kParticleStepsPerSecond);
}

bool EmitterState::step(std::uint64_t count, std::uint32_t room) {
  const glm::dvec3 start = place_;
  const glm::dvec3 here = placeNow();
  const glm::dvec3 end = isLocal() ? here : here + glm::dvec3(ahead_);
  const std::uint64_t unseen = count - std::min(count, longestSteps());
  if (unseen > 0) skip(unseen);
  const auto placeAfter = [&](std::uint64_t done) {
    return glm::vec3(glm::mix(start, end, static_cast<double>(done) / static_cast<double>(count)));
  };
  bool allBorn = true;
  for (std::uint64_t done = unseen; done < count; ++done)
    allBorn = stepOnce(placeAfter(done), placeAfter(done + 1), room) && allBorn;
  if (count == 0) return true;

  const Bounds places = reach().places;
  for (const glm::dvec3 place : {start, end}) reach_.places.add(places.moved(place - here));
  place_ = end;
  if (steps_ - reachSince_ > longestSteps()) {
    earlierReach_ = std::exchange(reach_, reach());
    reach_.places.add(places.moved(end - here));
    reachSince_ = steps_;
  }
  return allBorn;
}

// Passes over steps whose particles will all be dead before anything is drawn.
void EmitterState::skip(std::uint64_t count) {
  const std::uint64_t end = steps_ + count;
  for (const BirthRecord& birth : owed_) born_ += birth.burst;
  owed_.clear();
  born_ += ((burstsWithin(end) - burstsWithin(steps_)) * settings_.burst) +
           static_cast<std::uint64_t>(wholeOf(flowWithin(end)) - wholeOf(flowWithin(steps_)));
  steps_ = end;
  births_.clear();
  expired_ = logged_ = 0;
}

void EmitterState::expire() {
  for (; expired_ < births_.size(); ++expired_) {
    const BirthRecord& birth = births_[expired_];
    if (now() - birth.startMoment - birth.momentOf(birth.count - 1) < lifetimes_.most()) break;
    logged_ -= birth.count;
  }
  if (2 * expired_ > births_.size())
    births_.erase(births_.begin(), births_.begin() + static_cast<std::ptrdiff_t>(std::exchange(expired_, 0)));
}

bool EmitterState::log(BirthRecord birth, std::uint64_t wanted, std::uint32_t room) {
  birth.firstNumber = static_cast<std::uint32_t>(born_);
  birth.startMoment = now() - kMomentsPerStep;
  birth.count = static_cast<std::uint32_t>(std::min<std::uint64_t>(wanted, room - std::min(room, logged_)));
  birth.burst = std::min(birth.burst, birth.count);
  if (birth.count > 0) births_.push_back(birth);
  born_ += birth.count;
  logged_ += birth.count;
  return birth.count == wanted;
}

bool EmitterState::stepOnce(glm::vec3 from, glm::vec3 to, std::uint32_t room) {
  const double before = flowWithin(steps_);
  const auto flow = static_cast<std::uint64_t>(wholeOf(flowWithin(steps_ + 1)) - wholeOf(before));
  const std::uint64_t burst = (burstsWithin(steps_ + 1) - burstsWithin(steps_)) * settings_.burst;
  ++steps_;
  expire();
  bool allBorn = true;
  for (const BirthRecord& birth : owed_) allBorn = log(birth, birth.burst, room) && allBorn;
  owed_.clear();
  if (burst + flow == 0) return allBorn;

  const double apart = flow > 0 ? kMomentsPerSecond / settings_.rate : 0;
  const BirthRecord birth{.burst = static_cast<std::uint32_t>(std::min<std::uint64_t>(burst, room)),
                          .firstMoment = static_cast<float>(
                              std::min((wholeOf(before) + 1 - before) * apart, 1.0 * kMomentsPerStep)),
                          .momentsApart = static_cast<float>(std::min(apart, 1.0 * kMomentsPerStep)),
                          .from = from,
                          .to = to,
                          .rotation = rotationOfBirths()};
  return log(birth, burst + flow, room) && allBorn;
}

std::uint32_t EmitterState::countAlive() const {
  const std::uint32_t seed = seedBits(settings_.seed);
  std::uint32_t dead = 0;
  for (const BirthRecord& birth : births()) {
    const std::uint32_t oldestAge = now() - birth.startMoment;
    if (oldestAge < lifetimes_.least) break;
    dead += countDead(birth, oldestAge, lifetimes_, seed);
  }
  return logged_ - dead;
}

Bounds EmitterState::bounds() const {
  if (logged_ == 0) return {};
  ParticleReach all = reach_;
  all.add(earlierReach_);
  const double seconds = (now() - births().front().startMoment) / kMomentsPerSecond;
  Bounds own = all.boundsAfter(seconds);
  // A bounce may send a particle any way, but never faster.
  if (settings_.collide == Collide::Bounce) own.add(all.places.grown(all.speedAfter(seconds) * seconds));
  return own.transformed(glm::dmat4x3(glm::mat3_cast(glm::dquat(turn())))).moved(origin());
}

double EmitterState::topSpeed() const {
  ParticleReach all = reach_;
  all.add(earlierReach_);
  return all.speedAfter(lifetimes_.most() / kMomentsPerSecond);
}

double EmitterState::longestSide() const {
  float growth = settings_.sizeOverLife.empty() ? 1 : 0;
  for (const CurveKey<float>& key : settings_.sizeOverLife) growth = std::max(growth, key.value);
  return (settings_.size.high * growth) +
         (settings_.facing == Facing::Velocity ? topSpeed() * settings_.stretch : 0);
}

double EmitterState::drawnRadius(double meshRadius) const {
  // It is drawn up to a step behind where it is.
  return (longestSide() * (settings_.mesh ? meshRadius : 0.75)) +
         (settings_.splash ? 2 * settings_.splash->size : 0) + (topSpeed() / kParticleStepsPerSecond);
}

}  // namespace relief::render
