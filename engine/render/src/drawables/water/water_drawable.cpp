// Water. Each body is ordered as a brush of glass is, and drawn by a shader that reads what is behind it and
// its mirror.
#include "drawables/drawable_list.hpp"
#include "drawables/meshes/mesh_culling.hpp"
#include "drawables/water/water_outline.hpp"
#include "order/color_layers.hpp"
#include "scene/colors.hpp"
#include "scene/scene_data.hpp"
#include "scenery/patch_builder.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

constexpr std::array kWaterOptions{kMeshOptions[0], kMeshOptions[1], kMeshOptions[2], "IMMERSION"};
constexpr std::uint32_t kImmersionOption = 1U << (kWaterOptions.size() - 1);
constexpr Shader kWaterShader{"drawables/water/water", Shader::Kind::Surface, kWaterOptions};
constexpr std::size_t kWaterSlot = 8, kOutlineSlot = 9;

constexpr float kWavePeriod = 256;  // The patterns on the surface repeat after so many units.
constexpr float kRippleRadius = 2;
// A view that looks down by less than this sine is side-on.
constexpr float kSideOn = 0.1f;
constexpr double kEndlessDepth = 1e4;

// Its ripples follow it, each as its place, the share of its life that is past, and its strength. Places
// count from the view origin.
struct WaterRecord {
  glm::vec3 color;
  float reflect;  // This is below 0 to follow Fresnel's law.
  float height, waves, clarity, foam;
  float rain, wet;
  glm::vec2 patternShift;
  glm::vec4 mirrorRect{0};
  float mirrorLayer = -1;
  std::uint32_t ripples = 0;
  glm::vec2 outlineSize{0};
  glm::vec4 outlineX{0}, outlineY{0};
  std::uint32_t outlineAt = 0;  // This counts bytes.
  float outlineHeight = 0;
  glm::vec2 unused{0};
};

MeshObject objectOf(const Water& water, const ViewConstants& view) {
  const double depth = water.depth.value_or(
      std::abs(view.frame.axis.z) < kSideOn && !view.perspective && water.wet == 0 ? kEndlessDepth : 0);
  return {.bounds = {{water.min, water.height - depth}, {water.max, water.height}},
          .finish = {.layer = water.layer, .drawOrder = water.drawOrder},
          .blends = true};
}

// This follows foamFromThings() in water.frag. A perspective view may look straight down in some part.
double foamHeightOf(const Water& water, const ViewConstants& view) {
  const double slant = view.perspective ? 0 : std::min(2 * glm::length(glm::dvec2(view.frame.axis)), 1.0);
  return water.waves > 0 ? 5 * water.foam / std::max(slant, 1e-6) : 0;
}

class WaterDrawable final : public Drawable {
 public:
  explicit WaterDrawable(const Setup& setup) : Drawable(setup), store_(scene_.waters) {
    bodies_.tables[kWaterSlot] = &recordTable_;
    bodies_.tables[kOutlineSlot] = &outlineTable_;
  }

  static void declare(Glsl& glsl) {
    RELIEF_CONSTANT(glsl, kWavePeriod);
    RELIEF_CONSTANT(glsl, kRippleRadius);
    glsl.constant("kShoreByte", WaterOutline::kShoreByte);
    glsl.constant("kShoreStepsPerUnit", WaterOutline::kShoreStepsPerUnit);
    RELIEF_RECORD(glsl, WaterRecord, RELIEF_FIELD(color), RELIEF_FIELD(reflect), RELIEF_FIELD(height),
                  RELIEF_FIELD(waves), RELIEF_FIELD(clarity), RELIEF_FIELD(foam), RELIEF_FIELD(rain),
                  RELIEF_FIELD(wet), RELIEF_FIELD(patternShift), RELIEF_FIELD(mirrorRect),
                  RELIEF_FIELD(mirrorLayer), RELIEF_FIELD(ripples), RELIEF_FIELD(outlineSize),
                  RELIEF_FIELD(outlineX), RELIEF_FIELD(outlineY), RELIEF_FIELD(outlineAt),
                  RELIEF_FIELD(outlineHeight));
  }

  // Bodies at one height share a mirror, and the largest on the screen come first.
  void askForMirrors(const ViewConstants& view, std::vector<Mirror>& mirrors) override {
    planes_.clear();
    store_.forEach([&](std::uint32_t index, const Water& water) {
      const bool isSeenFromAbove =
          view.perspective ? view.origin.z > water.height : view.frame.axis.z < kSideOn;
      const std::optional<MeshObject> object = objectAt(index, view);
      if (!water.mirrors || water.reflect == 0.0f || !isSeenFromAbove || !object) return;
      const Region region = Region::seenBy(view);
      Bounds wet = object->bounds;
      if (water.outline) {
        wet = {};
        for (const Bounds& run : outlineOf(index, *water.outline, object->bounds).picture->runs) {
          if (region.touches(run)) wet.add(run.within(object->bounds));
        }
      }
      if (wet.empty()) return;
      const Volume seen(wet.grown(1e-3), region);
      if (seen.empty()) return;
      const ScreenRect rect = extentOfCorners(view, seen).grown(0.3f + (3 * water.waves), view).rect;
      const auto same = std::ranges::find(planes_, water.height, &Plane::height);
      Plane& plane = same != planes_.end() ? *same : planes_.emplace_back(Plane{water.height, rect});
      plane.rect = {glm::max(glm::floor(glm::min(plane.rect.low, rect.low)), 0.0f),
                    glm::min(glm::ceil(glm::max(plane.rect.high, rect.high)), view.size)};
    });
    const auto areaOf = [](const Plane& plane) {
      return (plane.rect.high.x - plane.rect.low.x) * (plane.rect.high.y - plane.rect.low.y);
    };
    std::erase_if(planes_, [](const Plane& plane) {
      return !glm::all(glm::lessThan(plane.rect.low, plane.rect.high));
    });
    std::ranges::sort(planes_, std::greater{},
                      [&](const Plane& plane) { return std::pair(areaOf(plane), plane.height); });
    planes_.resize(std::min(planes_.size(), kMaxMirrors - mirrors.size()));
    for (Plane& plane : planes_) {
      plane.layer = kFirstMirrorLayer + static_cast<int>(mirrors.size());
      const PixelRect rect{plane.rect.low, plane.rect.high - plane.rect.low};
      mirrors.push_back({rect, view.cropped(rect).mirrored(plane.height)});
    }
  }

  void cull(VisibleSet& visible) override {
    objects_.clear();
    seen_.clear();
    rows_.clear();
    bodies_.clear();
    if (visible.view.mirrorHeight) return;
    dropStaleOutlines();
    objects_.reserve(store_.waters.used());
    const Region region = Region::seenBy(visible.view);
    store_.forEach([&](std::uint32_t index, const Water& water) {
      const std::optional<MeshObject> object = objectAt(index, visible.view);
      if (!object || !region.touches(object->bounds)) return;
      const std::optional<SeenObject> seen =
          seeObject(objects_.emplace_back(*object), scene_, region, visible);
      if (!seen) return;
      addObjectItem(*seen, static_cast<std::uint32_t>(seen_.size()), id(), false, visible);
      visible.needsDepth.push_back(seen->rect);
      const bool isLiquid = water.wet == 0 && seen->placement.sides.z > 0;
      if (isLiquid)
        visible.liquids.push_back({seen->rect, water.height, foamHeightOf(water, visible.view), id()});
      seen_.push_back({*seen, static_cast<std::uint32_t>(rows_.size()), index, isLiquid});
      describe(index, water, visible.view);
    });
  }

  void addBatches(const SortedItems& /*sorted*/, DrawPass /*pass*/, ItemRun run,
                  std::vector<DrawBatch>& batches) override {
    for (const DrawItem& item : run.items) {
      const SeenObject& seen = seen_[item.index].seen;
      const std::uint32_t index = seen_[item.index].index;
      const std::size_t first = bodies_.records.size();
      const auto addPart = [&](const Bounds& part) {
        MeshPlacement placement = seen.placement;
        placement.box = placement.box.within(part);
        if (placement.box.empty()) return;
        MeshRecord record = recordOf(*seen.object, Material{}, placement);
        record.layerSlot = item.layerSlot;
        record.biases = {item.bias[0], item.bias[1], item.bias[2], 0};
        bodies_.records.push_back(record);
      };
      // A sheet with an outline is drawn only over its tiles. A body with sides is drawn whole.
      if (store_.waters[index].outline && seen.object->bounds.size().z == 0) {
        for (const Bounds& cells : outlines_[index].picture->runs) addPart(cells);
      } else {
        addPart(seen.placement.box);
      }
      if (bodies_.records.size() == first) continue;
      batches.push_back(batchOf(first, seen_[item.index].row));
      batches.back().count *= static_cast<std::uint32_t>(bodies_.records.size() - first);
      batches.back().isLiquid = seen_[item.index].isLiquid;
    }
  }

  void finish(const SortedItems& /*sorted*/, DrawList& list) override {
    if (!list.immersion) return;
    for (std::vector<DrawBatch>* batches : {&list.dividers, &list.translucent}) {
      for (DrawBatch& batch : *batches) batch.options |= batch.isLiquid ? kImmersionOption : 0;
    }
  }

  // Shadows must reach it. They need no more of it than its surface.
  void measureSubmitted(CasterSurvey& survey) override {
    store_.forEach([&](std::uint32_t /*index*/, const Water& water) {
      const Bounds surface{{water.min, water.height}, {water.max, water.height}};
      survey.addSubmitted(surface.within(survey.kept().grown(survey.kept().longestSide())), false);
    });
  }

  // Rain stops on open water. A film and an outline lie on ground that stops it already.
  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& /*batches*/) override {
    if (query.scenery == nullptr || !query.scenery->isForParticles()) return;
    store_.forEach([&](std::uint32_t /*index*/, const Water& water) {
      const Bounds surface{{water.min, water.height}, {water.max, water.height}};
      if (water.wet > 0 || water.outline || !query.wants(surface) ||
          !query.scenery->begin(surface, kWhite, 0))
        return;
      query.scenery->add({surface.low, {surface.size().x, 0, 0}, {0, surface.size().y, 0}}, {});
    });
  }

  void upload(GpuStep step, Uploader& uploader) override {
    if (step != GpuStep::Upload || seen_.empty()) return;
    bodies_.send(uploader);
    uploader.replace(recordTable_, rows_);
    if (std::exchange(hasNewOutlines_, false)) uploader.replace(outlineTable_, outlineBytes_);
  }

  void listVariants(VariantSet& variants) override {
    if (store_.waters.used() == 0) return;
    variants.translucent.push_back(batchOf(0, 0));
    store_.forEach([&](std::uint32_t /*index*/, const Water& water) {
      variants.hasLiquids = variants.hasLiquids || water.wet == 0;
    });
    if (variants.hasLiquids) variants.translucent.emplace_back(batchOf(0, 0)).options |= kImmersionOption;
  }

 private:
  struct Plane {
    float height = 0;
    ScreenRect rect{};
    int layer = 0;
  };

  struct SeenWater {
    SeenObject seen;
    std::uint32_t row, index;  // These are of its record, and in the store.
    bool isLiquid;
  };

  struct KeptOutline {
    TileLayerId layer{};
    Bounds box;
    glm::dvec3 position{0};
    std::uint64_t revision = 0;
    std::optional<WaterOutline> picture;
    std::uint32_t firstByte = 0;
  };

  // Water with an outline reaches no further than its layer's cells do.
  [[nodiscard]] std::optional<MeshObject> objectAt(std::uint32_t index, const ViewConstants& view) const {
    const Water& water = store_.waters[index];
    MeshObject object = objectOf(water, view);
    if (!water.outline) return object;
    if (!scene_.tiles.contains(*water.outline)) return std::nullopt;
    const StoredLayer& layer = scene_.tiles.layer(*water.outline);
    Bounds cells = layer.middles().grown(1);
    const int across = layer.settings.grid.plane == GridPlane::XY ? 2 : 1;
    cells.low[across] = object.bounds.low[across];
    cells.high[across] = object.bounds.high[across];
    object.bounds = object.bounds.within(cells);
    return object.bounds.empty() ? std::nullopt : std::optional(object);
  }

  const KeptOutline& outlineOf(std::uint32_t index, TileLayerId layer, const Bounds& box) {
    outlines_.resize(store_.waters.size());
    KeptOutline& kept = outlines_[index];
    const StoredLayer& stored = scene_.tiles.layer(layer);
    // Each edit of a chunk raises its revision.
    std::uint64_t revision = stored.reshapes;
    for (const auto& [key, chunk] : stored.chunkAt) revision += scene_.tiles.revisionOf(chunk);
    const glm::dvec3 position = stored.settings.grid.position;
    if (kept.picture && std::tie(kept.layer, kept.box, kept.position, kept.revision) ==
                            std::tie(layer, box, position, revision))
      return kept;
    kept = {layer,
            box,
            position,
            revision,
            WaterOutline(scene_, layer, box),
            static_cast<std::uint32_t>(outlineBytes_.size())};
    outlineBytes_.insert(outlineBytes_.end(), kept.picture->bytes.begin(), kept.picture->bytes.end());
    hasNewOutlines_ = true;
    return kept;
  }

  // Outlines are added at the end of their table. When most of that is stale, all are made again.
  void dropStaleOutlines() {
    std::size_t used = 0;
    for (const KeptOutline& kept : outlines_) used += kept.picture ? kept.picture->bytes.size() : 0;
    if (outlineBytes_.size() <= 3 * used) return;
    outlines_.clear();
    outlineBytes_.clear();
  }

  void describe(std::uint32_t index, const Water& water, const ViewConstants& view) {
    WaterRecord record{.color = linearOf(water.color),
                       .reflect = water.reflect.value_or(-1),
                       .height = static_cast<float>(water.height - view.origin.z),
                       .waves = water.waves,
                       .clarity = water.clarity,
                       .foam = water.foam,
                       .rain = water.rain,
                       .wet = water.wet,
                       .patternShift = glm::mod(glm::dvec2(view.origin), double{kWavePeriod})};
    if (const auto plane = std::ranges::find(planes_, water.height, &Plane::height);
        plane != planes_.end() && water.mirrors) {
      record.mirrorRect = {plane->rect.low, plane->rect.high};
      record.mirrorLayer = static_cast<float>(plane->layer);
    }
    if (water.outline) {
      const KeptOutline& kept = outlineOf(index, *water.outline, objects_.back().bounds);
      glm::dmat4x2 texelOf = kept.picture->texelOf;
      texelOf[3] = texelOf * glm::dvec4(view.origin, 1);
      record.outlineSize = kept.picture->size;
      record.outlineX = glm::transpose(texelOf)[0];
      record.outlineY = glm::transpose(texelOf)[1];
      record.outlineAt = kept.firstByte;
      record.outlineHeight = static_cast<float>(kept.position.z - view.origin.z);
    }
    ripples_.clear();
    for (const Ripple& ripple : store_.ripples) {
      const double life = (scene_.seconds - ripple.start) / kRippleSeconds;
      if (ripple.strength > 0 && life < 1 && std::abs(ripple.position.z - water.height) <= 1 &&
          objects_.back().bounds.distanceTo(ripple.position) <= kRippleRadius + 1)
        ripples_.emplace_back(glm::dvec2(ripple.position) - glm::dvec2(view.origin), life, ripple.strength);
    }
    record.ripples = static_cast<std::uint32_t>(ripples_.size());
    appendRows(rows_, record);
    appendRows(rows_, ripples_);
  }

  [[nodiscard]] DrawBatch batchOf(std::size_t record, std::uint32_t row) const {
    DrawBatch batch = bodies_.batchOf({}, record);
    batch.arguments.x = row;
    batch.readsDepth = batch.readsBehind = true;
    return batch;
  }

  const WaterStore& store_;
  std::vector<Plane> planes_;
  std::vector<MeshObject> objects_;
  std::vector<SeenWater> seen_;
  std::vector<glm::uvec4> rows_;
  std::vector<glm::vec4> ripples_;
  MeshList bodies_{kWaterShader};

  std::vector<KeptOutline> outlines_;  // They go by the index in the store.
  std::vector<std::uint8_t> outlineBytes_;
  bool hasNewOutlines_ = false;
  Table recordTable_{4, TableUse::Shared}, outlineTable_{1, TableUse::Shared};
};

}  // namespace

DrawableKind waterKind() { return DrawableKind::of<WaterDrawable>("water"); }

}  // namespace relief::render
