#include "drawables/quads/quad_drawable.hpp"

#include <bit>

#include "assets/hull.hpp"
#include "drawables/drawable_list.hpp"
#include "drawables/quads/art_scenery.hpp"
#include "drawables/quads/computed_quads.hpp"
#include "scene/scene_data.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

constexpr Shader kArtCasterShader{"drawables/quads/art_caster", Shader::Kind::Plain};
constexpr Shader kCardDotShader{"drawables/quads/card_dot", Shader::Kind::Surface};

}  // namespace

DrawableKind quadKind() { return DrawableKind::of<QuadDrawable>("quads"); }

QuadDrawable::QuadDrawable(const Setup& setup) : Drawable(setup) {
  tables_[kQuadListSlot] = &entryTable_;
  tables_[kClipSlot] = &clipTable_;
  tables_[kPieceSlot] = &pieces_.table;
  tables_[kSurfaceSlot] = &surfaceTable_;
  casterTables_[0] = &casterTable_;
}

void QuadDrawable::declare(Glsl& glsl) {
  glsl.constant("kCard", Shape::Card);
  glsl.constant("kFlat", Shape::Flat);
  glsl.constant("kBox", Shape::Box);
  glsl.constant("kAboveCrease", Part::AboveCrease);
  glsl.constant("kBelowCrease", Part::BelowCrease);
  glsl.constant("kWholePart", Part::Whole);
  glsl.constant("kCulledQuad", ComputedQuads::kCulled);
  glsl.constant("kWholeOnGround", Part::WholeOnGround);
  glsl.constant("kTileQuad", QuadEntry::kTile);
  glsl.constant("kOwnDepth", QuadEntry::kOwnDepth);
  glsl.constant("kPartShift", QuadEntry::kPartShift);
  glsl.constant("kIndexMask", QuadEntry::kIndexMask);
  glsl.constant("kAllTexels", QuadEntry::kAllTexels);
  glsl.constant("kBiasShift", QuadEntry::kBiasShift);
  glsl.constant("kFaceOn", SurfaceRecord::kFaceOn);
  glsl.constant("kTurnsCards", SurfaceRecord::kTurnsCards);
  glsl.constant("kTrimmedShift", PieceRecord::kTrimmedShift);
  glsl.constant("kHasNormalMap", PieceRecord::kHasNormalMap);
  glsl.constant("kHasEmissiveMap", PieceRecord::kHasEmissiveMap);
  glsl.constant("kIsStrip", PieceRecord::kIsStrip);
  glsl.constant("kNoMipmaps", PieceRecord::kNoMipmaps);
  glsl.constant("kHullStepsPerTexel", float{kHullStepsPerTexel});
  RELIEF_CONSTANT(glsl, kGrazing);
  RELIEF_CONSTANT(glsl, kTipStartCosine);
  RELIEF_CONSTANT(glsl, kYSortTip);
  RELIEF_CONSTANT(glsl, kSnapBias);
  RELIEF_CONSTANT(glsl, kDiscHeight);
  RELIEF_RECORD(glsl, SurfaceRecord, RELIEF_FIELD(right), RELIEF_FIELD(flags), RELIEF_FIELD(up),
                RELIEF_FIELD(standPerArt), RELIEF_FIELD(axis), RELIEF_FIELD(cardNormal));
  RELIEF_RECORD(glsl, PieceRecord, RELIEF_FIELD(place), RELIEF_FIELD(size), RELIEF_FIELD(boundsLow),
                RELIEF_FIELD(boundsHigh), RELIEF_FIELD(corners), RELIEF_FIELD(mipPlace), RELIEF_FIELD(pbr));
  RELIEF_RECORD(glsl, CasterQuad, RELIEF_FIELD(corner), RELIEF_FIELD(isDisc), RELIEF_FIELD(tint),
                RELIEF_FIELD(anchor), RELIEF_FIELD(edgeA), RELIEF_FIELD(page), RELIEF_FIELD(edgeB),
                RELIEF_FIELD(texelEdges), RELIEF_FIELD(texelCorner), RELIEF_FIELD(firstTexel),
                RELIEF_FIELD(lastTexel));
}

// The first art view stands for whichever view the scene is drawn through.
void QuadDrawable::makeArtViews(const ViewConstants& view, std::vector<Surface>& surfaces) const {
  surfaces.clear();
  for (const ArtFrame& frame : scene_.artViews)
    surfaces.emplace_back(surfaces.empty() ? view.frame : frame, view);
  if (view.mirrorHeight) surfaces.emplace_back(view.unmirrored().frame, view);
}

void QuadDrawable::cull(VisibleSet& visible) {
  entries_.clear();
  clips_.clear();
  isClipped_ = visible.isFiltered;
  isMirror_ = visible.view.mirrorHeight.has_value();
  makeArtViews(visible.view, artViews_);
  surfaceRows_.clear();
  for (const Surface& surface : artViews_)
    appendRows(surfaceRows_, SurfaceRecord::of(surface, surfaceRows_.empty()));
}

void QuadDrawable::setTileLayers(std::span<const std::byte> records, int chunkShift) {
  appendRowBytes(surfaceRows_, records);
  chunkShift_ = chunkShift;
}

EffectId QuadDrawable::effectOf(const DrawItem& item) const {
  const std::uint32_t index = item.index & QuadEntry::kIndexMask;
  return scene_.effectTraits.ifActive((item.index & QuadEntry::kTile) != 0
                                          ? scene_.tiles.layers()[scene_.tiles.layerOf(index)].settings.effect
                                          : scene_.sprites.effectOf(index));
}

std::optional<Fingerprint> QuadDrawable::lookOf(const DrawItem& item) const {
  const std::uint32_t index = item.index & QuadEntry::kIndexMask;
  const auto lookOfPiece = [&](std::uint32_t piece) {
    return Fingerprint{}.add(scene_.atlas.stored(piece).revision, scene_.atlas.stored(piece).patchRevision);
  };
  if ((item.index & QuadEntry::kTile) == 0) {
    const SpriteRecord sprite = scene_.sprites.recordAt(index);
    return lookOfPiece(sprite.piece()).add(sprite);
  }
  const TileStore& tiles = scene_.tiles;
  const Cell cell = tiles.cellAt(index);
  const TileTypeRecord& type = tiles.types()[cell.type()];
  const StoredLayer& layer = tiles.layers()[tiles.layerOf(index)];
  return lookOfPiece(type.piece).add(cell, type, tiles.placeOf(index), layer.serial, layer.updates);
}

DrawBatch QuadDrawable::batchOf(std::size_t first, std::size_t end, EffectId effect) const {
  const auto rowsOf = [](std::size_t bytes) {
    return static_cast<std::uint32_t>(bytes / sizeof(glm::uvec4));
  };
  const SpriteStore& sprites = scene_.sprites;
  return {.shader = &kQuadShader,
          .tables = &tables_,
          .first = static_cast<std::uint32_t>(first),
          .count = static_cast<std::uint32_t>(end - first),
          .arguments = {chunkShift_ | (isClipped_ ? 0x80U : 0) |
                            (rowsOf(artViews_.size() * sizeof(SurfaceRecord)) << 8U),
                        sprites.kept().size(),
                        rowsOf(sprites.kept().size_bytes() + sprites.submittedRecords().size_bytes())},
          .effect = effect,
          .isLarge = end - first >= DrawBatch::kFewestInLarge,
          .readsAtlasMaps = true,
          .filtersArt = filtersArt_};
}

inline void QuadDrawable::addEntries(ItemRun run, std::size_t index) {
  const DrawItem& item = run.items[index];
  const std::uint32_t shared =
      item.layerSlot | ((item.flags & DrawItem::kAllTexels) != 0 ? QuadEntry::kAllTexels : 0);
  for (unsigned parts = item.parts; parts != 0; parts &= parts - 1) {
    const auto part = static_cast<unsigned>(std::countr_zero(parts));
    entries_.emplace_back() = {
        item.index | (part << QuadEntry::kPartShift),
        shared | (static_cast<std::uint32_t>(item.bias[item.faceOf(part)]) << QuadEntry::kBiasShift)};
    if (isClipped_) clips_.push_back(run.clips.empty() ? PackedClip(0) : run.clips[index]);
  }
}

void QuadDrawable::addBatches(const SortedItems& /*sorted*/, DrawPass pass, ItemRun run,
                              std::vector<DrawBatch>& batches) {
  std::size_t first = pass == DrawPass::Opaque ? 0 : entries_.size();
  EffectId open = EffectId::None;
  const auto close = [&] {
    if (first < entries_.size())
      batches.push_back(batchOf(std::exchange(first, entries_.size()), entries_.size(), open));
  };
  if (!scene_.hasEffects) {
    for (std::size_t i = 0; i < run.items.size(); ++i) addEntries(run, i);
    close();
    if (run.items.empty() || (run.items.front().flags & DrawItem::kDot) == 0) return;
    batches.back().shader = &kCardDotShader;
    batches.back().isDots = true;
    batches.back().filtersArt = false;
    return;
  }
  byEffect_.clear();
  for (const DrawItem& item : run.items)
    byEffect_.push_back({static_cast<std::uint64_t>(effectOf(item)), byEffect_.size()});
  // The depth test orders the opaque pass, so there each effect needs only one batch.
  if (pass == DrawPass::Opaque) radixSort(byEffect_, scratch_);
  for (const auto& [effect, index] : byEffect_) {
    if (static_cast<EffectId>(effect) != open) close();
    open = static_cast<EffectId>(effect);
    addEntries(run, index);
  }
  close();
}

bool QuadDrawable::followEdits(CasterSurvey& survey) {
  casterView_ = survey.view();
  makeArtViews(casterView_, casterArtViews_);
  return std::exchange(seenEffects_, scene_.effectTraits.revision()) == scene_.effectTraits.revision();
}

double floorFor(const CasterQuery& query) {
  const bool fromAbove = query.sunDirection ? query.sunDirection->z < 0 : query.origin.z > query.floor;
  return fromAbove ? query.floor + (kHair / 16) : -Bounds::kNone;
}

void addCasterQuads(const ArtCaster& caster, const CasterQuery& query, std::vector<CasterQuad>& quads) {
  const Bounds bounds = caster.bounds();
  if (bounds.empty() || caster.size.x == 0 || !query.wants(bounds)) return;
  if (query.sunDirection) {
    caster.addQuads(-*query.sunDirection, query.origin, floorFor(query), quads);
  } else if (!caster.holds(query.origin)) {
    // A quad whose plane holds the light hides nothing, but with depth clamping a GPU may fill a map with it.
    const auto holdsLight = [](const CasterQuad& quad) {
      const glm::vec3 normal = glm::cross(quad.edgeA, quad.edgeB);
      return std::abs(glm::dot(normal, quad.corner)) <= kHair * glm::length(normal);
    };
    const auto first = std::ssize(quads);
    caster.addQuads(ArtCaster::wayTo(query.origin, bounds), query.origin, floorFor(query), quads);
    quads.erase(std::remove_if(quads.begin() + first, quads.end(), holdsLight), quads.end());
  }
}

void QuadDrawable::addCaster(const ArtCaster& caster, const CasterQuery& query) {
  if (query.scenery == nullptr) {
    addCasterQuads(caster, query, castersWith(caster.look.effect));
    return;
  }
  // A card's bounds turn with the view and change with its frame, so a chunk has it by where it stands.
  const Bounds around = caster.shape == Shape::Card
                            ? Bounds{caster.position, caster.position}.grown(std::min(query.artReach, 4.0))
                            : caster.bounds();
  if (caster.size.x > 0 && query.wants(around)) addArtScenery(caster, *query.scenery);
}

std::vector<CasterQuad>& QuadDrawable::castersWith(EffectId effect) {
  if (effect == EffectId::None) return casters_;
  auto list = std::ranges::find_if(effectCasters_, [&](const auto& one) { return one.first == effect; });
  if (list == effectCasters_.end())
    list = std::ranges::find_if(effectCasters_, [](const auto& one) { return one.second.empty(); });
  if (list == effectCasters_.end()) list = effectCasters_.emplace(list);
  list->first = effect;
  return list->second;
}

DrawBatch QuadDrawable::casterBatchOf(std::size_t first, std::size_t end, EffectId effect) const {
  return {.shader = &kArtCasterShader,
          .tables = &casterTables_,
          .first = static_cast<std::uint32_t>(first),
          .count = static_cast<std::uint32_t>(end - first),
          .effect = effect};
}

void QuadDrawable::endCasters(std::vector<DrawBatch>& batches) {
  const auto close = [&](EffectId effect) {
    std::size_t first = std::exchange(batchedCasters_, casters_.size());
    if (first == casters_.size()) return;
    if (!batches.empty() && batches.back().shader == &kArtCasterShader && batches.back().effect == effect) {
      first = batches.back().first;
      batches.pop_back();
    }
    batches.push_back(casterBatchOf(first, casters_.size(), effect));
  };
  close(EffectId::None);
  for (auto& [effect, quads] : effectCasters_) {
    casters_.insert(casters_.end(), quads.begin(), quads.end());
    quads.clear();
    close(effect);
  }
}

void QuadDrawable::upload(GpuStep step, Uploader& uploader) {
  if (step == GpuStep::Upload) {
    pieces_.update(*scene_.store, uploader);
    uploader.replace(entryTable_, entries_);
    uploader.replace(clipTable_, clips_);
    uploader.replace(surfaceTable_, surfaceRows_);
  } else if (step == GpuStep::UploadCasters) {
    uploader.replace(casterTable_, casters_);
    casters_.clear();
    batchedCasters_ = 0;
  }
}

void QuadDrawable::listEffect(EffectId effect, VariantSet& variants) const {
  variants.opaque.push_back(batchOf(0, 1, effect));
  variants.translucent.push_back(batchOf(0, 1, effect));
  variants.casters.push_back(casterBatchOf(0, 1, scene_.effectTraits.ifShapesShadow(effect)));
}

void QuadDrawable::listVariants(VariantSet& variants) {
  filtersArt_ = false;
  listEffect(EffectId::None, variants);
}

}  // namespace relief::render
