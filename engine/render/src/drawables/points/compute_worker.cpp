// Compute shaders give birth to particles, move them, and sort all the points. Nothing is read back.
#include "drawables/particles/particle_pool.hpp"
#include "drawables/points/compute_sort.hpp"
#include "drawables/points/point_worker.hpp"
#include "shading/quad_run.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

constexpr std::array kKeyOptions{"SPLATS"};
constexpr Shader kStepShader{"drawables/particles/particle_step", Shader::Kind::Compute};
constexpr Shader kKeyShader{"drawables/points/point_keys", Shader::Kind::Compute, kKeyOptions};
constexpr Shader kMergeShader{"drawables/points/point_merge", Shader::Kind::Compute};
constexpr Shader kRunShader{"drawables/points/point_runs", Shader::Kind::Compute};

// Catching up is cut into dispatches of at most this much, because a driver gives up on one that runs too
// long.
constexpr std::uint32_t kStepsPerDispatch = 512, kParticleStepsPerDispatch = 1 << 28;

class ComputeWorker final : public PointWorker {
 public:
  void step(const PointPlan& plan, const TableSet& tables, Uploader& uploader) override {
    const std::uint32_t total = plan.jobs.back().first + plan.jobs.back().state->logged();
    std::swap(particles_, earlier_);
    uploader.reserve(particles_, total * sizeof(ParticleRecord), Slack::Quarter);
    sendJobs(plan.jobs, uploader);
    std::uint32_t left = 0;
    for (const ParticleJob& job : plan.jobs) left = std::max(left, job.longest());
    const std::uint32_t steps = std::min(kParticleStepsPerDispatch / std::max(total, 1U), kStepsPerDispatch);
    for (bool first = true; first || left > 0; first = false) {
      const std::uint32_t before = std::exchange(left, left - std::min(left, steps));
      uploader.compute(
          {&kStepShader, total, {total, before, left, first}, {&earlier_, &particles_, &jobs_}, &tables});
      if (left > 0) uploader.flush();
    }
    stepColliding(plan.jobs, uploader);
  }

  void sort(const PointPlan& plan, const CloudStore& /*clouds*/, TableSet& tables,
            Uploader& uploader) override {
    tables[kParticleSlot] = &particles_;
    if (plan.runs.empty()) return;
    const PointHeader& header = plan.header;
    const auto sortRun = [&](Table& run, bool isSplats, std::uint32_t count, const KeyRecord& keys) {
      sorter_.sort(
          run, count, keys.dead, isSplats ? Slack::None : Slack::Quarter, uploader, [&](Table& entries) {
            uploader.compute({&kKeyShader, count, {count, 0, 0, 0}, {&entries}, &tables, isSplats ? 1U : 0U});
          });
    };
    if (plan.sortsSplats) sortRun(splatRun_, true, header.mergedSplats, header.splatKeys);
    sortRun(particleRun_, false, header.sortedParticles, header.particleKeys);
    runs_.clear();
    if (plan.isOneRun()) {
      runs_.push_back(QuadRun::of(0, header.mergedSplats + plan.sortedAlive));
      uploader.replace(*tables[kRunSlot], runs_);
      tables[kPointListSlot] = header.mergedSplats > 0 ? &splatRun_ : &particleRun_;
    } else {
      merge(plan, tables, uploader);
      findRuns(plan, *tables[kRunSlot], uploader);
      tables[kPointListSlot] = &list_;
    }
  }

  void listVariants(std::vector<Variant>& variants) const override {
    for (const Shader* shader :
         {&kStepShader, &kKeyShader, &kMergeShader, &kRunShader, &kRadixCountShader, &kRadixScatterShader})
      variants.push_back({shader});
    variants.push_back({.shader = &kKeyShader, .options = 1});
  }

  void countBytes(FrameStats& stats) const override {
    stats.particleBytes = particles_.capacity() + earlier_.capacity();
    stats.sortBytes = particleRun_.capacity() + splatRun_.capacity() + list_.capacity() + sorter_.bytes();
  }

 private:
  void stepColliding(std::span<const ParticleJob> jobs, Uploader& uploader) {
    colliding_.clear();
    std::ranges::copy_if(jobs, std::back_inserter(colliding_),
                         [](const ParticleJob& job) { return job.obstacles != nullptr; });
    pool_.run(colliding_);
    for (const ParticleJob& job : colliding_) {
      records_.resize(job.state->logged());
      pool_.of(job).forEachBlock(
          [&](const ParticleBlock& block, std::uint32_t from, std::uint32_t end, std::uint32_t index) {
            writeRecords(block, from, end, &records_[index]);
          });
      uploader.write(particles_, job.first * sizeof(ParticleRecord), std::as_bytes(std::span(records_)));
    }
  }

  // The table has a ParticleMotion for each job, and then their births.
  void sendJobs(std::span<const ParticleJob> jobs, Uploader& uploader) {
    rows_.clear();
    std::size_t bytes = jobs.size() * sizeof(ParticleMotion);
    for (const ParticleJob& job : jobs) {
      ParticleMotion motion = ParticleMotion::of(job);
      motion.birthsAt = static_cast<std::uint32_t>(bytes / sizeof(glm::uvec4));
      appendRows(rows_, motion);
      bytes += job.births.size_bytes();
    }
    for (const ParticleJob& job : jobs) appendRows(rows_, job.births);
    uploader.replace(jobs_, rows_);
  }

  // The art goes first and the points follow by depth, each with its slot for a key.
  void merge(const PointPlan& plan, const TableSet& tables, Uploader& uploader) {
    const auto count = static_cast<std::uint32_t>(plan.entries());
    sorter_.sort(list_, count, plan.header.slots, Slack::Quarter, uploader, [&](Table& entries) {
      uploader.write(entries, 0, std::as_bytes(std::span(plan.artEntries)));
      uploader.compute(
          {&kMergeShader, count - plan.header.artQuads, {}, {&particleRun_, &splatRun_, &entries}, &tables});
    });
  }

  // The runs are sent with their slots for ends.
  void findRuns(const PointPlan& plan, Table& runs, Uploader& uploader) {
    for (const PointRun& run : plan.runs) runs_.push_back({.first = run.firstSlot, .end = run.endSlot});
    uploader.replace(runs, runs_);
    uploader.compute({&kRunShader, runs_.size(), {runs_.size(), plan.entries(), 0, 0}, {&list_, &runs}});
  }

  Table particles_{4, TableUse::Computed}, earlier_{4, TableUse::Computed}, jobs_{4, TableUse::Computed};
  Table particleRun_{2, TableUse::Computed}, splatRun_{2, TableUse::Computed}, list_{2, TableUse::Computed};
  ComputeSort sorter_;
  ParticlePool pool_;
  std::vector<ParticleJob> colliding_;
  std::vector<ParticleRecord> records_;
  std::vector<glm::uvec4> rows_;
  std::vector<QuadRun> runs_;
};

}  // namespace

std::unique_ptr<PointWorker> computeWorker() { return std::make_unique<ComputeWorker>(); }

}  // namespace relief::render
