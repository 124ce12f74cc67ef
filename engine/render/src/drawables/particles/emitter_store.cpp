#include "drawables/particles/emitter_store.hpp"

#include <fmt/format.h>

#include <cmath>
#include <relief/core/log.hpp>
#include <utility>

namespace relief::render {

std::uint32_t EmitterStore::add(const Emitter& emitter) {
  order_.push_back(emitters_.add({}));
  start(order_.back(), emitter);
  return order_.back();
}

void EmitterStore::start(std::uint32_t index, const Emitter& emitter) {
  logged_ -= emitters_[index].logged();
  emitters_[index] = EmitterState(emitter, ++serial_);
  step(emitters_[index], std::llround(double{emitter.warmup} * kParticleStepsPerSecond));
}

void EmitterStore::update(std::uint32_t index, const Emitter& emitter) {
  const Emitter& before = emitters_[index].settings();
  if (emitter.seed != before.seed || emitter.space != before.space || emitter.collide != before.collide) {
    start(index, Emitter(emitter));  // It is copied, since it may be the one that is replaced.
  } else {
    emitters_[index].update(emitter);
  }
}

void EmitterStore::remove(std::uint32_t index) {
  logged_ -= emitters_[index].logged();
  emitters_[index] = {};
  emitters_.remove(index);
  std::erase(order_, index);
}

void EmitterStore::advance(double seconds) {
  constexpr double kRounding = 1e-4;  // A time within this share of a step belongs to that step.
  const double due = (seconds * kParticleStepsPerSecond) - lead_;
  const double count = std::max(std::ceil(due - kRounding), 0.0);
  lead_ = std::abs(count - due) < kRounding ? 0 : count - due;
  for (const std::uint32_t index : order_) {
    emitters_[index].followMotion(seconds * kParticleStepsPerSecond, lead_);
    step(emitters_[index], static_cast<std::uint64_t>(count));
  }
}

void EmitterStore::step(EmitterState& emitter, std::uint64_t count) {
  logged_ -= emitter.logged();
  const bool allBorn = emitter.step(count, std::min(kMaxParticles, kMaxSceneParticles - logged_));
  logged_ += emitter.logged();
  if (allBorn || std::exchange(warned_, true)) return;
  log(LogLevel::Warning,
      fmt::format("some particles are not born: an emitter has room for {}, and a scene for {}",
                  kMaxParticles, kMaxSceneParticles));
}

}  // namespace relief::render
