// Moves a frame's particles and sorts its points. The processor and the compute shaders leave the same bytes
// for the vertex shaders.
#pragma once

#include <memory>
#include <relief/render/stats.hpp>

#include "drawables/points/point_plan.hpp"
#include "drawables/splats/cloud_store.hpp"
#include "shading/quad_run.hpp"
#include "shading/uploader.hpp"

namespace relief::render {

// The slots of the tables that the shaders of points read.
inline constexpr std::size_t kGroupSlot = 8, kPointListSlot = 9, kRunSlot = 10, kParticleSlot = 11,
                             kSplatSlot = 12, kHarmonicsSlot = 13;
static_assert(kGroupSlot == kVertexTableSlots && kHarmonicsSlot < kTableSlots);

class PointWorker {
 public:
  PointWorker() = default;
  PointWorker(const PointWorker&) = delete;
  PointWorker& operator=(const PointWorker&) = delete;
  virtual ~PointWorker() = default;

  // Does the plan's jobs.
  virtual void step(const PointPlan& plan, const TableSet& tables, Uploader& uploader) = 0;
  // Fills the table of runs, and puts the particles and the merged list into their slots.
  virtual void sort(const PointPlan& plan, const CloudStore& clouds, TableSet& tables,
                    Uploader& uploader) = 0;
  // Returns where sort() leaves a copy of the table of runs, or null if only the GPU has them.
  [[nodiscard]] virtual const std::vector<QuadRun>* knownRuns() const { return nullptr; }
  virtual void listVariants(std::vector<Variant>& /*variants*/) const {}
  virtual void countBytes(FrameStats& stats) const = 0;
};

[[nodiscard]] std::unique_ptr<PointWorker> cpuWorker();
[[nodiscard]] std::unique_ptr<PointWorker> computeWorker();

}  // namespace relief::render
