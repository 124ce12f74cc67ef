#include "drawables/points/point_drawable.hpp"

#include "drawables/drawable_list.hpp"
#include "scene/scene_data.hpp"
#include "shading/quad_run.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

// All but the last two follow the order of PointNeeds.
constexpr std::array kPointOptions{"ART",  "PARTICLES",   "SPLATS", "HARMONICS", "SOFT_PARTICLES",
                                   "DOTS", "SPLATS_ALONE"};
constexpr std::uint32_t kDotsOption = 1U << (kPointOptions.size() - 2), kSplatsAloneOption = 2 * kDotsOption;
// Splats need few of the varyings of art, so this many are worth a program of their own even on a GPU.
constexpr std::size_t kFewestSplatsAlone = 65536;
constexpr Shader kPointShader{.name = "drawables/points/point",
                              .kind = Shader::Kind::Surface,
                              .options = kPointOptions,
                              .fixesOptions = [](std::uint32_t options, int /*samples*/) {
                                return (options & kSplatsAloneOption) != 0;
                              }};

}  // namespace

DrawableKind pointKind() { return DrawableKind::of<PointDrawable>("points"); }

PointDrawable::PointDrawable(const Setup& setup)
    : Drawable(setup),
      quads_(setup.others.get<QuadDrawable>()),
      worker_(kMayCompute && setup.hasComputeShaders ? computeWorker() : cpuWorker()) {
  tables_[kGroupSlot] = &groupTable_;
  tables_[kRunSlot] = &runTable_;
}

void PointDrawable::declare(Glsl& glsl) {
  glsl.constant("kArtKind", PointKind::Art);
  glsl.constant("kParticleKind", PointKind::Particle);
  glsl.constant("kSplatKind", PointKind::Splat);
  glsl.constant("kAdditivePoints", PointGroup::kAdditive);
  glsl.constant("kFilteredPoints", PointGroup::kFiltered);
  glsl.constant("kParticleKeysRow", int{offsetof(PointHeader, particleKeys) / sizeof(glm::uvec4)});
  glsl.constant("kSplatKeysRow", int{offsetof(PointHeader, splatKeys) / sizeof(glm::uvec4)});
  RELIEF_CONSTANT(glsl, kPointKindShift);
  RELIEF_RECORD(glsl, KeyRecord, RELIEF_FIELD(atOrigin), RELIEF_FIELD(dead), RELIEF_FIELD(unitsPerKey),
                RELIEF_FIELD(offset));
  RELIEF_RECORD(glsl, PointHeader, RELIEF_FIELD(emitters), RELIEF_FIELD(clouds), RELIEF_FIELD(gapsAt),
                RELIEF_FIELD(sortedParticles), RELIEF_FIELD(mergedSplats), RELIEF_FIELD(artQuads),
                RELIEF_FIELD(slots), RELIEF_FIELD(leadMoments), RELIEF_FIELD(right), RELIEF_FIELD(nearClip),
                RELIEF_FIELD(up), RELIEF_FIELD(bias), RELIEF_FIELD(boxesAt), RELIEF_FIELD(boxes),
                RELIEF_FIELD(partsByEffect));
  RELIEF_RECORD(glsl, PointGroup, RELIEF_FIELD(first), RELIEF_FIELD(detailsAt), RELIEF_FIELD(flags),
                RELIEF_FIELD(layerSlot), RELIEF_FIELD(rows), RELIEF_FIELD(keyWeights),
                RELIEF_FIELD(keyOffset), RELIEF_FIELD(firstGap), RELIEF_FIELD(gapCount), RELIEF_FIELD(color),
                RELIEF_FIELD(heightWeights), RELIEF_FIELD(cardWeights), RELIEF_FIELD(effect));
  RELIEF_RECORD(glsl, PointGap, RELIEF_FIELD(height), RELIEF_FIELD(card), RELIEF_FIELD(slot));
  RELIEF_RECORD(glsl, PointBox, RELIEF_FIELD(low), RELIEF_FIELD(gap), RELIEF_FIELD(high));
  RELIEF_BLOCK(glsl, QuadRun, RELIEF_FIELD(indices), RELIEF_FIELD(instances), RELIEF_FIELD(firstIndex),
               RELIEF_FIELD(baseVertex), RELIEF_FIELD(baseInstance), RELIEF_FIELD(first), RELIEF_FIELD(end),
               RELIEF_FIELD(unused), RELIEF_FIELD(dots));
}

std::optional<Extent> extentInView(const Bounds& box, const ViewConstants& view) {
  const Region seen = Region::seenBy(view);
  const Bounds near = box.within(Bounds{view.origin, view.origin}.grown(kFarthestSeen));
  if (near.empty() || !seen.touches(near)) return std::nullopt;
  const Volume volume(near.grown(1e-3), seen);
  return volume.empty() ? std::nullopt : std::optional(extentOfCorners(view, volume));
}

void widenDepths(const Bounds& box, const Extent& otherwise, VisibleSet& visible) {
  const Extent extent = extentInView(box, visible.view).value_or(otherwise);
  visible.widenDepths(extent.nearest, extent.farthest);
}

void PointDrawable::cull(VisibleSet& visible) {
  // A zoom changes the last digits of the axis.
  if (glm::distance(axis_, visible.view.frame.axis) > 2e-6f) axis_ = visible.view.frame.axis;
  // The shadows of particles read the atlas, in a frame that may draw none of them.
  tables_[kPieceSlot] = quads_.tables()[kPieceSlot];
  plan_.header = {};
  plan_.groups.clear();
  plan_.seen.clear();
  plan_.gaps.clear();
  plan_.boxes.clear();
  plan_.details.clear();
  plan_.splatPages.clear();
  plan_.runs.clear();
  plan_.artEntries.clear();
  plan_.sortedAlive = plan_.splats = 0;
  plan_.sortsSplats = false;
}

glm::dmat4x3 PointDrawable::place(const glm::dmat4x3& worldFromOwn, const ViewConstants& view) {
  glm::dmat4x3 relative = worldFromOwn;
  relative[3] -= view.origin;
  for (int i = 0; i < 3; ++i) plan_.groups.back().rows.at(i) = glm::transpose(relative)[i];
  return relative;
}

SeenGroup& PointDrawable::see(const glm::dmat4x3& worldFromOwn, const Bounds& centers, const Extent& extent,
                              int layer, VisibleSet& visible) {
  constexpr float kBlurPixels = 3;  // A splat is widened by so many.
  const ViewConstants& view = visible.view;
  const glm::dmat4x3 relative = place(worldFromOwn, view);
  const glm::dvec3 upwards(0, 0, view.perspective || view.frame.axis.z <= 0 ? 1 : -1);
  PointGroup& group = plan_.groups.back();
  group.heightWeights = upwards * relative;
  group.cardWeights = glm::dvec3(visible.cards.normal) * relative;
  const ScreenRect rect{extent.rect.low - kBlurPixels, extent.rect.high + kBlurPixels};
  visible.layers.push_back(layer);
  visible.needsDepth.push_back(rect);
  const double radius = 0.5 * (extent.farthest - extent.nearest) - centers.reachAlong(view.frame.axis);
  visible.pointFeet.emplace_back(rect, centers.low.z - std::max(radius, 0.0));
  if (group.count <= kMostPeeledPoints) visible.points.emplace_back(layer, rect);
  return plan_.seen.emplace_back(
      SeenGroup{.group = static_cast<std::uint32_t>(plan_.groups.size() - 1),
                .layer = layer,
                .rect = rect,
                .heights = intervalOf(centers.moved(-view.origin), upwards),
                .cards = intervalOf(centers.moved(-view.origin), visible.cards.normal),
                .centers = centers.moved(-view.origin)});
}

void PointDrawable::arrange(SortedItems& sorted) {
  if (!plan_.seen.empty()) gaps_.find(sorted, id(), plan_);
}

// Each item is a gap, and its batch only holds its place until finish().
void PointDrawable::addBatches(const SortedItems& /*sorted*/, DrawPass /*pass*/, ItemRun run,
                               std::vector<DrawBatch>& batches) {
  for (const DrawItem& gap : run.items) batches.push_back({.shader = &kPointShader, .first = gap.index});
}

// Makes runs of the gaps. A run takes in the plain art between its gaps.
void PointDrawable::joinRuns(std::vector<DrawBatch>& batches) {
  const bool mixes =
      plan_.header.partsByEffect == 0 &&
      (plan_.entries() < kManyPoints ||
       std::ranges::count_if(plan_.gaps, [](const PointGap& gap) { return gap.needs != 0; }) > kFewGaps);
  joined_.clear();
  bool isOpen = false;
  for (const DrawBatch& batch : batches) {
    if (batch.shader != &kPointShader) {
      isOpen = isOpen && batch.shader == &kQuadShader && batch.effect == EffectId::None;
      joined_.push_back(batch);
      continue;
    }
    PointGap& gap = plan_.gaps[batch.first];
    gap.slot = plan_.header.slots++;
    if (!std::exchange(isOpen, mixes)) {
      joined_.push_back({.shader = &kPointShader, .first = static_cast<std::uint32_t>(plan_.runs.size())});
      plan_.runs.push_back({gap.slot, gap.slot, mixes ? PointNeeds::kArt : std::uint8_t{0}});
    } else if (const DrawBatch& art = joined_.back(); art.shader == &kQuadShader) {
      for (std::uint32_t quad = art.first; quad < art.first + art.count; ++quad)
        plan_.artEntries.emplace_back(pointRef(PointKind::Art, quad), gap.slot);
      joined_.pop_back();
    }
    ++plan_.runs.back().endSlot;
    plan_.runs.back().needs |= gap.needs;
  }
  batches = joined_;
}

// Emitters out of view count too, so that a pan needs no other program.
bool PointDrawable::filtersParticles() const {
  return std::ranges::any_of(scene_.emitters.order(), [&](std::uint32_t index) {
    return scene_.emitters.all()[index].settings().sampling == Sampling::Filtered;
  });
}

DrawBatch PointDrawable::batchOf(std::uint8_t needs) {
  std::ranges::copy(std::span(quads_.tables()).first(kVertexTableSlots), tables_.begin());
  DrawBatch batch = quads_.batchOf(0, 1);
  batch.shader = &kPointShader;
  batch.tables = &tables_;
  batch.options = needs & ~PointNeeds::kLit;
  if ((batch.options & ~PointNeeds::kHarmonics) == PointNeeds::kSplats &&
      scene_.clouds.splats() >= kFewestSplatsAlone)
    batch.options |= kSplatsAloneOption;
  batch.readsAtlasMaps = (needs & (PointNeeds::kArt | PointNeeds::kParticles)) != 0;
  batch.filtersArt = ((needs & PointNeeds::kArt) != 0 && batch.filtersArt) ||
                     ((needs & PointNeeds::kParticles) != 0 && filtersParticles());
  batch.takesLight = (needs & (PointNeeds::kArt | PointNeeds::kLit)) != 0;
  batch.readsDepth = (needs & PointNeeds::kSoft) != 0;
  return batch;
}

DrawBatch PointDrawable::batchOfDots() {
  DrawBatch batch = batchOf(PointNeeds::kParticles);
  batch.options |= kDotsOption;
  batch.filtersArt = false;
  batch.isDots = true;
  return batch;
}

// Returns those needs, or a listed mixture that has them all and so draws the same.
std::uint8_t PointDrawable::listedFor(std::uint8_t needs) const {
  const auto found =
      std::ranges::find_if(listedNeeds_, [&](std::uint8_t listed) { return (needs & ~listed) == 0; });
  return found != listedNeeds_.end() && std::ranges::count(listedNeeds_, needs) == 0 ? *found : needs;
}

void PointDrawable::finish(const SortedItems& sorted, DrawList& list) {
  if (plan_.groups.empty()) return;
  joinRuns(list.translucent);
  writeTable(sorted);
  const std::uint32_t quads = plan_.header.artQuads + plan_.sortedAlive + plan_.splats;
  for (DrawBatch& batch : list.translucent) {
    if (batch.shader != &kPointShader) continue;
    const std::uint32_t run = batch.first;
    const std::uint8_t needs = plan_.runs[run].needs;
    batch = needs == PointNeeds::kParticles ? batchOfDots() : batchOf(listedFor(needs & ~PointNeeds::kQuads));
    batch.form = DrawBatch::Form::Indirect;
    batch.runs = &runTable_;
    batch.knownRuns = worker_->knownRuns();
    batch.first = run;
    batch.count = run == 0 ? quads : 0;
    batch.isLarge = quads >= DrawBatch::kFewestInLarge;
    batch.readsDepth = (needs & PointNeeds::kSoft) != 0;
  }
  if (plan_.header.partsByEffect != 0) partByEffect(list.translucent);
}

// A run is then one gap. Its points with no effect come first, and then those of each effect in turn.
void PointDrawable::partByEffect(std::vector<DrawBatch>& batches) {
  joined_.clear();
  for (DrawBatch& batch : batches) {
    const std::size_t first = joined_.size();
    if (batch.shader != &kPointShader) {
      joined_.push_back(batch);
      continue;
    }
    for (const SeenGroup& seen : plan_.seen) {
      const PointGroup& group = plan_.groups[seen.group];
      const auto isInRun = [&](const PointGap& gap) {
        return gap.needs != 0 && gap.slot == plan_.runs[batch.first].firstSlot;
      };
      batch.effect = static_cast<EffectId>(group.effect);
      batch.arguments.x = group.effect;
      if (std::ranges::any_of(std::span(plan_.gaps).subspan(group.firstGap, group.gapCount), isInRun) &&
          std::ranges::count(std::span(joined_).subspan(first), batch.effect, &DrawBatch::effect) == 0)
        joined_.insert(
            group.effect == 0 ? joined_.begin() + static_cast<std::ptrdiff_t>(first) : joined_.end(), batch);
    }
  }
  batches = joined_;
}

// The table has the header, the groups, their details, the gaps and the boxes.
void PointDrawable::writeTable(const SortedItems& sorted) {
  constexpr float kNearestToEye = 0.01f;
  constexpr float kNoClip = -1e30f;
  const ArtFrame& frame = sorted.view.frame;
  PointHeader& header = plan_.header;
  header.right = frame.right - frame.axis * glm::dot(frame.right, frame.axis);
  header.up = frame.up - frame.axis * glm::dot(frame.up, frame.axis);
  header.nearClip = sorted.view.nearClip.value_or(sorted.view.perspective ? kNearestToEye : kNoClip);
  header.bias = static_cast<float>(sorted.highestBias + 1);

  const auto detailsAt = static_cast<std::uint32_t>(
      (sizeof(PointHeader) + std::span(plan_.groups).size_bytes()) / sizeof(glm::uvec4));
  for (PointGroup& group : plan_.groups) group.detailsAt += detailsAt;
  header.gapsAt = detailsAt + static_cast<std::uint32_t>(plan_.details.size());
  header.boxesAt = header.gapsAt + static_cast<std::uint32_t>(plan_.gaps.size());
  header.boxes = static_cast<std::uint32_t>(plan_.boxes.size());
  header.artQuads = static_cast<std::uint32_t>(plan_.artEntries.size());
  rows_.clear();
  appendRows(rows_, header);
  appendRows(rows_, plan_.groups);
  appendRows(rows_, plan_.details);
  appendRows(rows_, plan_.gaps);
  appendRows(rows_, plan_.boxes);
}

void PointDrawable::upload(GpuStep step, Uploader& uploader) {
  if (plan_.groups.empty()) return;
  if (step == GpuStep::Upload) uploader.replace(groupTable_, rows_);
  if (step == GpuStep::Simulate && plan_.particlesChanged && !uploader.hasFailed())
    worker_->step(plan_, tables_, uploader);
  if (step == GpuStep::Sort && !uploader.hasFailed()) worker_->sort(plan_, scene_.clouds, tables_, uploader);
}

void PointDrawable::listVariants(VariantSet& variants) {
  listedNeeds_.clear();
  allNeeds_ = PointNeeds::kArt;
  if (!scene_.emitters.order().empty() || !scene_.clouds.order().empty())
    worker_->listVariants(variants.compute);
}

void PointDrawable::listGroup(std::uint8_t needs, bool isLarge, VariantSet& variants) {
  allNeeds_ |= needs;
  if (!isLarge) return;
  listedNeeds_.push_back(needs);
  variants.translucent.push_back(batchOf(needs));
}

void PointDrawable::listDots(VariantSet& variants) { variants.translucent.push_back(batchOfDots()); }

void PointDrawable::listEffect(std::uint8_t needs, EffectId effect, VariantSet& variants) {
  variants.translucent.push_back(batchOf(needs));
  variants.translucent.back().effect = effect;
}

void PointDrawable::listMixture(VariantSet& variants) {
  if (allNeeds_ != PointNeeds::kArt) listGroup(allNeeds_, true, variants);
}

}  // namespace relief::render
