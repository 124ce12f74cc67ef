// Orders motes on the processor. The compute shaders mote_keys, radix_* and mote_merge come to the same
// order.
#pragma once

#include "plan/motes/mote_plan.hpp"
#include "plan/motes/particle_pool.hpp"
#include "scene/cloud_store.hpp"

namespace relief::render {

class MoteSorter {
 public:
  // Returns whether the list has changed.
  bool sort(const MotePlan& plan, const ParticlePool& particles, const CloudStore& clouds);

  // References, far to near.
  [[nodiscard]] std::span<const std::uint32_t> list() const { return list_; }
  // Where that slot starts in it.
  [[nodiscard]] std::uint32_t startOf(std::uint32_t slot) const { return starts_[slot]; }

 private:
  void sortParticles(const MotePlan& plan, const ParticlePool& particles);
  void sortSplats(const MotePlan& plan, const CloudStore& clouds);
  void findSlots(const MotePlan& plan, const ParticlePool& particles, const CloudStore& clouds);
  void merge(const MotePlan& plan);

  // A key above a reference.
  std::vector<std::uint64_t> particleRun_, splatRun_, scratch_;
  std::vector<std::uint32_t> particleSlots_, splatSlots_;  // by number
  std::vector<std::uint32_t> list_, starts_, ends_;
  bool listIsSplatRun_ = false;
};

}  // namespace relief::render
