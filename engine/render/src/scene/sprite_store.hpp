// A scene's sprites, stored as the GPU reads them.
#pragma once

#include <cstdint>
#include <relief/render/pick.hpp>
#include <span>
#include <vector>

#include "resources/atlas.hpp"
#include "scene/art_placement.hpp"
#include "scene/change_log.hpp"
#include "scene/light_flags.hpp"

namespace relief::render {

// One atlas piece of a sprite. Its twin is read in shaders/sprite_item.glsl.
struct SpriteRecord {
  static constexpr std::uint32_t kPieceMask = (1U << 20U) - 1;
  static constexpr std::uint32_t kShapeShift = 20;
  static constexpr std::uint32_t kAdditive = 1U << 22U;
  static constexpr std::uint32_t kFiltered = 1U << 23U;
  static constexpr std::uint32_t kArtViewShift = 24;
  static constexpr std::uint8_t kAlive = 128, kHasEffect = 32;

  glm::vec3 position;
  std::uint32_t look;  // the fields above
  ArtPlacement art;
  Color color;
  float forward;
  glm::vec3 box;
  std::int16_t layer;
  std::int8_t drawOrder;
  std::uint8_t flags;  // those two, and those of scene/light_flags.hpp

  [[nodiscard]] bool alive() const { return (flags & kAlive) != 0; }
  [[nodiscard]] bool hasEffect() const { return (flags & kHasEffect) != 0; }
  [[nodiscard]] std::uint32_t piece() const { return look & kPieceMask; }
  [[nodiscard]] Shape shape() const { return static_cast<Shape>((look >> kShapeShift) & 3U); }
  [[nodiscard]] bool additive() const { return (look & kAdditive) != 0; }
  [[nodiscard]] bool filtered() const { return (look & kFiltered) != 0; }
  [[nodiscard]] std::uint32_t artView() const { return look >> kArtViewShift; }
};
static_assert(sizeof(SpriteRecord) == 64);

class SpriteStore {
 public:
  // Changes to kept sprites are tracked in blocks of this many records.
  static constexpr std::size_t kBlockSize = 64;

  SpriteStore(const Atlas& atlas, float pixelsPerUnit) : atlas_(atlas), unitsPerTexel_(1 / pixelsPerUnit) {}

  SpriteId add(const Sprite& sprite);
  void update(SpriteId id, const Sprite& sprite);
  void remove(SpriteId id);
  [[nodiscard]] bool contains(SpriteId id) const;

  void putUnder(SpriteId id, TileLayerId layer);
  [[nodiscard]] bool hasAnyUnderTiles() const { return hasAnyUnderTiles_; }
  // The tile layer that the sprite of this kept record was put under.
  [[nodiscard]] std::optional<TileLayerId> layerOver(std::size_t index) const {
    return slots_[owners_[index]].layerOver;
  }

  void submit(const Sprite& sprite);
  void submit(const Sprite& sprite, Tag tag);
  void clearSubmitted() {
    submitted_.clear();
    notes_.clear();
  }

  // Of a record, counting the kept ones and then the submitted.
  [[nodiscard]] Thing thingOf(std::size_t index) const;
  [[nodiscard]] EffectId effectOf(std::size_t index) const;

  // In the order of adding, which breaks ties. Removed sprites leave dead records, up to half of all.
  [[nodiscard]] std::span<const SpriteRecord> kept() const { return kept_; }
  [[nodiscard]] std::span<const SpriteRecord> submitted() const { return submitted_; }

  // Rises with every change to a kept sprite. A block holds the value of its last change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::span<const std::uint64_t> blockRevisions() const { return blockRevisions_; }
  // Each kept record as it was before an edit, and as it is after.
  [[nodiscard]] const ChangeLog<SpriteRecord>& changes() const { return changes_; }

 private:
  struct Slot {
    std::uint32_t first = 0, count = 0;  // its records; none if the slot is free
    std::uint32_t generation = 1;
    EffectId effect{};
    std::optional<TileLayerId> layerOver;
  };
  // What a submitted sprite has that its records have no room for.
  struct Note {
    std::size_t first = 0, end = 0;
    Tag tag{};
    EffectId effect{};
  };

  [[nodiscard]] Note noteOf(std::size_t submitted) const;
  void fill(SpriteRecord& record, const Sprite& sprite, std::uint32_t piece) const;
  [[nodiscard]] Slot& slotOf(SpriteId id);
  void write(Slot& slot, const Sprite& sprite);
  void touch(std::size_t first, std::size_t end);
  void retire(const Slot& slot);
  void compact();

  const Atlas& atlas_;
  float unitsPerTexel_;
  std::vector<SpriteRecord> kept_, submitted_;
  std::vector<std::uint32_t> owners_;  // the slot of each kept record
  std::vector<Slot> slots_;
  std::vector<Note> notes_;
  std::vector<std::uint32_t> freeSlots_;
  std::vector<std::uint64_t> blockRevisions_;
  ChangeLog<SpriteRecord> changes_;
  std::uint64_t revision_ = 0;
  std::size_t dead_ = 0;
  bool hasAnyUnderTiles_ = false;
};

}  // namespace relief::render
