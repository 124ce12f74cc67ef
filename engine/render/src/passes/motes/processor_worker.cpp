// Motes on OpenGL 4.1: the processor moves and sorts them, and sends the results.
#include "passes/motes/mote_pass.hpp"
#include "plan/motes/mote_sorter.hpp"

namespace relief::render {
namespace {

class ProcessorWorker final : public MoteWorker {
 public:
  explicit ProcessorWorker(gpu::Context& context)
      : particles_(context, 4, gpu::Stage::Any), list_(context, 1, gpu::Stage::Any) {}

  void step(const MotePlan& plan, Painter& /*painter*/) override {
    pool_.run(plan.jobs);
    particlesSent_ = false;
  }

  void sort(const MotePlan& plan, const CloudStore& clouds, gpu::Table& runs, Painter& painter) override {
    if (!std::exchange(particlesSent_, true)) sendParticles(plan.jobs, painter);
    particles_.bind(gpu::Unit::Particles);
    if (plan.runs.empty()) return;
    if (sorter_.sort(plan, pool_, clouds)) {
      if (plan.jobs.empty()) painter.reserve(list_, sorter_.list().size_bytes(), gpu::Slack::None);
      painter.sendBytes(list_, std::as_bytes(sorter_.list()));
    }
    list_.bind(gpu::Unit::MoteList);
    runs_.clear();
    for (const MoteRun& run : plan.runs)
      runs_.push_back(gpu::QuadRun::of(sorter_.startOf(run.firstSlot), sorter_.startOf(run.endSlot)));
    painter.send(runs, runs_);
  }

  void countBytes(FrameStats& stats) const override {
    stats.particleBytes = particles_.capacity();
    stats.sortBytes = list_.capacity();
  }

 private:
  // In batches that stay in the cache between being written and being sent.
  void sendParticles(std::span<const ParticleJob> jobs, Painter& painter) {
    constexpr std::size_t kBatch = 8192;
    const std::size_t total = jobs.back().first + jobs.back().state->logged();
    if (!painter.reserve(particles_, total * sizeof(ParticleRecord))) particles_.discard();
    batch_.resize(kBatch + ParticleBlock::kSize);
    std::size_t sent = 0;
    std::size_t filled = 0;
    for (const ParticleJob& job : jobs) {
      pool_.of(job).forEachBlock(
          [&](const ParticleBlock& block, std::uint32_t from, std::uint32_t end, std::uint32_t) {
            writeRecords(block, from, end, &batch_[filled]);
            filled += end - from;
            if (filled < kBatch && sent + filled < total) return;
            painter.write(particles_, sent * sizeof(ParticleRecord),
                          std::as_bytes(std::span(batch_).first(filled)));
            sent += std::exchange(filled, 0);
          });
    }
  }

  ParticlePool pool_;
  MoteSorter sorter_;
  gpu::Table particles_, list_;
  bool particlesSent_ = true;
  std::vector<ParticleRecord> batch_;
  std::vector<gpu::QuadRun> runs_;
};

}  // namespace

std::unique_ptr<MoteWorker> processorWorker(gpu::Context& context) {
  return std::make_unique<ProcessorWorker>(context);
}

}  // namespace relief::render
