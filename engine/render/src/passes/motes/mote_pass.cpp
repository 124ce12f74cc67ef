#include "passes/motes/mote_pass.hpp"

#include <fmt/format.h>

namespace relief::render {
namespace {

// A particle that the renderer has not seen is stepped from its birth. Past this much, a frame would take
// minutes.
Result<std::size_t> checkCatchUp(std::span<const ParticleJob> jobs) {
  constexpr double kMostSteps = 0x1p33;
  constexpr double kCostOfEddies = 4;
  double cost = 0;
  for (const ParticleJob& job : jobs) {
    double steps = static_cast<double>(job.kept) * job.behind;
    for (const BirthRecord& birth : job.births)
      steps += static_cast<double>(birth.count) * ((job.state->now() - birth.startMoment) >> kMomentShift);
    cost += steps * (job.state->settings().turbulence > 0 ? kCostOfEddies : 1);
  }
  if (cost <= kMostSteps) return 0;
  return fail(
      ErrorCode::Unsupported, "", "",
      fmt::format(
          "its particles would take {:.2g} steps to reach this moment, and the limit is {:.2g}; lower an "
          R"(emitter's "rate", "life" or "warmup")",
          cost, kMostSteps));
}

}  // namespace

MotePass::MotePass(const Device& device)
    : context_(device.context()), computes_(device.path() == GlPath::Gl43) {}

MotePass::Held::Held(gpu::Context& context, bool computes, std::uint64_t scene)
    : identity(scene),
      worker(computes ? computeWorker(context) : processorWorker(context)),
      table(context, 4, gpu::Stage::Any),
      runs(context, 4, gpu::Stage::Any),
      splats(context, 4, gpu::Stage::Any),
      harmonics(context, 4, gpu::Stage::Any) {}

void MotePass::sendSets(std::span<const StoredSplats> sets, Painter& painter) {
  Held& held = *held_;
  if (held.sets == sets.size()) return;
  const StoredSplats& last = sets.back();
  const bool lostSplats = painter.reserve(
      held.splats, (last.firstRecord + last.records.size()) * sizeof(SplatRecord), gpu::Slack::None);
  const bool lostHarmonics = painter.reserve(
      held.harmonics, (last.firstShRow + last.shRows.size()) * sizeof(glm::uvec4), gpu::Slack::None);
  for (const StoredSplats& set : sets.subspan(lostSplats ? 0 : held.sets))
    painter.write(held.splats, set.firstRecord * sizeof(SplatRecord), std::as_bytes(std::span(set.records)));
  for (const StoredSplats& set : sets.subspan(lostHarmonics ? 0 : held.sets))
    painter.write(held.harmonics, set.firstShRow * sizeof(glm::uvec4), std::as_bytes(std::span(set.shRows)));
  held.sets = sets.size();
}

void MotePass::step(const SceneData& scene, const MotePlan& plan, Painter& painter) {
  if (held_ && held_->identity != scene.identity) release();
  if (!held_ && plan.groups.empty() && scene.clouds.sets().empty()) return;
  if (!held_) held_.emplace(context_, computes_, scene.identity);
  sendSets(scene.clouds.sets(), painter);
  held_->splats.bind(gpu::Unit::Splats);
  held_->harmonics.bind(gpu::Unit::Harmonics);
  if (plan.groups.empty()) return;
  painter.send(held_->table, plan.table);
  held_->table.bind(gpu::Unit::MoteTable);
  if (!plan.particlesChanged) return;
  painter.note(checkCatchUp(plan.jobs));
  if (painter.outcome()) held_->worker->step(plan, painter);
}

void MotePass::sort(const SceneData& scene, const MotePlan& plan, Painter& painter) {
  if (plan.groups.empty()) return;
  held_->worker->sort(plan, scene.clouds, held_->runs, painter);
  held_->runs.bind(gpu::Unit::MoteRuns);
}

void MotePass::rehearse(const Repertoire& repertoire, Painter& painter) const {
  if (!computes_ || (repertoire.moteNeeds.empty() &&
                     std::ranges::none_of(repertoire.bodies, &Repertoire::BodyKind::isSwarm)))
    return;
  for (const Shader shader :
       {Shader::ParticleStep, Shader::RadixCount, Shader::RadixScatter, Shader::MoteMerge, Shader::MoteRuns})
    painter.program({shader});
  for (const Feature kind : {Feature::Particles, Feature::Splats})
    painter.program(Variant{Shader::MoteKeys}.with(kind));
}

void MotePass::count(const MotePlan& plan, FrameStats& stats) const {
  // The pieces of a capture see the same groups, so these do not add up.
  stats.particles = std::max<std::size_t>(stats.particles, plan.particles);
  stats.splats = std::max<std::size_t>(stats.splats, plan.splats);
  stats.sortedSplats += plan.sortsSplats ? plan.header.mergedSplats : 0;
  if (!held_) return;
  stats.splatBytes = held_->splats.capacity() + held_->harmonics.capacity();
  held_->worker->countBytes(stats);
}

}  // namespace relief::render
