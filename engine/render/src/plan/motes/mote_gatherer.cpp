#include "plan/motes/mote_gatherer.hpp"

#include "plan/motes/key_scale.hpp"
#include "plan/motes/mote_looks.hpp"

namespace relief::render {
namespace {

constexpr double kParticleKeysPerUnit = 1 << 14;
constexpr double kKeysAcrossCloud = 1 << 21;
constexpr double kStrayReach =
    1000;  // in sizes of their cloud. Splats farther out share the first or last key.
// An emitter's bounds can be far wider than its particles are. Only so much of them counts: round the lens,
// and for the depth buffer's range round the emitter.
constexpr double kFarthestSeen = 1e6, kDeepestSwarm = 256;
constexpr float kBlurPixels = 3;  // by which a splat is widened

std::optional<Extent> extentInView(const Bounds& box, const Lens& lens) {
  const Region seen = Region::seenBy(lens);
  const Bounds near = box.within(Bounds{lens.origin, lens.origin}.grown(kFarthestSeen));
  if (near.empty() || !seen.touches(near)) return std::nullopt;
  const Volume volume(near.grown(1e-3), seen);
  return volume.empty() ? std::nullopt : std::optional(extentOfCorners(lens, volume));
}

Bounds drawnBoundsOf(const EmitterState& state, const MeshLibrary& library) {
  double meshRadius = 0;
  if (const std::optional<ParticleMesh>& mesh = state.settings().mesh) {
    const Bounds& box = library.mesh(mesh->mesh).bounds;
    if (box.empty()) return {};
    meshRadius = glm::length(glm::max(-box.low, box.high));
  }
  return state.bounds().grown(state.drawnRadius(meshRadius));
}

glm::dmat4x3 worldFromParticles(const EmitterState& state) {
  glm::dmat4x3 matrix(glm::mat3_cast(glm::dquat(state.turn())));
  matrix[3] = state.origin();
  return matrix;
}

// Gives the last group its place, and notes it as seen. `centers` holds the middle of each of its motes.
SeenGroup& see(const glm::dmat4x3& worldFromOwn, const Bounds& centers, const Extent& extent,
               const Gathered& gathered, MotePlan& motes) {
  const Lens& lens = gathered.lens;
  glm::dmat4x3 relative = worldFromOwn;
  relative[3] -= lens.origin;
  const glm::dvec3 upwards(0, 0, lens.perspective || lens.frame.axis.z <= 0 ? 1 : -1);
  MoteGroup& group = motes.groups.back();
  for (int i = 0; i < 3; ++i) group.rows.at(i) = glm::transpose(relative)[i];
  group.heightWeights = upwards * relative;
  group.cardWeights = glm::dvec3(gathered.cardNormal) * relative;
  return motes.seen.emplace_back(
      SeenGroup{.group = static_cast<std::uint32_t>(motes.groups.size() - 1),
                .low = extent.rect.low - kBlurPixels,
                .high = extent.rect.high + kBlurPixels,
                .heights = intervalOf(centers.moved(-lens.origin), upwards),
                .cards = intervalOf(centers.moved(-lens.origin), gathered.cardNormal),
                .centers = centers.moved(-lens.origin)});
}

// Motes that write no depth are held inside the range of what does, so they widen it only if there is none.
void widenDepths(const Bounds& box, const Extent& otherwise, Gathered& gathered) {
  const Extent extent = extentInView(box, gathered.lens).value_or(otherwise);
  gathered.widenDepths(extent.nearest, extent.farthest);
}

// One that blends is ordered as a whole, as a card at the emitter is.
void addSwarm(const Emitter& emitter, const Extent& extent, const SceneData& scene, Gathered& gathered,
              MotePlan& motes) {
  const bool blends = isSeenThrough(emitter, scene.library);
  const auto index = static_cast<std::uint32_t>(motes.swarms.size());
  motes.swarms.push_back({motes.seen.back().group, *emitter.mesh, blends});
  motes.seen.back().needs = 0;
  if (!blends) return;
  const std::uint64_t plane =
      planeKey(emitter.layer, glm::dot(glm::dvec3(gathered.cardNormal), glm::dvec3(emitter.position)));
  const bool level = gathered.artViews.front().hasLevelCards();
  gathered.addWhole(refOf(ItemKind::Motes, kSwarmMark | index),
                    plane | (level ? 0 : kUprightBit) | tieKey(0, ItemKind::Motes),
                    level ? plane : planeKey(emitter.layer, emitter.position.z), extent.rect,
                    std::numeric_limits<float>::max());
}

}  // namespace

void MoteGatherer::gather(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  if (std::exchange(identity_, scene.identity) != scene.identity) {
    ledger_ = {};
    axis_ = sortedAxis_ = glm::vec3(0);
  }
  // A zoom changes the last digits of the axis.
  if (glm::distance(axis_, gathered.lens.frame.axis) > 2e-6f) axis_ = gathered.lens.frame.axis;

  MotePlan& motes = plan.motes;
  motes.header = {};
  motes.groups.clear();
  motes.seen.clear();
  motes.gaps.clear();
  motes.boxes.clear();
  motes.details.clear();
  motes.runs.clear();
  motes.swarms.clear();
  motes.particles = motes.sortedAlive = motes.splats = 0;
  motes.sortsSplats = false;
  gatherEmitters(scene, gathered, plan);
  gatherClouds(scene, gathered, motes);
}

void MoteGatherer::gatherEmitters(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  MotePlan& motes = plan.motes;
  const Lens& lens = gathered.lens;
  Bounds sorted;
  seenEmitters_.clear();
  for (const bool meshes : {false, true}) {
    for (const std::uint32_t index : scene.emitters.order()) {
      const EmitterState& state = scene.emitters.all()[index];
      if (state.settings().mesh.has_value() != meshes ||
          !extentInView(drawnBoundsOf(state, scene.library), lens))
        continue;
      seenEmitters_.push_back(index);
      if (!meshes)
        sorted.add(state.bounds().within(Bounds{state.origin(), state.origin()}.grown(kFarthestSeen)));
    }
  }
  motes.particlesChanged = ledger_.plan(scene.emitters, seenEmitters_, motes.jobs);
  motes.header.emitters = static_cast<std::uint32_t>(motes.jobs.size());
  motes.header.leadMoments = static_cast<std::uint32_t>(std::lround(scene.emitters.lead() * kMomentsPerStep));
  const KeyScale keys(axis_, sorted, kParticleKeysPerUnit);
  motes.header.particleKeys = keys.recordFor(lens);

  for (const ParticleJob& job : motes.jobs) {
    const EmitterState& state = *job.state;
    MoteGroup& group = motes.groups.emplace_back(MoteGroup{.first = job.first, .count = state.logged()});
    if (motes.groups.size() > seenEmitters_.size()) continue;
    const Emitter& emitter = state.settings();
    const Bounds drawn = drawnBoundsOf(state, scene.library);
    const Extent extent = *extentInView(drawn, lens);
    SeenGroup& seen = see(worldFromParticles(state), state.bounds(), extent, gathered, motes);
    seen.layer = emitter.layer;
    seen.needs = describeLook(state, scene, group, motes.details);
    const std::uint32_t alive = state.countAlive();
    motes.particles += alive;
    if (emitter.mesh || gathered.nearest > gathered.farthest)
      widenDepths(drawn.within(Bounds{emitter.position, emitter.position}.grown(kDeepestSwarm)), extent,
                  gathered);
    if (emitter.mesh) {
      addSwarm(emitter, extent, scene, gathered, motes);
      continue;
    }
    // What lies level comes before what stands on it, as a flat sprite does.
    if (emitter.facing == Facing::Ground) {
      group.cardWeights = {0, 0, 0, kBehindAll};
      seen.cards = {kBehindAll, kBehindAll};
    }
    keys.weigh(group, worldFromParticles(state), state.bounds().middle());
    motes.header.sortedParticles += group.count;
    motes.sortedAlive += alive;
    if (emitter.sampling == Sampling::Filtered) plan.needsFullProgram = true;
  }
}

// Clouds out of view are sorted too, so that a pan which brings one in needs no new order.
void MoteGatherer::gatherClouds(const SceneData& scene, Gathered& gathered, MotePlan& motes) {
  const CloudStore& store = scene.clouds;
  const auto extentOf = [&](const Cloud& cloud) {
    const bool shows = cloud.settings.color.a > 0 && cloud.settings.scale != glm::vec3(0);
    return shows ? extentInView(cloud.drawn, gathered.lens) : std::nullopt;
  };
  if (std::ranges::none_of(store.order(),
                           [&](std::uint32_t index) { return extentOf(store.all()[index]).has_value(); }))
    return;

  Bounds all;
  double smallest = Bounds::kNone;
  for (const std::uint32_t index : store.order()) {
    const Cloud& cloud = store.all()[index];
    all.add(cloud.centers.within(cloud.bulk.grown(kStrayReach * cloud.bulk.longestSide())));
    if (cloud.bulk.longestSide() > 0) smallest = std::min(smallest, cloud.bulk.longestSide());
  }
  const KeyScale keys(axis_, all, kKeysAcrossCloud / std::max(smallest, 1e-9));
  motes.header.splatKeys = keys.recordFor(gathered.lens);
  motes.header.clouds = static_cast<std::uint32_t>(store.order().size());
  motes.sortsSplats = sortedAxis_ != axis_ || sortedRevision_ != store.revision();
  sortedAxis_ = axis_;
  sortedRevision_ = store.revision();

  for (const std::uint32_t index : store.order()) {
    const Cloud& cloud = store.all()[index];
    MoteGroup& group = motes.groups.emplace_back(
        MoteGroup{.first = motes.header.mergedSplats,
                  .count = static_cast<std::uint32_t>(store.setOf(cloud).records.size())});
    motes.header.mergedSplats += group.count;
    if (group.count == 0) continue;
    keys.weigh(group, cloud.worldFromRecords, cloud.centers.within(cloud.bulk).middle());
    const std::uint8_t needs = describeLook(cloud, scene, group, motes.details);
    const std::optional<Extent> extent = extentOf(cloud);
    if (!extent) continue;
    SeenGroup& seen = see(cloud.worldFromRecords, cloud.centers, *extent, gathered, motes);
    seen.layer = cloud.settings.layer;
    seen.needs = needs;
    motes.splats += group.count;
    if (gathered.nearest > gathered.farthest) widenDepths(cloud.bulk, *extent, gathered);
  }
}

}  // namespace relief::render
