// Moves a frame's particles and puts its motes in order, and holds what the GPU draws them from.
#pragma once

#include <memory>
#include <relief/render/gpu/device.hpp>

#include "passes/painter.hpp"
#include "passes/repertoire.hpp"
#include "plan/motes/mote_plan.hpp"

namespace relief::render {

// Where that work is done. Both ways leave the same bytes for the vertex shaders.
class MoteWorker {
 public:
  MoteWorker() = default;
  MoteWorker(const MoteWorker&) = delete;
  MoteWorker& operator=(const MoteWorker&) = delete;
  virtual ~MoteWorker() = default;

  // Does the plan's jobs.
  virtual void step(const MotePlan& plan, Painter& painter) = 0;
  // Fills `runs`, and leaves the particles and the merged list bound.
  virtual void sort(const MotePlan& plan, const CloudStore& clouds, gpu::Table& runs, Painter& painter) = 0;
  virtual void countBytes(FrameStats& stats) const = 0;
};

[[nodiscard]] std::unique_ptr<MoteWorker> processorWorker(gpu::Context& context);
[[nodiscard]] std::unique_ptr<MoteWorker> computeWorker(gpu::Context& context);

class MotePass {
 public:
  explicit MotePass(const Device& device);

  // In this order. Between them they leave everything bound.
  void step(const SceneData& scene, const MotePlan& plan, Painter& painter);
  void sort(const SceneData& scene, const MotePlan& plan, Painter& painter);

  [[nodiscard]] const gpu::Table& runs() const { return held_->runs; }
  // Builds the compute shaders.
  void rehearse(const Repertoire& repertoire, Painter& painter) const;
  void count(const MotePlan& plan, FrameStats& stats) const;
  // Drops all that it holds.
  void release() { held_.reset(); }

 private:
  struct Held {
    Held(gpu::Context& context, bool computes, std::uint64_t scene);

    std::uint64_t identity;
    std::unique_ptr<MoteWorker> worker;
    gpu::Table table, runs, splats, harmonics;
    std::size_t sets = 0;  // how many are in those two
  };

  void sendSets(std::span<const StoredSplats> sets, Painter& painter);

  gpu::Context& context_;
  bool computes_;
  std::optional<Held> held_;  // nothing for a scene that has no motes
};

}  // namespace relief::render
