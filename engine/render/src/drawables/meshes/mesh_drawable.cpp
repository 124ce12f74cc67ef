// Brushes and mesh instances, kept and submitted.
#include <set>

#include "drawables/drawable_list.hpp"
#include "drawables/meshes/mesh_culling.hpp"
#include "drawables/meshes/mesh_scenery.hpp"
#include "drawables/meshes/sunlit_faces.hpp"
#include "scene/scene_data.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

constexpr Shader kMeshShader{"drawables/meshes/mesh", Shader::Kind::Surface, kMeshOptions, true};
constexpr Shader kMeshCasterShader{"drawables/meshes/mesh_caster", Shader::Kind::Plain, kMeshOptions};

// A light on a brush's face would see that face edge-on, and shine through. So the face gives way by a hair,
// unless it lies against another brush, where that would open a slit.
Bounds clearOf(glm::dvec3 light, const MeshObject& object) {
  Bounds box = object.bounds;
  if (box.distanceTo(light) >= kHair) return box;
  for (int axis = 0; axis < 3; ++axis) {
    if (box.size()[axis] < 4 * kHair) continue;
    const auto isOpen = [&](bool high) { return (object.buried & faceBit(axis, high)) == 0; };
    if (light[axis] < box.low[axis] + kHair && isOpen(false)) box.low[axis] = light[axis] + kHair;
    if (light[axis] > box.high[axis] - kHair && isOpen(true)) box.high[axis] = light[axis] - kHair;
  }
  return box;
}

class MeshDrawable final : public Drawable {
 public:
  explicit MeshDrawable(const Setup& setup)
      : Drawable(setup), store_(scene_.meshes), effects_(scene_.effectTraits) {
    drawn_.tables[kSkinSlot] = casters_.tables[kSkinSlot] = &skinTable_;
  }

  static void declare(Glsl& glsl) {
    glsl.constant("kInside", MeshRecord::kInside);
    glsl.constant("kTiltsSide", MeshRecord::kTiltsSide);
    glsl.constant("kIsGround", MeshRecord::kIsGround);
    glsl.constant("kWholeHeight", MeshRecord::kWholeHeight);
    glsl.constant("kMaskBitsPerWord", GroundMask::kBitsPerWord);
    glsl.constant("kSidesShift", MeshRecord::kSidesShift);
    glsl.constant("kSkinSetsShift", Skin::kSetsShift);
    glsl.constant("kFacetedSkin", Skin::kFaceted);
    RELIEF_RECORD(glsl, MeshRecord, RELIEF_FIELD(rows), RELIEF_FIELD(color), RELIEF_FIELD(flags),
                  RELIEF_FIELD(layerSlot), RELIEF_FIELD(biases));
  }

  void cull(VisibleSet& visible) override {
    drawn_.clear();
    recorded_.clear();
    firstItem_ = static_cast<std::uint32_t>(visible.items.size());
    seen_ = culler_.cull(scene_, id(), visible);
  }

  void addBatches(const SortedItems& sorted, DrawPass pass, ItemRun run,
                  std::vector<DrawBatch>& batches) override {
    drawn_.beginRun();
    if (pass != DrawPass::Opaque) {
      for (const DrawItem& item : run.items) {
        // A brush repaints one face alone, since its sides may have sunk. Those of a mesh fail the depth
        // test.
        const SeenSides repainted(item.parts & 1U, (item.parts >> 1U) & 1U, (item.parts >> 2U) & 1U);
        const SeenSides sides = seen_[item.index].placement.sides;
        addRecords(item, {pass == DrawPass::Repaint ? sides * repainted : sides}, sorted, batches);
      }
      return;
    }
    isSplit_ = sunlit_.begin(seen_, scene_, sorted.view);
    drawn_.maskWordsPerRow = sunlit_.mask().wordsPerRow();
    if (sorted.view.limits.footprints != nullptr) drawn_.tables[kGroundMaskSlot] = &maskTable_;
    // Within a batch they go by their far ends, so that a floor comes after what stands on it.
    order_.clear();
    for (const DrawItem& item : run.items)
      order_.push_back({risingBits(seen_[item.index].farthest) >> 10U, order_.size()});
    radixSort(order_, scratch_);
    for (SortEntry& entry : order_)
      entry.key = MeshStyle::of(*seen_[run.items[entry.value].index].object, effects_).key();
    radixSort(order_, scratch_);
    for (std::vector<SplitBrush>& list : split_) list.clear();
    for (const SortEntry& entry : order_) {
      const DrawItem& item = run.items[entry.value];
      if (!isSplit_ || !SunlitFaces::canSplit(*seen_[item.index].object, scene_)) {
        addRecords(item, {seen_[item.index].placement.sides}, sorted, batches);
        continue;
      }
      for (std::size_t i = 0; const BrushPart& part : sunlit_.split(seen_[item.index])) {
        if (part.sides != SeenSides(0)) split_.at(i).emplace_back(item, part);
        ++i;
      }
    }
    for (const std::vector<SplitBrush>& list : split_) {
      for (const auto& [item, part] : list) addRecords(item, part, sorted, batches);
    }
  }

  void nameItems(const SortedItems& /*sorted*/, std::vector<NamedItem>& named) const override {
    for (std::uint32_t i = 0; i < seen_.size(); ++i)
      named.push_back({store_.thingOf(*seen_[i].object), firstItem_ + i});
  }

  bool followEdits(CasterSurvey& survey) override {
    return survey.follow(store_.changes(), seenEdits_, store_.all().size(), [&](const MeshChange& change) {
      survey.lowerFloor(change.bounds.low.z);
      survey.addKept(change.bounds);
      if (change.casts) {
        survey.addChange(change.bounds);
      } else {
        survey.addQuietChange(change.bounds);
      }
    });
  }

  void measureKept(CasterSurvey& survey) override {
    const SlotMap<MeshObject>& objects = store_.all();
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
      if (!objects.isUsed(i) || objects[i].submitted) continue;
      survey.lowerFloor(objects[i].bounds.low.z);
      survey.addKept(objects[i].bounds);
    }
  }

  void measureSubmitted(CasterSurvey& survey) override {
    const SlotMap<MeshObject>& objects = store_.all();
    const std::pair revisions(scene_.hasEffects ? store_.changes().count() : 0, effects_.revision());
    if (std::exchange(shapedAt_, revisions) != revisions) {
      shaped_.clear();
      for (std::uint32_t i = 0; scene_.hasEffects && i < objects.size(); ++i) {
        if (objects.isUsed(i) && !objects[i].submitted && effects_[objects[i].effect].shapesShadow)
          shaped_.push_back(i);
      }
    }
    for (const std::span<const std::uint32_t> indices : {store_.submitted(), {shaped_}}) {
      for (const std::uint32_t i : indices)
        survey.addSubmitted(objects[i].bounds.grown(effects_[objects[i].effect].reach), objects[i].casts());
    }
  }

  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) override {
    if (query.kept) {
      store_.find(query.around.grown(query.margin), found_);
    } else {
      found_ = shaped_;
      found_.insert(found_.end(), store_.submitted().begin(), store_.submitted().end());
    }
    order_.clear();
    for (const std::uint32_t index : found_) {
      const MeshObject& object = store_.all()[index];
      if ((query.scenery != nullptr || object.casts()) &&
          query.takes(object.submitted, effects_.ifShapesShadow(object.effect)) && query.wants(object.bounds))
        order_.push_back({query.scenery != nullptr ? object.serial : casterStyleOf(object).key(), index});
    }
    radixSort(order_, scratch_);
    if (query.scenery != nullptr) {
      for (const SortEntry& entry : order_)
        addMeshScenery(store_.all()[indexOf(entry)], scene_.library, *query.scenery);
      return;
    }
    casters_.beginRun();
    for (const SortEntry& entry : order_) addCaster(store_.all()[indexOf(entry)], query, batches);
  }

  void upload(GpuStep step, Uploader& uploader) override {
    if (step == GpuStep::Upload) drawn_.send(uploader);
    if (step == GpuStep::Upload && isSplit_) uploader.replace(maskTable_, sunlit_.mask().words());
    const SkinStore& skins = scene_.figures.skins;
    if (step == GpuStep::Upload && std::exchange(sentSkins_, skins.revision()) != skins.revision()) {
      std::vector<glm::uvec4> rows;
      for (const auto& skin : skins.all()) appendRows(rows, skin->rows);
      uploader.replace(skinTable_, rows);
    }
    if (step != GpuStep::UploadCasters) return;
    casters_.send(uploader);
    casters_.clear();
  }

  [[nodiscard]] Pick pick(std::uint32_t index) const override {
    return {store_.thingOf(*recorded_.at(index))};
  }

  void listVariants(VariantSet& variants) override {
    std::set<std::tuple<std::uint64_t, bool, bool>> known;
    const SlotMap<MeshObject>& objects = store_.all();
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
      if (!objects.isUsed(i) || objects[i].finish.color.a == 0) continue;
      const MeshObject& object = objects[i];
      MeshStyle style = MeshStyle::of(object, effects_);
      if (!known.emplace(style.key(), object.blends, object.casts()).second) continue;
      (object.blends ? variants.translucent : variants.opaque).push_back(drawn_.batchOf(style));
      if (object.casts()) variants.casters.push_back(casters_.batchOf(casterStyleOf(object)));
      for (const SunLookup lookup : {SunLookup::None, SunLookup::Masked, SunLookup::TwoSlabs}) {
        style.lookup = lookup;
        if (SunlitFaces::canSplit(object, scene_)) variants.sunlit.push_back(drawn_.batchOf(style));
      }
    }
  }

  void count(FrameStats& stats) const override { stats.meshes += static_cast<int>(seen_.size()); }

 private:
  using SplitBrush = std::pair<DrawItem, BrushPart>;

  [[nodiscard]] const Material& materialOf(const MeshObject& object) const {
    return scene_.library.material(object.finish.material);
  }

  [[nodiscard]] MeshStyle casterStyleOf(const MeshObject& object) const {
    return MeshStyle::ofCaster(object, materialOf(object), effects_);
  }

  // A mesh is drawn whole, whatever the part.
  void addRecords(const DrawItem& item, const BrushPart& part, const SortedItems& sorted,
                  std::vector<DrawBatch>& batches) {
    const SeenObject& seen = seen_[item.index];
    const MeshObject& object = *seen.object;
    const Material& material = materialOf(object);
    const int offAxis = (2 * seen.leastBias) - ((item.flags & DrawItem::kHalfStepBack) != 0 ? 1 : 0);
    const auto add = [&](const MeshPlacement& placement) {
      MeshRecord record = recordOf(object, material, placement);
      record.layerSlot = item.layerSlot;
      record.biases = {item.bias[0], item.bias[1], item.bias[2], static_cast<std::int16_t>(offAxis)};
      if (!placement.inside) sinkSides(item, seen, sorted, record);
      MeshStyle style = MeshStyle::of(object, effects_);
      style.lookup = part.lookup;
      if (part.lookup >= SunLookup::Masked) {
        record.flags |= part.isGround ? MeshRecord::kIsGround : 0;
        record.biases[3] = static_cast<std::int16_t>((part.shadedShare * MeshRecord::kWholeHeight) + 2);
      }
      drawn_.append(record, style, store_.jointsOf(object), batches);
      recorded_.push_back(&object);
    };
    if (material.doubleSided && !object.mesh) {
      // From between two faces, both are seen from behind.
      const auto& [origin, box, sides, inside] = seen.placement;
      const SeenSides between = sorted.view.perspective ? 1 - glm::abs(sides) : SeenSides(0);
      add({origin, box, sides + between, true});
      if (between != SeenSides(0)) add({origin, box, -between, true});
    }
    add({seen.placement.origin, seen.placement.box, part.sides});
  }

  void addCaster(const MeshObject& object, const CasterQuery& query, std::vector<DrawBatch>& batches) {
    const Material& material = materialOf(object);
    const Bounds box = query.sunDirection ? object.bounds : clearOf(query.origin, object);
    const auto add = [&](SeenSides faces) {
      casters_.append(recordOf(object, material, {query.origin, box, faces}), casterStyleOf(object),
                      store_.jointsOf(object), batches);
    };
    const bool holdsLight = !query.sunDirection && box.distanceTo(query.origin) == 0;
    const bool mayHaveHoles =
        material.alpha == AlphaMode::Cutout || (effects_[object.effect].shapesShadow && !holdsLight);
    if (object.mesh || !mayHaveHoles) {
      add(query.sunDirection ? sidesSeenAlong(*query.sunDirection) : sidesSeenFrom(box, query.origin));
    } else {
      add(SeenSides(1));  // Light that comes in by one hole must find another.
      add(SeenSides(-1));
    }
  }

  const MeshStore& store_;
  const EffectTraitTable& effects_;
  MeshCuller culler_;
  std::span<const SeenObject> seen_;
  std::uint32_t firstItem_ = 0;
  MeshList drawn_{kMeshShader}, casters_{kMeshCasterShader};
  std::vector<const MeshObject*> recorded_;  // There is one for each drawn record.
  SunlitFaces sunlit_;
  bool isSplit_ = false;  // The view's brushes are drawn in the parts that `sunlit_` gives.
  std::array<std::vector<SplitBrush>, 3> split_;  // There is a list for each kind of lookup.
  std::vector<std::uint32_t> found_;
  std::vector<SortEntry> order_, scratch_;
  // These kept objects have an effect that shapes their shadow. The list is of those revisions.
  std::vector<std::uint32_t> shaped_;
  std::pair<std::uint64_t, std::uint64_t> shapedAt_;
  std::uint64_t seenEdits_ = 0, sentSkins_ = 0;
  Table skinTable_{4}, maskTable_{1, TableUse::Shared};
};

}  // namespace

DrawableKind meshKind() { return DrawableKind::of<MeshDrawable>("meshes"); }

}  // namespace relief::render
