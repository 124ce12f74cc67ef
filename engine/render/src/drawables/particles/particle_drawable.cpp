// Emitters. The PointDrawable sorts and draws their particles, unless those are meshes.
#include <fmt/format.h>

#include "drawables/drawable_list.hpp"
#include "drawables/meshes/mesh_records.hpp"
#include "drawables/particles/particle_appearance.hpp"
#include "drawables/particles/particle_collision.hpp"
#include "drawables/particles/particle_layouts.hpp"
#include "drawables/points/key_scale.hpp"
#include "drawables/points/point_drawable.hpp"
#include "scene/scene_data.hpp"
#include "scenery/patch_builder.hpp"

namespace relief::render {
namespace {

constexpr Shader kMeshParticleShader{"drawables/particles/mesh_particle", Shader::Kind::Surface,
                                     kMeshOptions};
constexpr Shader kMeshParticleCasterShader{"drawables/particles/mesh_particle_caster", Shader::Kind::Plain,
                                           kMeshOptions};
constexpr Shader kParticleCasterShader{"drawables/particles/particle_caster", Shader::Kind::Plain};
constexpr double kParticleKeysPerUnit = 1 << 14;
// Only so many units round an emitter of meshes count for the depth buffer's range.
constexpr double kDeepestMeshParticles = 256;

glm::dmat4x3 worldFromParticles(const EmitterState& state) {
  glm::dmat4x3 matrix(glm::mat3_cast(glm::dquat(state.turn())));
  matrix[3] = state.origin();
  return matrix;
}

// A particle that the renderer has not seen is stepped from its birth. Past this much, a frame would take
// minutes.
void checkCatchUp(std::span<const ParticleJob> jobs, Uploader& uploader) {
  constexpr double kMostSteps = 0x1p33;
  constexpr double kCostOfEddies = 4;
  double cost = 0;
  for (const ParticleJob& job : jobs) {
    double steps = static_cast<double>(job.kept) * job.behind;
    for (const BirthRecord& birth : job.births)
      steps += static_cast<double>(birth.count) * ((job.state->now() - birth.startMoment) >> kMomentShift);
    cost += steps * (job.state->settings().turbulence > 0 ? kCostOfEddies : 1);
  }
  if (cost <= kMostSteps) return;
  uploader.failWith(Error(
      ErrorCode::Unsupported, "", "",
      fmt::format(
          "its particles would take {:.2g} steps to reach this moment, and the limit is {:.2g}; lower an "
          R"(emitter's "rate", "life" or "warmup")",
          cost, kMostSteps)));
}

class ParticleDrawable final : public Drawable {
 public:
  explicit ParticleDrawable(const Setup& setup)
      : Drawable(setup),
        store_(scene_.emitters),
        points_(setup.others.get<PointDrawable>()),
        plan_(points_.plan()),
        obstacles_(setup.obstacles) {}

  static void declare(Glsl& glsl) { addParticleLayouts(glsl); }

  [[nodiscard]] bool needsItemDetails() const override { return !store_.order().empty(); }

  [[nodiscard]] bool needsObstacles() const override {
    return std::ranges::any_of(store_.order(), [this](std::uint32_t index) {
      return store_.all()[index].settings().collide != Collide::None;
    });
  }

  void cull(VisibleSet& visible) override {
    viewOrigin_ = visible.view.origin;
    const Bounds sorted = findInView(visible.view);
    const std::size_t inView = seen_.size();
    addUnseenCasters(visible.view);
    plan_.particlesChanged = residency_.plan(store_, seen_, plan_.jobs);
    plan_.header.emitters = static_cast<std::uint32_t>(plan_.jobs.size());
    plan_.header.leadMoments = static_cast<std::uint32_t>(std::lround(store_.lead() * kMomentsPerStep));
    const KeyScale keys(points_.axis(), sorted, kParticleKeysPerUnit);
    plan_.header.particleKeys = keys.recordFor(visible.view);
    opaqueMeshes_.clear();
    alive_ = 0;
    for (ParticleJob& job : plan_.jobs) {
      if (job.state->settings().collide != Collide::None) job.obstacles = obstacles_;
      plan_.groups.push_back({.first = job.first, .count = job.state->logged()});
      if (plan_.groups.size() <= inView) {
        addGroup(*job.state, keys, visible);
      } else if (plan_.groups.size() <= seen_.size()) {
        points_.place(worldFromParticles(*job.state), visible.view);
        describeAppearance(*job.state, scene_.atlas, plan_.groups.back(), plan_.details);
      }
    }
  }

  // An item is an emitter of meshes that blend, and its index is its group.
  void addBatches(const SortedItems& /*sorted*/, DrawPass pass, ItemRun run,
                  std::vector<DrawBatch>& batches) override {
    const auto add = [&](std::uint32_t group) {
      batches.push_back(batchOf(plan_.jobs[group].state->settings(), group, plan_.groups[group].count));
    };
    if (pass == DrawPass::Opaque) std::ranges::for_each(opaqueMeshes_, add);
    for (const DrawItem& item : run.items) add(item.index);
  }

  // Particles that cast no shadow count only where they are born. Wherever they go, the maps have all that
  // can shade them, but for what moves once they have fallen below the whole scene.
  void measureSubmitted(CasterSurvey& survey) override {
    for (const std::uint32_t index : store_.order()) {
      const Emitter& emitter = store_.all()[index].settings();
      if (emitter.receivesShadows)
        survey.addSubmitted(
            ParticleReach::of(emitter, emitter.position, glm::normalize(emitter.rotation), 0).places, false);
      if (!casts(emitter)) continue;
      // Their bounds err on the wide side, and under the scene they shade nothing.
      Bounds bounds = casterBoundsOf(store_.all()[index]);
      bounds.low.z = std::max(bounds.low.z, std::min(survey.bounds().low.z, bounds.high.z));
      survey.addSubmitted(bounds, true);
    }
  }

  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) override {
    if (query.scenery != nullptr && query.scenery->isForParticles()) addObstacles(query);
    for (std::uint32_t group = 0; query.submitted && group < seen_.size(); ++group) {
      const EmitterState& state = *plan_.jobs[group].state;
      if (!casts(state.settings()) || state.logged() == 0 || !query.wants(casterBoundsOf(state))) continue;
      DrawBatch& batch = batches.emplace_back(casterOf(state.settings(), group, state.logged()));
      glm::dmat4 relative(1);
      relative[3] = {viewOrigin_ - query.origin, 1};
      batch.clipFromRecords = glm::dmat4(query.clipFromRecords) * relative;
      batch.origin = viewOrigin_;
    }
  }

  void upload(GpuStep step, Uploader& uploader) override {
    if (step == GpuStep::Upload && plan_.particlesChanged) checkCatchUp(plan_.jobs, uploader);
  }

  [[nodiscard]] Pick pick(std::uint32_t group) const override {
    return {store_.all().idOf<EmitterId>(plan_.jobs.at(group).emitter)};
  }

  void listVariants(VariantSet& variants) override {
    PointGroup group{};
    std::vector<glm::uvec4> details;
    for (const std::uint32_t index : store_.order()) {
      const EmitterState& state = store_.all()[index];
      const Emitter& emitter = state.settings();
      if (casts(emitter)) variants.casters.push_back(casterOf(emitter, 0, 1));
      if (emitter.mesh) {
        (meshesBlend(emitter) ? variants.translucent : variants.opaque).push_back(batchOf(emitter, 0, 1));
      } else if (scene_.effectTraits[emitter.effect].doesAnything()) {
        points_.listEffect(describeAppearance(state, scene_.atlas, group, details), emitter.effect, variants);
      } else {
        const std::uint8_t needs = describeAppearance(state, scene_.atlas, group, details);
        points_.listGroup(needs, isLarge(emitter), variants);
        if (needs == PointNeeds::kParticles && mayBeDots(emitter, variants.limits))
          points_.listDots(variants);
      }
    }
  }

  // The pieces of a capture see the same emitters, so these do not add up.
  void count(FrameStats& stats) const override { stats.particles = std::max(stats.particles, alive_); }

 private:
  [[nodiscard]] Bounds drawnBoundsOf(const EmitterState& state) const {
    double meshRadius = 0;
    if (const std::optional<ParticleMesh>& mesh = state.settings().mesh) {
      const Bounds& box = scene_.library.mesh(mesh->mesh).bounds;
      if (box.empty()) return {};
      meshRadius = glm::length(glm::max(-box.low, box.high));
    }
    return state.bounds().grown(state.drawnRadius(meshRadius) +
                                scene_.effectTraits[state.settings().effect].reach);
  }

  [[nodiscard]] static bool isLarge(const Emitter& emitter) {
    return (emitter.rate * emitter.life.high) + static_cast<float>(emitter.burst) >= kManyPoints;
  }

  // A dot has one depth, and relies on the clear gutter round unfiltered art to end it.
  [[nodiscard]] bool mayBeDots(const Emitter& emitter, const PlanLimits& limits) const {
    return limits.hasDots && isLarge(emitter) && emitter.facing != Facing::Ground &&
           emitter.sampling == Sampling::Nearest && scene_.settings.samples <= 1 &&
           !scene_.effectTraits[emitter.effect].doesAnything();
  }

  [[nodiscard]] bool areDots(const EmitterState& state, const Extent& extent,
                             const ViewConstants& view) const {
    constexpr double kWidestDotPixels = 4;
    const std::optional<ParticleSplash>& splash = state.settings().splash;
    const double units = std::max<double>(state.longestSide(), splash ? splash->size : 0);
    return mayBeDots(state.settings(), view.limits) && !view.mirrorHeight &&
           units * view.pixelsPerUnit <= kWidestDotPixels * (view.perspective ? extent.nearest : 1);
  }

  [[nodiscard]] static bool casts(const Emitter& emitter) {
    return emitter.castsShadows && emitter.blend != Blend::Add;
  }

  [[nodiscard]] Bounds casterBoundsOf(const EmitterState& state) const {
    const glm::dvec3 position = state.settings().position;
    return drawnBoundsOf(state).within(Bounds{position, position}.grown(kDeepestMeshParticles));
  }

  // An emitter out of view can shade what is in it, and the shadows may be drawn after a mirror's plan.
  void addUnseenCasters(const ViewConstants& view) {
    constexpr double kFarthestCaster = 256;
    for (const std::uint32_t index : store_.order()) {
      const EmitterState& state = store_.all()[index];
      if (casts(state.settings()) && state.logged() > 0 && std::ranges::count(seen_, index) == 0 &&
          casterBoundsOf(state).distanceTo(view.center) < kFarthestCaster)
        seen_.push_back(index);
    }
  }

  void addObstacles(const CasterQuery& query) const {
    for (const sim::Obb& box : scene_.obstacles) {
      const glm::dmat3 edges(box.axes[0] * (2 * box.halfExtents.x), box.axes[1] * (2 * box.halfExtents.y),
                             box.axes[2] * (2 * box.halfExtents.z));
      const glm::dvec3 reach = (glm::abs(edges[0]) + glm::abs(edges[1]) + glm::abs(edges[2])) / 2.0;
      const Bounds bounds{glm::dvec3(box.center) - reach, glm::dvec3(box.center) + reach};
      if (bounds.touches(query.around) && query.scenery->begin(bounds, kWhite, 0))
        query.scenery->addBox(glm::dvec3(box.center) - edges * glm::dvec3(0.5), edges,
                              PatchFace::kSolid | PatchFace::kOfBrush, false, {});
    }
  }

  [[nodiscard]] DrawBatch casterOf(const Emitter& emitter, std::uint32_t group, std::uint32_t count) const {
    const EffectId effect = scene_.effectTraits.ifShapesShadow(emitter.effect);
    if (!emitter.mesh) {
      return {.shader = &kParticleCasterShader,
              .tables = &points_.tables(),
              .form = DrawBatch::Form::QuadRun,
              .count = count,
              .arguments = {group, count, 0},
              .effect = effect};
    }
    DrawBatch batch = batchOf(emitter, group, count);
    batch.shader = &kMeshParticleCasterShader;
    batch.options = kFadesOption;
    batch.discards = true;
    return batch;
  }

  [[nodiscard]] bool meshesBlend(const Emitter& emitter) const {
    return emitter.blend == Blend::Add || emitter.color.a < 255 ||
           scene_.effectTraits[emitter.effect].readsBehind ||
           scene_.library.material(emitter.mesh->material).alpha == AlphaMode::Blend ||
           std::ranges::any_of(
               emitter.colorOverLife, [](const CurveKey<Color>& key) { return key.value.a < 255; });
  }

  [[nodiscard]] DrawBatch batchOf(const Emitter& emitter, std::uint32_t group, std::uint32_t count) const {
    const ParticleMesh& mesh = *emitter.mesh;
    return {.shader = &kMeshParticleShader,
            .tables = &points_.tables(),
            .form = DrawBatch::Form::Instances,
            .first = group,
            .count = count,
            .mesh = mesh.mesh,
            .material = mesh.material,
            .effect = scene_.effectTraits.ifActive(emitter.effect)};
  }

  // Lists the emitters in view, those of meshes last. It returns the bounds of the particles that are sorted.
  Bounds findInView(const ViewConstants& view) {
    Bounds sorted;
    seen_.clear();
    for (const bool meshes : {false, true}) {
      for (const std::uint32_t index : store_.order()) {
        const EmitterState& state = store_.all()[index];
        if (state.settings().mesh.has_value() != meshes || !extentInView(drawnBoundsOf(state), view) ||
            scene_.isMaskedOut(store_.all().idOf<EmitterId>(index), view.mask))
          continue;
        seen_.push_back(index);
        if (!meshes)
          sorted.add(state.bounds().within(Bounds{state.origin(), state.origin()}.grown(kFarthestSeen)));
      }
    }
    return sorted;
  }

  void addGroup(const EmitterState& state, const KeyScale& keys, VisibleSet& visible) {
    const Emitter& emitter = state.settings();
    const Bounds drawn = drawnBoundsOf(state);
    const Extent extent = *extentInView(drawn, visible.view);
    PointGroup& group = plan_.groups.back();
    SeenGroup& seen = points_.see(worldFromParticles(state), state.bounds(), extent, emitter.layer, visible);
    const std::uint8_t needs = describeAppearance(state, scene_.atlas, group, plan_.details);
    const std::uint32_t alive = state.countAlive();
    alive_ += alive;
    if (emitter.mesh || visible.nearest > visible.farthest)
      widenDepths(drawn.within(Bounds{emitter.position, emitter.position}.grown(kDeepestMeshParticles)),
                  extent, visible);
    if (emitter.mesh) {
      addMeshes(emitter, seen.group, extent.rect, visible);
      return;
    }
    seen.needs = needs | (areDots(state, extent, visible.view) ? 0 : PointNeeds::kQuads);
    group.effect = static_cast<std::uint32_t>(scene_.effectTraits.ifActive(emitter.effect));
    if (group.effect != 0) plan_.header.partsByEffect = 1;
    // What lies level comes before what stands on it, as a flat sprite does.
    if (emitter.facing == Facing::Ground) {
      group.cardWeights = {0, 0, 0, kBehindAll};
      seen.cards = {kBehindAll, kBehindAll};
    }
    keys.weigh(group, worldFromParticles(state), state.bounds().middle());
    plan_.header.sortedParticles += group.count;
    plan_.sortedAlive += alive;
  }

  // Meshes that blend are ordered as a whole, as a card at the emitter is.
  void addMeshes(const Emitter& emitter, std::uint32_t group, ScreenRect rect, VisibleSet& visible) {
    if (!meshesBlend(emitter)) {
      opaqueMeshes_.push_back(group);
      return;
    }
    const std::uint64_t plane =
        planeKey(emitter.layer, glm::dot(glm::dvec3(visible.cards.normal), glm::dvec3(emitter.position)));
    const bool level = visible.cards.isLevel;
    visible.add({.draw = {.index = group, .drawable = id(), .flags = DrawItem::kManyLayers},
                 .groundKey = level ? plane : planeKey(emitter.layer, emitter.position.z),
                 .height = std::numeric_limits<std::uint16_t>::max(),
                 .translucentParts = 1,
                 .traits = Item::kGlass | Item::kInexact});
    visible.place(plane | (level ? 0 : kUprightBit) | tieKey(0, TieClass::Particle), rect,
                  visible.cells.spanOf(rect));
  }

  const EmitterStore& store_;
  PointDrawable& points_;
  PointPlan& plan_;
  Scenery* obstacles_;
  glm::dvec3 viewOrigin_{0};
  ParticleResidency residency_;
  std::vector<std::uint32_t> seen_, opaqueMeshes_;
  std::size_t alive_ = 0;
};

}  // namespace

DrawableKind particleKind() { return DrawableKind::of<ParticleDrawable>("particles"); }

}  // namespace relief::render
