// Motes on OpenGL 4.3: compute shaders give birth to them, move them and sort them. Nothing is read back.
#include "gpu/requests.hpp"
#include "passes/motes/compute_sort.hpp"
#include "passes/motes/mote_pass.hpp"
#include "plan/motes/mote_looks.hpp"
#include "plan/motes/particle_pool.hpp"

namespace relief::render {
namespace {

// Catching up is cut into dispatches of at most this much, because a driver gives up on one that runs too
// long.
constexpr std::uint32_t kStepsPerDispatch = 512, kParticleStepsPerDispatch = 1 << 28;

class ComputeWorker final : public MoteWorker {
 public:
  explicit ComputeWorker(gpu::Context& context)
      : context_(context),
        particles_(context, 4, gpu::Stage::Computed),
        earlier_(context, 4, gpu::Stage::Computed),
        jobs_(context, 4, gpu::Stage::Computed),
        particleRun_(context, 2, gpu::Stage::Computed),
        splatRun_(context, 2, gpu::Stage::Computed),
        list_(context, 2, gpu::Stage::Computed),
        sorter_(context) {}

  void step(const MotePlan& plan, Painter& painter) override {
    const std::uint32_t total = plan.jobs.back().first + plan.jobs.back().state->logged();
    std::swap(particles_, earlier_);
    painter.reserve(particles_, total * sizeof(ParticleRecord));
    sendJobs(plan.jobs, painter);
    earlier_.bindAsStorage(0);
    particles_.bindAsStorage(1);
    jobs_.bindAsStorage(2);
    std::uint32_t left = 0;
    for (const ParticleJob& job : plan.jobs) left = std::max(left, job.longest());
    const std::uint32_t steps = std::min(kParticleStepsPerDispatch / std::max(total, 1U), kStepsPerDispatch);
    for (bool first = true; first || left > 0; first = false) {
      const std::uint32_t before = std::exchange(left, left - std::min(left, steps));
      painter.compute({Shader::ParticleStep}, total, {total, before, left, first});
      if (left > 0) gpu::flush(context_);
    }
  }

  void sort(const MotePlan& plan, const CloudStore& /*clouds*/, gpu::Table& runs, Painter& painter) override {
    particles_.bind(gpu::Unit::Particles);
    if (plan.runs.empty()) return;
    const MoteHeader& header = plan.header;
    if (plan.sortsSplats) sortRun(splatRun_, Feature::Splats, header.mergedSplats, header.splatKeys, painter);
    sortRun(particleRun_, Feature::Particles, header.sortedParticles, header.particleKeys, painter);
    runs_.clear();
    if (plan.isOneRun()) {
      runs_.push_back(gpu::QuadRun::of(0, header.mergedSplats + plan.sortedAlive));
      painter.send(runs, runs_);
      (header.mergedSplats > 0 ? splatRun_ : particleRun_).bind(gpu::Unit::MoteList);
    } else {
      merge(plan, painter);
      findRuns(plan, runs, painter);
      list_.bind(gpu::Unit::MoteList);
    }
  }

  void countBytes(FrameStats& stats) const override {
    stats.particleBytes = particles_.capacity() + earlier_.capacity();
    stats.sortBytes = particleRun_.capacity() + splatRun_.capacity() + list_.capacity() + sorter_.bytes();
  }

 private:
  // A ParticleMotion for each, and then their births.
  void sendJobs(std::span<const ParticleJob> jobs, Painter& painter) {
    rows_.clear();
    std::size_t bytes = jobs.size() * sizeof(ParticleMotion);
    for (const ParticleJob& job : jobs) {
      ParticleMotion motion = ParticleMotion::of(job);
      motion.birthsAt = static_cast<std::uint32_t>(bytes / sizeof(glm::uvec4));
      appendRows<ParticleMotion>(rows_, {&motion, 1});
      bytes += job.births.size_bytes();
    }
    for (const ParticleJob& job : jobs) appendRows(rows_, job.births);
    painter.send(jobs_, rows_);
  }

  void sortRun(gpu::Table& run, Feature kind, std::uint32_t count, const KeyRecord& keys, Painter& painter) {
    const gpu::Slack slack = kind == Feature::Splats ? gpu::Slack::None : gpu::Slack::Quarter;
    sorter_.sort(run, count, keys.dead, slack, painter, [&](const gpu::Table& entries) {
      entries.bindAsStorage(0);
      painter.compute(Variant{Shader::MoteKeys}.with(kind), count, {count, 0, 0, 0});
    });
  }

  // The art goes first and the motes follow by depth, each with its slot for a key.
  void merge(const MotePlan& plan, Painter& painter) {
    const auto count = static_cast<std::uint32_t>(plan.entries());
    sorter_.sort(list_, count, plan.header.slots, gpu::Slack::Quarter, painter, [&](gpu::Table& entries) {
      painter.write(entries, 0, std::as_bytes(std::span(plan.artEntries)));
      particleRun_.bindAsStorage(0);
      splatRun_.bindAsStorage(1);
      entries.bindAsStorage(2);
      painter.compute({Shader::MoteMerge}, count - plan.header.artQuads, {});
    });
  }

  // They are sent with their slots for ends.
  void findRuns(const MotePlan& plan, gpu::Table& runs, Painter& painter) {
    for (const MoteRun& run : plan.runs) runs_.push_back({.first = run.firstSlot, .end = run.endSlot});
    painter.send(runs, runs_);
    list_.bindAsStorage(0);
    runs.bindAsStorage(1);
    painter.compute({Shader::MoteRuns}, runs_.size(), {runs_.size(), plan.entries(), 0, 0});
  }

  gpu::Context& context_;
  gpu::Table particles_, earlier_, jobs_;
  gpu::Table particleRun_, splatRun_, list_;
  ComputeSort sorter_;
  std::vector<glm::uvec4> rows_;
  std::vector<gpu::QuadRun> runs_;
};

}  // namespace

std::unique_ptr<MoteWorker> computeWorker(gpu::Context& context) {
  return std::make_unique<ComputeWorker>(context);
}

}  // namespace relief::render
