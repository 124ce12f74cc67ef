// A scene's sprites, stored as the GPU reads them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <relief/render/detail/sprite_queue.hpp>
#include <relief/render/pick.hpp>
#include <span>
#include <utility>
#include <vector>

#include "assets/atlas.hpp"
#include "drawables/quads/art_placement.hpp"
#include "drawables/sprites/sprite_index.hpp"
#include "scene/change_log.hpp"
#include "scene/light_flags.hpp"
#include "scene/slot_map.hpp"
#include "scene/store.hpp"

namespace relief::render {

// One atlas piece of a sprite.
struct SpriteRecord {
  // The fields of `bits`.
  static constexpr std::uint32_t kPieceMask = (1U << 20U) - 1;
  static constexpr std::uint32_t kShapeShift = 20;
  static constexpr std::uint32_t kAdditive = 1U << 22U;
  static constexpr std::uint32_t kFiltered = 1U << 23U;
  static constexpr std::uint32_t kArtViewShift = 24;
  // The fields of `flags`, beside those of scene/light_flags.hpp. A plain card is an opaque cut-out with no
  // filter, effect or drawOrder.
  static constexpr std::uint8_t kAlive = 128, kHasEffect = 32, kPlainCard = 16;

  glm::vec3 position;
  std::uint32_t bits;
  ArtPlacement art;
  Color color;
  float forward;
  glm::vec3
      box;  // For an art mesh, x is how far it reaches beyond its art, and y is 1 if it turns with the view.
  std::int16_t layer;
  std::int8_t drawOrder;
  std::uint8_t flags;

  [[nodiscard]] bool alive() const { return (flags & kAlive) != 0; }
  [[nodiscard]] bool hasEffect() const { return (flags & kHasEffect) != 0; }
  [[nodiscard]] bool isPlainCard() const { return (flags & kPlainCard) != 0; }
  [[nodiscard]] std::uint32_t piece() const { return bits & kPieceMask; }
  [[nodiscard]] Shape shape() const { return static_cast<Shape>((bits >> kShapeShift) & 3U); }
  // Its shape is then that of its Sprite.
  [[nodiscard]] bool isArtMesh() const { return shape() == Shape::Depth; }
  [[nodiscard]] bool additive() const { return (bits & kAdditive) != 0; }
  [[nodiscard]] bool filtered() const { return (bits & kFiltered) != 0; }
  [[nodiscard]] std::uint32_t artView() const { return bits >> kArtViewShift; }
};
static_assert(sizeof(SpriteRecord) == 64);

using detail::SpriteInstance;  // Its record is one of SpriteStore::submittedRecords().

// A kept record before or after an edit. Its piece may be gone by the time that this is read.
struct SpriteChange {
  SpriteRecord record;
  glm::vec2 size;  // The piece was no larger.
};

class SpriteStore final : public Store {
 public:
  // Changes to kept sprites are tracked in blocks of this many records.
  static constexpr std::size_t kBlockSize = 64;

  SpriteStore(const Atlas& atlas, float pixelsPerUnit);

  SpriteId add(const Sprite& sprite);
  void update(SpriteId id, const Sprite& sprite);
  void remove(SpriteId id);
  [[nodiscard]] bool contains(SpriteId id) const { return slots_.contains(id); }
  [[nodiscard]] const Sprite& spriteOf(SpriteId id) const;
  // Makes anew the records whose image has changed.
  void refresh();
  void setTieOrder(SpriteId id, std::int64_t order);
  [[nodiscard]] bool hasAnyTieOrder() const { return hasAnyTieOrder_; }
  [[nodiscard]] std::int64_t tieOrderOf(std::size_t index) const { return slots_[owners_[index]].tieOrder; }
  void putUnder(SpriteId id, TileLayerId layer);
  [[nodiscard]] bool hasAnyUnderTiles() const { return hasAnyUnderTiles_; }
  // Returns the tile layer that the sprite of this kept record was put under.
  [[nodiscard]] std::optional<TileLayerId> layerOver(std::size_t index) const {
    return slots_[owners_[index]].layerOver;
  }

  [[nodiscard]] detail::SpriteQueue& queue() { return queue_; }
  void submit(const Sprite& sprite);
  void submit(const Sprite& sprite, Tag tag);
  void clearSubmitted() override {
    if (std::exchange(submittedRecordCount_, 0) > 0) queue_.recent = {};
    queue_.next = submitted_.data();
    notes_.clear();
  }

  // An index counts the kept records and then the submitted instances.
  [[nodiscard]] std::size_t size() const { return kept_.size() + submitted().size(); }
  [[nodiscard]] SpriteRecord recordAt(std::size_t index) const {
    if (index < kept_.size()) return kept_[index];
    const SpriteInstance& instance = submitted_[index - kept_.size()];
    SpriteRecord record = submittedRecords_[instance.record];
    record.position = instance.position;
    return record;
  }
  // Returns the sprite that a record was made from. A submitted one's position may be that of another like
  // it.
  [[nodiscard]] const Sprite& sourceOf(std::size_t index) const {
    return index < kept_.size() ? slots_[owners_[index]].sprite
                                : sources_[submitted_[index - kept_.size()].record].sprite;
  }
  // A kept sprite that has been moved a few times is an actor, and no part of the scenery.
  [[nodiscard]] bool isRestless(std::size_t index) const {
    return slots_[owners_[index]].moves > kMostSceneryMoves;
  }
  [[nodiscard]] Thing thingOf(std::size_t index) const;
  [[nodiscard]] EffectId effectOf(std::size_t index) const;

  // These are in the order of adding, which breaks ties. Removed sprites leave dead records, up to half of
  // all.
  [[nodiscard]] std::span<const SpriteRecord> kept() const { return kept_; }
  [[nodiscard]] std::span<const SpriteInstance> submitted() const { return {submitted_.data(), queue_.next}; }
  [[nodiscard]] std::span<const SpriteRecord> submittedRecords() const {
    return {submittedRecords_.data(), submittedRecordCount_};
  }
  // It has every kept record that is alive and has a place.
  [[nodiscard]] const SpriteIndex& index() const { return index_; }

  [[nodiscard]] std::uint32_t firstRecordOf(SpriteId id) const { return slots_[id.index].first; }

  // This rises with every change to a kept sprite.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  // Calls visit(first, end) on runs of the kept records, which hold all that have changed since that
  // revision.
  template <class Visit>
  void forEachEditSince(std::uint64_t revision, Visit visit) const {
    if (revision == revision_) return;
    const auto isEdited = [&](std::uint64_t block) { return block > revision; };
    const auto begin = blockRevisions_.begin();
    for (auto run = std::ranges::find_if(blockRevisions_, isEdited); run != blockRevisions_.end();) {
      const auto end = std::find_if_not(run, blockRevisions_.end(), isEdited);
      visit((run - begin) * kBlockSize, std::min((end - begin) * kBlockSize, kept_.size()));
      run = std::find_if(end, blockRevisions_.end(), isEdited);
    }
  }
  // The log has each kept record as it was before an edit, and as it is after.
  [[nodiscard]] const ChangeLog<SpriteChange>& changes() const { return changes_; }

 private:
  struct Slot {
    std::uint32_t first = 0, count = 0;  // These are its records.
    Sprite sprite;
    std::uint64_t imageRevision = 0;  // Its records were made for this shape revision.
    glm::vec2 largestPiece{0};
    std::optional<TileLayerId> layerOver;
    std::int64_t tieOrder = 0;
    std::uint64_t moves = 0;
  };

  // What a submitted record was made from.
  struct Source {
    Sprite sprite;
    std::uint32_t pieceNumber = 0;  // It counts the pieces of the image.
  };

  // What a submitted sprite has that its records have no room for.
  struct Note {
    std::size_t first = 0, end = 0;
    Tag tag{};
    EffectId effect{};
  };

  [[nodiscard]] Note noteOf(std::size_t submitted) const;
  void fill(SpriteRecord& record, const Sprite& sprite, std::uint32_t piece) const;
  void fillSubmitted(std::uint32_t index, const Sprite& sprite, std::uint32_t piece);
  void submitPieces(const Sprite& sprite);
  [[nodiscard]] Slot& slotOf(SpriteId id);
  void write(Slot& slot, const Sprite& sprite);
  void file(std::uint32_t index);
  void fileAll();
  void touch(std::size_t first, std::size_t end);
  void retire(const Slot& slot, std::uint32_t reused);
  void compact();

  const Atlas& atlas_;
  float unitsPerTexel_;
  std::vector<SpriteRecord> kept_;
  // These never shrink, so that a submit need not clear an element first.
  std::vector<SpriteInstance> submitted_;
  std::vector<SpriteRecord> submittedRecords_;
  std::vector<Source> sources_;
  std::uint32_t submittedRecordCount_ = 0;
  detail::SpriteQueue queue_;          // It fills `submitted_`.
  std::vector<std::uint32_t> owners_;  // Each kept record has the index of its slot here.
  SlotMap<Slot> slots_;
  SpriteIndex index_;
  std::vector<Note> notes_;
  std::vector<std::uint64_t> blockRevisions_;  // Each is the revision of a block's last change.
  ChangeLog<SpriteChange> changes_;
  std::uint64_t revision_ = 0;
  std::size_t dead_ = 0;
  bool hasAnyUnderTiles_ = false, hasAnyTieOrder_ = false;
};

}  // namespace relief::render
