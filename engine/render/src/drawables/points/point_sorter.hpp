// Orders particles and splats on the processor. The compute shaders of this folder come to the same
// order.
#pragma once

#include "drawables/particles/particle_pool.hpp"
#include "drawables/points/key_sorter.hpp"
#include "drawables/points/point_plan.hpp"
#include "drawables/splats/cloud_store.hpp"

namespace relief::render {

class PointSorter {
 public:
  // Returns whether the list has changed.
  bool sort(const PointPlan& plan, const ParticlePool& particles, const CloudStore& clouds);

  // References, far to near.
  [[nodiscard]] std::span<const std::uint32_t> list() const { return list_; }
  // Where that slot starts in it.
  [[nodiscard]] std::uint32_t startOf(std::uint32_t slot) const { return starts_[slot]; }

 private:
  // Each also writes the references of its run into `refs`, unless that is empty.
  void sortParticles(const PointPlan& plan, const ParticlePool& particles, std::span<std::uint32_t> refs);
  void sortSplats(const PointPlan& plan, const CloudStore& clouds, std::span<std::uint32_t> refs);
  void findSlots(const PointPlan& plan, const ParticlePool& particles, const CloudStore& clouds);
  void merge(const PointPlan& plan);

  KeySorter keys_;
  std::vector<std::uint64_t> particleRun_, splatRun_;      // Each entry is a key above a reference.
  std::vector<std::uint32_t> particleSlots_, splatSlots_;  // They go by a point's number.
  std::vector<std::uint32_t> list_, starts_, ends_;
  bool listIsSplatRun_ = false;
};

}  // namespace relief::render
