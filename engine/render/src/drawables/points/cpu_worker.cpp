// Without compute shaders, the processor moves and sorts the points, and sends the results.
#include "drawables/points/point_sorter.hpp"
#include "drawables/points/point_worker.hpp"
#include "shading/quad_run.hpp"

namespace relief::render {
namespace {

class CpuWorker final : public PointWorker {
 public:
  void step(const PointPlan& plan, const TableSet& /*tables*/, Uploader& /*uploader*/) override {
    pool_.run(plan.jobs);
    particlesSent_ = false;
  }

  void sort(const PointPlan& plan, const CloudStore& clouds, TableSet& tables, Uploader& uploader) override {
    if (!std::exchange(particlesSent_, true)) sendParticles(plan.jobs, uploader);
    tables[kParticleSlot] = &particles_;
    tables[kPointListSlot] = &list_;
    if (plan.runs.empty()) return;
    if (sorter_.sort(plan, pool_, clouds)) {
      if (plan.jobs.empty()) uploader.reserve(list_, sorter_.list().size_bytes(), Slack::None);
      uploader.replace(list_, sorter_.list());
    }
    runs_.clear();
    for (const PointRun& run : plan.runs)
      runs_.push_back(QuadRun::of(sorter_.startOf(run.firstSlot), sorter_.startOf(run.endSlot)));
    uploader.replace(*tables[kRunSlot], runs_);
  }

  [[nodiscard]] const std::vector<QuadRun>* knownRuns() const override { return &runs_; }

  void countBytes(FrameStats& stats) const override {
    stats.particleBytes = particles_.capacity();
    stats.sortBytes = list_.capacity();
  }

 private:
  // They go in batches that stay in the cache between being written and being sent.
  void sendParticles(std::span<const ParticleJob> jobs, Uploader& uploader) {
    constexpr std::size_t kBatch = 8192;
    const std::size_t total = jobs.back().first + jobs.back().state->logged();
    uploader.renew(particles_, total * sizeof(ParticleRecord));
    batch_.resize(kBatch + ParticleBlock::kSize);
    std::size_t sent = 0;
    std::size_t filled = 0;
    for (const ParticleJob& job : jobs) {
      pool_.of(job).forEachBlock(
          [&](const ParticleBlock& block, std::uint32_t from, std::uint32_t end, std::uint32_t) {
            writeRecords(block, from, end, &batch_[filled]);
            filled += end - from;
            if (filled < kBatch && sent + filled < total) return;
            uploader.write(particles_, sent * sizeof(ParticleRecord),
                           std::as_bytes(std::span(batch_).first(filled)));
            sent += std::exchange(filled, 0);
          });
    }
  }

  ParticlePool pool_;
  PointSorter sorter_;
  Table particles_{4, TableUse::Shared}, list_{1, TableUse::Shared};
  bool particlesSent_ = true;
  std::vector<ParticleRecord> batch_;
  std::vector<QuadRun> runs_;
};

}  // namespace

std::unique_ptr<PointWorker> cpuWorker() { return std::make_unique<CpuWorker>(); }

}  // namespace relief::render
