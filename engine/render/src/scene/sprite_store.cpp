#include "scene/sprite_store.hpp"

#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>

namespace relief::render {

namespace {

[[gnu::always_inline]] inline ArtPlacement placeUpright(const Sprite& sprite, const AtlasPiece& piece,
                                                        Flips flips, float unitsPerTexel) {
  const glm::vec2 texels = flippedSize(piece, flips);
  const bool natural = !sprite.size && sprite.image != ImageId::White;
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
  // A card is always turned to the viewer.
  const ArtViewId artView = sprite.shape == Shape::Card ? ArtViewId::Current : sprite.artView;
  record.position = sprite.position;
  record.look = piece | (static_cast<std::uint32_t>(sprite.shape) << SpriteRecord::kShapeShift) |
                (sprite.blend == Blend::Add ? SpriteRecord::kAdditive : 0) |
                (sprite.sampling == Sampling::Filtered ? SpriteRecord::kFiltered : 0) |
                (static_cast<std::uint32_t>(artView) << SpriteRecord::kArtViewShift);
  record.color = sprite.color;
  record.forward = sprite.forward;
  record.box = sprite.box;
  record.layer = sprite.layer;
  record.drawOrder = sprite.drawOrder;
  record.flags = SpriteRecord::kAlive | lightFlagsOf(sprite) |
                 (sprite.effect != EffectId::None ? SpriteRecord::kHasEffect : 0);
  const AtlasPiece& source = atlas_.pieces()[piece];
  if (sprite.flips.y || sprite.flips.diagonal || sprite.rotation != 0) {
    placeTurned(record.art, sprite, source, unitsPerTexel_);
  } else {
    record.art = placeUpright(sprite, source, {.x = sprite.flips.x}, unitsPerTexel_);
  }
}

void SpriteStore::submit(const Sprite& sprite) {
  const auto first = static_cast<std::uint32_t>(sprite.image);
  const std::uint32_t end = first + atlas_.image(sprite.image).count;
  for (std::uint32_t piece = first; piece < end; ++piece) fill(submitted_.emplace_back(), sprite, piece);
}

void SpriteStore::submit(const Sprite& sprite, Tag tag) {
  const std::size_t first = submitted_.size();
  submit(sprite);
  notes_.push_back({first, submitted_.size(), tag, sprite.effect});
}

SpriteStore::Note SpriteStore::noteOf(std::size_t submitted) const {
  const auto note = std::ranges::upper_bound(notes_, submitted, {}, &Note::end);
  return note != notes_.end() && note->first <= submitted ? *note : Note{};
}

Thing SpriteStore::thingOf(std::size_t index) const {
  if (index >= kept_.size()) return noteOf(index - kept_.size()).tag;
  return SpriteId{owners_[index], slots_[owners_[index]].generation};
}

EffectId SpriteStore::effectOf(std::size_t index) const {
  return index < kept_.size() ? slots_[owners_[index]].effect : noteOf(index - kept_.size()).effect;
}

SpriteId SpriteStore::add(const Sprite& sprite) {
  const std::uint32_t count = atlas_.image(sprite.image).count;
  if (freeSlots_.empty()) {
    freeSlots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t index = freeSlots_.back();
  freeSlots_.pop_back();
  Slot& slot = slots_[index];
  slot.first = static_cast<std::uint32_t>(kept_.size());
  slot.count = count;
  kept_.resize(kept_.size() + count);
  owners_.resize(kept_.size(), index);
  write(slot, sprite);
  return {index, slot.generation};
}

void SpriteStore::update(SpriteId id, const Sprite& sprite) {
  Slot& slot = slotOf(id);
  const std::uint32_t count = atlas_.image(sprite.image).count;
  retire(slot);
  if (count > slot.count) {
    // An image of more pieces. The later records move up, so that the sprite keeps its place among ties.
    const std::uint32_t more = count - slot.count;
    kept_.insert(kept_.begin() + slot.first, more, SpriteRecord{});
    owners_.insert(owners_.begin() + slot.first, more, id.index);
    for (Slot& other : slots_) other.first += other.first > slot.first ? more : 0;
    touch(slot.first, kept_.size());
  }
  dead_ += slot.count - std::min(count, slot.count);
  slot.count = count;
  write(slot, sprite);
}

void SpriteStore::remove(SpriteId id) {
  Slot& slot = slotOf(id);
  retire(slot);
  dead_ += slot.count;
  slot.count = 0;
  slot.layerOver.reset();
  ++slot.generation;
  freeSlots_.push_back(id.index);
  if (2 * dead_ > kept_.size()) compact();
}

bool SpriteStore::contains(SpriteId id) const {
  return id.index < slots_.size() && slots_[id.index].generation == id.generation &&
         slots_[id.index].count > 0;
}

void SpriteStore::putUnder(SpriteId id, TileLayerId layer) {
  slotOf(id).layerOver = layer;
  hasAnyUnderTiles_ = true;
}

SpriteStore::Slot& SpriteStore::slotOf(SpriteId id) {
  expect(contains(id), "StaleSprite", "the sprite was removed, or is not of this scene");
  return slots_[id.index];
}

void SpriteStore::write(Slot& slot, const Sprite& sprite) {
  slot.effect = sprite.effect;
  for (std::uint32_t i = 0; i < slot.count; ++i) {
    fill(kept_[slot.first + i], sprite, static_cast<std::uint32_t>(sprite.image) + i);
    changes_.add(kept_[slot.first + i]);
  }
  touch(slot.first, slot.first + slot.count);
}

// The GPU draws only what the plan lists, so it need not hear of a dead record.
void SpriteStore::retire(const Slot& slot) {
  for (SpriteRecord& record : std::span(kept_).subspan(slot.first, slot.count)) {
    changes_.add(record);
    record.flags = 0;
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
}

}  // namespace relief::render
