#include "drawables/sprites/sprite_store.hpp"

#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>

namespace relief::render {

namespace {

[[gnu::always_inline]] inline ArtPlacement placeUpright(const Sprite& sprite, const AtlasPiece& piece,
                                                        Flips flips, float unitsPerTexel) {
  const glm::vec2 texels = flippedSize(piece, flips);
  const bool natural = !sprite.size && sprite.image != ImageId::White;
  if (piece.pixelsPerUnit > 0) unitsPerTexel = 1 / piece.pixelsPerUnit;
  const glm::vec2 scale =
      sprite.scale * (natural ? glm::vec2(unitsPerTexel) : sprite.size.value_or(glm::vec2(1)) / texels);
  return {flipMatrix(flips, scale), (flippedOrigin(piece, flips) - sprite.pivot * texels) * scale};
}

[[gnu::noinline]] void placeTurned(ArtPlacement& art, const Sprite& sprite, const AtlasPiece& piece,
                                   float unitsPerTexel) {
  art = placeUpright(sprite, piece, sprite.flips, unitsPerTexel);
  if (sprite.rotation == 0) return;
  const float cosine = std::cos(sprite.rotation);
  const float sine = std::sin(sprite.rotation);
  const glm::mat2 turn(cosine, sine, -sine, cosine);
  art = {turn * art.artFromTexel, turn * art.origin};
}

}  // namespace

// Written in place. A record built on the stack is copied in wider pieces than it was stored in, and the
// processor stalls on each.
[[gnu::always_inline]] inline void SpriteStore::fill(SpriteRecord& record, const Sprite& sprite,
                                                     std::uint32_t piece) const {
  const StoredPiece& stored = atlas_.stored(piece);
  const AtlasPiece& source = stored.piece;
  const Shape shape = drawnShapeOf(sprite.shape, stored);
  const bool isArtMesh = needsArtMesh(shape, source);
  // A card is always turned to the viewer.
  const ArtViewId artView = shape == Shape::Card ? ArtViewId::Current : sprite.artView;
  record.position = sprite.position;
  record.bits = piece |
                (static_cast<std::uint32_t>(isArtMesh ? Shape::Depth : shape) << SpriteRecord::kShapeShift) |
                (sprite.blend == Blend::Add ? SpriteRecord::kAdditive : 0) |
                (sprite.sampling == Sampling::Filtered ? SpriteRecord::kFiltered : 0) |
                (static_cast<std::uint32_t>(artView) << SpriteRecord::kArtViewShift);
  record.color = sprite.color;
  record.forward = sprite.forward;
  record.box = sprite.box;
  record.layer = sprite.layer;
  record.drawOrder = sprite.drawOrder;
  if (sprite.sampling == Sampling::Filtered) atlas_.filter(piece);
  const bool isPlain = shape == Shape::Card && !isArtMesh && sprite.blend == Blend::Alpha &&
                       sprite.sampling == Sampling::Nearest && sprite.effect == EffectId::None &&
                       sprite.color.a == 255 && sprite.drawOrder == 0 && source.hasOpaque &&
                       !source.hasTranslucent;
  record.flags = SpriteRecord::kAlive | lightFlagsOf(sprite) | (isPlain ? SpriteRecord::kPlainCard : 0) |
                 (sprite.effect != EffectId::None ? SpriteRecord::kHasEffect : 0);
  if (sprite.flips.y || sprite.flips.diagonal || sprite.rotation != 0) {
    placeTurned(record.art, sprite, source, unitsPerTexel_);
  } else {
    record.art = placeUpright(sprite, source, {.x = sprite.flips.x}, unitsPerTexel_);
  }
  if (!isArtMesh) return;
  const float texel =
      std::max(glm::length(record.art.artFromTexel[0]), glm::length(record.art.artFromTexel[1]));
  const bool turns = artView == ArtViewId::Current || (shape != Shape::Depth && source.yaws > 1);
  record.box = {shape == Shape::Depth ? depthReachOf(stored, texel) : glm::length(sprite.box), turns, 0};
}

// A cell of the index is 128 pixels of art across.
SpriteStore::SpriteStore(const Atlas& atlas, float pixelsPerUnit)
    : atlas_(atlas), unitsPerTexel_(1 / pixelsPerUnit), index_(128 * unitsPerTexel_) {}

// Its instances have the positions. With none of its own, the record of a moving crowd stays the same, so a
// browser need not be sent it again.
void SpriteStore::fillSubmitted(std::uint32_t index, const Sprite& sprite, std::uint32_t piece) {
  fill(submittedRecords_[index], sprite, piece);
  submittedRecords_[index].position = {};
}

void SpriteStore::submitPieces(const Sprite& sprite) {
  const AtlasPiece& image = atlas_.image(sprite.image);
  const std::uint32_t count = image.count;
  if (submittedRecordCount_ + count > submittedRecords_.size()) {
    submittedRecords_.resize(submittedRecordCount_ + count);
    sources_.resize(submittedRecords_.size());
  }
  if (const std::size_t used = submitted().size(); used + count > submitted_.size()) {
    submitted_.resize(2 * (used + count));
    queue_.next = submitted_.data() + used;
    queue_.end = submitted_.data() + submitted_.size();
  }
  for (std::uint32_t i = 0, piece = image.first; i < count; ++i, piece = atlas_.piece(piece).next) {
    fillSubmitted(submittedRecordCount_, sprite, piece);
    sources_[submittedRecordCount_] = {sprite, i};
    queue_.add(sprite.position, submittedRecordCount_++);
  }
}

void SpriteStore::submit(const Sprite& sprite) {
  if (sprite.effect != EffectId::None) {
    submit(sprite, Tag::None);
    return;
  }
  const std::uint32_t first = submittedRecordCount_;
  submitPieces(sprite);
  if (sprite.shape == Shape::Box || isRamp(sprite.shape) || submittedRecordCount_ != first + 1) return;
  const detail::SpriteKey key = detail::keyOf(sprite);
  queue_.recentLike(key) = {key, first};
}

void SpriteStore::submit(const Sprite& sprite, Tag tag) {
  const std::size_t first = submitted().size();
  submitPieces(sprite);
  notes_.push_back({first, submitted().size(), tag, sprite.effect});
}

SpriteStore::Note SpriteStore::noteOf(std::size_t submitted) const {
  const auto note = std::ranges::upper_bound(notes_, submitted, {}, &Note::end);
  return note != notes_.end() && note->first <= submitted ? *note : Note{};
}

Thing SpriteStore::thingOf(std::size_t index) const {
  if (index >= kept_.size()) return noteOf(index - kept_.size()).tag;
  return slots_.idOf<SpriteId>(owners_[index]);
}

EffectId SpriteStore::effectOf(std::size_t index) const {
  return index < kept_.size() ? slots_[owners_[index]].sprite.effect : noteOf(index - kept_.size()).effect;
}

SpriteId SpriteStore::add(const Sprite& sprite) {
  const std::uint32_t count = atlas_.image(sprite.image).count;
  const std::uint32_t index = slots_.add({static_cast<std::uint32_t>(kept_.size()), count});
  kept_.resize(kept_.size() + count);
  owners_.resize(kept_.size(), index);
  write(slots_[index], sprite);
  return slots_.idOf<SpriteId>(index);
}

void SpriteStore::update(SpriteId id, const Sprite& sprite) {
  Slot& slot = slotOf(id);
  const std::uint32_t count = atlas_.image(sprite.image).count;
  retire(slot, count);
  if (count < slot.count) touch(slot.first, slot.first + slot.count);
  slot.moves += slot.sprite.position != sprite.position ? 1 : 0;
  if (count > slot.count) {
    // The new image has more pieces. The later records move up, so that the sprite keeps its place among
    // ties.
    const std::uint32_t more = count - slot.count;
    kept_.insert(kept_.begin() + slot.first, more, SpriteRecord{});
    owners_.insert(owners_.begin() + slot.first, more, id.index);
    for (std::uint32_t i = 0; i < slots_.size(); ++i)
      slots_[i].first += slots_[i].first > slot.first ? more : 0;
    touch(slot.first, kept_.size());
    fileAll();
  }
  dead_ += slot.count - std::min(count, slot.count);
  slot.count = count;
  write(slot, sprite);
}

void SpriteStore::remove(SpriteId id) {
  Slot& slot = slotOf(id);
  retire(slot, 0);
  touch(slot.first, slot.first + slot.count);
  dead_ += slot.count;
  slots_.remove(id.index);
  if (2 * dead_ > kept_.size()) compact();
}

const Sprite& SpriteStore::spriteOf(SpriteId id) const {
  expect(contains(id), "StaleSprite", "the sprite was removed, or is not of this scene");
  return slots_[id.index].sprite;
}

void SpriteStore::refresh() {
  for (std::uint32_t index = 1; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    if (slots_.isUsed(index) && slot.imageRevision != atlas_.shapeRevisionOf(slot.sprite.image))
      update(slots_.idOf<SpriteId>(index), slot.sprite);
  }
  // A submitted sprite keeps its number of records, so an image that has gained pieces is whole in the next
  // frame.
  for (std::uint32_t index = 0; index < submittedRecordCount_; ++index) {
    const auto& [sprite, pieceNumber] = sources_[index];
    std::uint32_t piece = atlas_.image(sprite.image).first;
    for (std::uint32_t i = 0; i < pieceNumber; ++i) piece = atlas_.piece(piece).next;
    fillSubmitted(index, sprite, piece);
  }
  queue_.recent = {};
}

void SpriteStore::setTieOrder(SpriteId id, std::int64_t order) {
  slotOf(id).tieOrder = order;
  hasAnyTieOrder_ = true;
}

void SpriteStore::putUnder(SpriteId id, TileLayerId layer) {
  slotOf(id).layerOver = layer;
  hasAnyUnderTiles_ = true;
}

SpriteStore::Slot& SpriteStore::slotOf(SpriteId id) {
  static_cast<void>(spriteOf(id));  // This checks the id.
  return slots_[id.index];
}

void SpriteStore::write(Slot& slot, const Sprite& sprite) {
  slot.sprite = sprite;
  std::uint32_t piece = atlas_.image(sprite.image).first;
  slot.imageRevision = atlas_.stored(piece).shapeRevision;
  for (std::uint32_t i = 0; i < slot.count; ++i, piece = atlas_.piece(piece).next) {
    fill(kept_[slot.first + i], sprite, piece);
    slot.largestPiece = glm::max(i == 0 ? glm::vec2(0) : slot.largestPiece, atlas_.piece(piece).size);
    changes_.add({kept_[slot.first + i], atlas_.piece(piece).size});
    file(slot.first + i);
  }
  touch(slot.first, slot.first + slot.count);
}

// A record with a number that is not finite is never drawn, so it is left out of the index.
void SpriteStore::file(std::uint32_t index) {
  const SpriteRecord& record = kept_[index];
  const ArtRect art = record.art.bounds(atlas_.piece(record.piece()).size, marginTexels(record.filtered()));
  const glm::vec2 extent = glm::max(-art.low, art.high);
  const float reach = extent.x + extent.y + (record.shape() >= Shape::Box ? glm::length(record.box) : 0);
  const glm::vec3 position = record.position;
  if (!std::isfinite(reach + std::abs(position.x) + std::abs(position.y) + std::abs(position.z))) {
    index_.erase(index);
  } else {
    index_.set(index, position,
               record.shape() == Shape::Card ? SpriteIndex::Reach{reach, 0} : SpriteIndex::Reach{0, reach});
  }
}

void SpriteStore::fileAll() {
  index_.clear();
  for (std::uint32_t i = 0; i < kept_.size(); ++i) {
    if (kept_[i].alive()) file(i);
  }
}

// The first `reused` records are about to be written again, so they stay in the index.
void SpriteStore::retire(const Slot& slot, std::uint32_t reused) {
  for (std::uint32_t i = 0; i < slot.count; ++i) {
    changes_.add({kept_[slot.first + i], slot.largestPiece});
    kept_[slot.first + i].flags = 0;
    if (i >= reused) index_.erase(slot.first + i);
  }
}

void SpriteStore::touch(std::size_t first, std::size_t end) {
  ++revision_;
  blockRevisions_.resize((kept_.size() + kBlockSize - 1) / kBlockSize);
  for (std::size_t block = first / kBlockSize; block * kBlockSize < end; ++block)
    blockRevisions_[block] = revision_;
}

void SpriteStore::compact() {
  std::uint32_t size = 0;
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    if (!kept_[i].alive()) continue;
    if (Slot& slot = slots_[owners_[i]]; slot.first == i) slot.first = size;
    kept_[size] = kept_[i];
    owners_[size++] = owners_[i];
  }
  kept_.resize(size);
  owners_.resize(size);
  dead_ = 0;
  touch(0, size);
  fileAll();
}

}  // namespace relief::render
