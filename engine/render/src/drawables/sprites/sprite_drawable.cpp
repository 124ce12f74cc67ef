#include "drawables/sprites/sprite_drawable.hpp"

#include <numeric>
#include <relief/core/detail/job_parts.hpp>
#include <relief/core/jobs.hpp>
#include <set>

#include "drawables/drawable_list.hpp"
#include "drawables/quads/quad_items.hpp"
#include "scene/scene_data.hpp"
#include "view/volume.hpp"

namespace relief::render {

DrawableKind spriteKind() { return DrawableKind::of<SpriteDrawable>("sprites"); }

SpriteDrawable::SpriteDrawable(const Setup& setup)
    : Drawable(setup),
      store_(scene_.sprites),
      quads_(setup.others.get<QuadDrawable>()),
      shaper_(scene_.atlas, setup.others) {
  quads_.tables()[kSpriteSlot] = &records_;
}

void SpriteDrawable::declare(Glsl& glsl) {
  glsl.constant("kPieceMask", SpriteRecord::kPieceMask);
  glsl.constant("kShapeShift", SpriteRecord::kShapeShift);
  glsl.constant("kAdditiveSprite", SpriteRecord::kAdditive);
  glsl.constant("kFilteredSprite", SpriteRecord::kFiltered);
  glsl.constant("kArtViewShift", SpriteRecord::kArtViewShift);
  glsl.constant("kLevelsPerUnit", float{kLevelsPerUnit});
  RELIEF_RECORD(glsl, SpriteRecord, RELIEF_FIELD(position), RELIEF_FIELD(bits),
                RELIEF_FIELD(art.artFromTexel), RELIEF_FIELD(art.origin), RELIEF_FIELD(color),
                RELIEF_FIELD(forward), RELIEF_FIELD(box), RELIEF_FIELD(flags));
  RELIEF_RECORD(glsl, SpriteInstance, RELIEF_FIELD(position), RELIEF_FIELD(record));
  if (kMayCompute) ResidentCards::declare(glsl);
}

void SpriteDrawable::findKeptInView(const VisibleSet& visible) {
  found_.clear();
  underTiles_.clear();
  if (store_.kept().empty()) return;
  // Seen along its own axis, a shape changes depth and nothing else. From elsewhere it strays by its slope.
  const float cardUnits = quads_.artViews().front().unitsPerArt;
  float fixedUnits = 0;
  for (const Surface& surface : quads_.artViews())
    fixedUnits =
        std::max(fixedUnits, std::max(surface.unitsPerArt, 1.0f) * (surface.faceOn ? 1 : surface.slope));
  const Region seen = Region::seenBy(visible.view);
  store_.index().find(
      [&](const Bounds& positions, SpriteIndex::Reach reach) {
        return seen.touches(positions.grown(std::max(reach.card * cardUnits, reach.fixed * fixedUnits)));
      },
      marks_, found_);

  if (store_.hasAnyTieOrder()) {
    constexpr std::uint64_t kSign = std::uint64_t{1} << 63U;
    ties_.clear();
    for (const std::uint32_t index : found_)
      ties_.push_back({static_cast<std::uint64_t>(store_.tieOrderOf(index)) ^ kSign, index});
    radixSort(ties_, scratch_);
    std::ranges::transform(ties_, found_.begin(), [](const SortEntry& entry) { return indexOf(entry); });
  }

  if (!store_.hasAnyUnderTiles()) return;
  std::erase_if(found_, [&](std::uint32_t index) {
    const std::optional<TileLayerId> over = store_.layerOver(index);
    if (!over || !scene_.tiles.contains(*over) ||
        scene_.tiles.layer(*over).settings.layer != store_.kept()[index].layer)
      return false;
    underTiles_.push_back({TileStore::slotOf(*over), (std::uint64_t{underTiles_.size()} << 32U) | index});
    return true;
  });
  radixSort(underTiles_, scratch_);
}

ShapedArt SpriteDrawable::shapedArtOf(std::size_t index, std::span<const Surface> artViews) const {
  const SpriteRecord record = store_.recordAt(index);
  ShapedArt art = shaper_.shapeOf(store_.sourceOf(index), record.piece(), record.art, artViews);
  art.position = record.position;
  return art;
}

bool SpriteDrawable::isMaskedOut(std::uint32_t index, const VisibleSet& visible) const {
  return !scene_.viewMasks.empty() && scene_.isMaskedOut(store_.thingOf(index), visible.view.mask);
}

// A sprite that is part of an underlay ties as a tile does.
void SpriteDrawable::addItem(std::uint32_t index, std::optional<std::uint32_t> underlay,
                             VisibleSet& visible) {
  if (isMaskedOut(index, visible)) return;
  const SpriteRecord sprite = store_.recordAt(index);
  if (sprite.isArtMesh()) [[unlikely]] {
    ArtFinish finish = ArtFinish::of(store_.sourceOf(index), store_.thingOf(index), scene_.effectTraits);
    finish.forward = sprite.forward;
    finish.underlay = underlay;
    if (underlay) finish.tie = tieKey(0, TieClass::Tile);
    inView_ += shaper_.add(shapedArtOf(index, quads_.artViews()), finish, visible) ? 1 : 0;
  } else {
    inView_ += addQuad(index, sprite, underlay, visible) ? 1 : 0;
  }
}

bool SpriteDrawable::addQuad(std::uint32_t index, const SpriteRecord& sprite,
                             std::optional<std::uint32_t> underlay, VisibleSet& visible) const {
  const AtlasPiece& piece = scene_.atlas.piece(sprite.piece());
  const EffectTraits& effect = scene_.effectTraits[effectOf(index, sprite)];
  const QuadSource source{
      .ref = index,
      .position = sprite.position,
      .forward = sprite.forward,
      .layer = sprite.layer,
      .tie = underlay ? tieKey(0, TieClass::Tile) : tieKey(sprite.drawOrder, TieClass::Sprite),
      .texels = Texels::of(piece, sprite.color, sprite.additive(), sprite.filtered(), effect),
      .piece = sprite.piece(),
      .artFromTexel = sprite.art.artFromTexel,
      .filtered = sprite.filtered(),
      .traits = underlay ? Item::kUnderlay : std::uint8_t{0},
      .underlay = underlay.value_or(0),
      .reach = effect.reach};
  const Placed placed{.surface = &quads_.artViewOf(sprite.artView(), sprite.shape()),
                      .shape = sprite.shape(),
                      .turned = sprite.shape() == Shape::Card,
                      .anchor = source.position - visible.view.origin,
                      .art = sprite.art.bounds(piece.size, marginTexels(sprite.filtered())),
                      .box = sprite.box};
  return addQuadItem(placed, source, quads_.id(), visible);
}

void SpriteDrawable::addItems(std::span<const std::uint32_t> indices, VisibleSet& visible) {
  constexpr std::size_t kFewestInShare = 4096;
  const std::size_t count = std::clamp<std::size_t>(indices.size() / kFewestInShare, 1, jobThreads());
  shares_.resize(std::max(shares_.size(), count));
  detail::forEachPart("cull sprites", count, [&](std::size_t number) {
    Share& share = shares_[number];
    if (number > 0) share.visible.reset(visible.view, visible.keepsDetails);
    VisibleSet& into = number > 0 ? share.visible : visible;
    const std::size_t length = detail::rangesIn(indices.size(), count);
    share.left = indices.first(std::min(indices.size(), (number + 1) * length)).subspan(number * length);
    for (share.inView = 0; !share.left.empty(); share.left = share.left.subspan(1)) {
      const std::uint32_t index = share.left.front();
      const SpriteRecord sprite = store_.recordAt(index);
      if (sprite.isArtMesh()) break;
      share.inView += !isMaskedOut(index, into) && addQuad(index, sprite, std::nullopt, into) ? 1 : 0;
    }
  });
  for (std::size_t number = 0; number < count; ++number) {
    if (number > 0) visible.append(shares_[number].visible);
    inView_ += shares_[number].inView;
    for (const std::uint32_t index : shares_[number].left) addItem(index, std::nullopt, visible);
  }
}

void SpriteDrawable::cull(VisibleSet& visible) {
  const std::size_t total = store_.size();
  expect(total <= QuadEntry::kIndexMask, "TooManySprites", "a scene holds fewer than 2^28 sprites");
  const Surface& surface = quads_.artViews().front();
  const bool maySkipSort = surface.squareOn && !visible.isFiltered && scene_.viewMasks.empty();
  isComputed_ = kMayCompute && maySkipSort && visible.view.limits.computesCards &&
                resident_.take(scene_, surface, visible);
  if (!isComputed()) findKeptInView(visible);
  unsorted_.clear();
  crowd_.clear();
  if (isComputed() || (maySkipSort && found_.size() + store_.submitted().size() >= UnsortedCards::kFewest)) {
    others_.clear();
    unsorted_.cull(scene_, isComputed() ? resident_.rest() : found_, surface, visible, crowd_, others_);
    if (isComputed()) resident_.leave(unsorted_.takenPlanes(), others_);
    inView_ = static_cast<int>(unsorted_.count());
    addItems(others_, visible);
    return;
  }
  inView_ = 0;
  const auto submitted = found_.insert(found_.end(), store_.submitted().size(), 0);
  std::iota(submitted, found_.end(), static_cast<std::uint32_t>(store_.kept().size()));
  addItems(found_, visible);
}

void SpriteDrawable::arrange(SortedItems& sorted) {
  unsorted_.addEntries(sorted, quads_.entries());
  if (isComputed()) resident_.arrange(sorted);
}

// It has no items of its own, so this is called only for the opaque pass. The submitted cards are drawn
// before the kept ones, and so win their ties.
void SpriteDrawable::addBatches(const SortedItems& sorted, DrawPass /*pass*/, ItemRun /*run*/,
                                std::vector<DrawBatch>& batches) {
  if (crowd_.count() > 0) batches.insert(batches.begin(), crowd_.batchOf(sorted, quads_));
  if (isComputed()) batches.push_back(resident_.batchOf(quads_));
}

void SpriteDrawable::count(FrameStats& stats) const {
  stats.sprites += inView_;
  stats.computeCulled += crowd_.count() + (isComputed() ? resident_.count() : 0);
}

void SpriteDrawable::cullUnder(std::span<const std::uint32_t> layers, std::uint32_t underlay,
                               VisibleSet& visible) {
  ties_.clear();
  for (const std::uint64_t layer : layers) {
    for (const SortEntry& entry : std::ranges::equal_range(underTiles_, layer, {}, &SortEntry::key))
      ties_.push_back({entry.value, entry.value});
  }
  if (layers.size() > 1) radixSort(ties_, scratch_);
  for (const SortEntry& entry : ties_) addItem(indexOf(entry), underlay, visible);
}

void SpriteDrawable::nameItems(const SortedItems& sorted, std::vector<NamedItem>& named) const {
  for (std::uint32_t i = 0; i < sorted.culledItems; ++i) {
    const DrawItem& item = sorted.items[i].draw;
    if (item.drawable == quads_.id() && (item.index & QuadEntry::kTile) == 0)
      named.push_back({store_.thingOf(item.index), i});
  }
}

// The table has the kept records, of which only the blocks that have changed are sent. The submitted records
// follow, and then the instances.
void SpriteDrawable::upload(GpuStep step, Uploader& uploader) {
  if (step == GpuStep::Sort && isComputed()) resident_.compute(uploader);
  if (step != GpuStep::Upload || store_.size() == 0) return;
  if (crowd_.count() > 0) crowd_.upload(uploader);
  const std::span<const SpriteRecord> kept = store_.kept();
  const std::size_t instancesAt = kept.size_bytes() + store_.submittedRecords().size_bytes();
  const std::size_t bytes = instancesAt + store_.submitted().size_bytes();
  if (kept.empty()) {
    uploader.renew(records_, bytes);
  } else if (uploader.reserve(records_, bytes, Slack::Quarter)) {
    sentRevision_ = 0;
  }
  store_.forEachEditSince(std::exchange(sentRevision_, store_.revision()), [&](std::size_t first,
                                                                               std::size_t end) {
    uploader.write(records_, first * sizeof(SpriteRecord), std::as_bytes(kept.subspan(first, end - first)));
  });
  uploader.write(records_, kept.size_bytes(), std::as_bytes(store_.submittedRecords()));
  uploader.write(records_, instancesAt, std::as_bytes(store_.submitted()));
}

void SpriteDrawable::listVariants(VariantSet& variants) {
  if (kMayCompute && variants.limits.computesCards && store_.kept().size() >= ResidentCards::kFewest)
    ResidentCards::listVariants(variants);
  std::set<EffectId> effects;
  for (std::size_t i = 0; i < store_.size(); ++i) {
    const SpriteRecord sprite = store_.recordAt(i);
    if (!sprite.alive()) continue;
    if (sprite.isArtMesh()) {
      const Sprite& source = store_.sourceOf(i);
      const StoredPiece& stored = scene_.atlas.stored(sprite.piece());
      shaper_.list(drawnShapeOf(source.shape, stored), source.effect,
                   ArtFinish::of(source, {}, scene_.effectTraits).texelsOf(stored.piece).translucent,
                   variants);
    } else if (sprite.hasEffect() && effects.insert(store_.effectOf(i)).second) {
      quads_.listEffect(store_.effectOf(i), variants);
    }
    variants.hasFilteredArt = variants.hasFilteredArt || sprite.filtered();
  }
}

}  // namespace relief::render
