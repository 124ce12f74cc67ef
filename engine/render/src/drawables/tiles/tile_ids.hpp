// Hands out the ids of tile types and tile layers. An id has 32 bits: its slot, under the low bits of how
// many times that slot was used before. So a stale id is known for one, until that count has wrapped round.
#pragma once

#include <cstdint>
#include <relief/core/handle.hpp>

namespace relief::render {

// Slots count from `FirstSlot`.
template <class Id, unsigned SlotBits, std::uint32_t FirstSlot>
class TileIds {
 public:
  static constexpr std::uint32_t kSlots = 1U << SlotBits;

  [[nodiscard]] static std::uint32_t slotOf(Id id) { return static_cast<std::uint32_t>(id) & (kSlots - 1); }

  [[nodiscard]] bool isFull() const { return pool_.size() + FirstSlot == kSlots; }
  // Returns a free slot.
  std::uint32_t take() { return pool_.make().index - kShift; }
  void release(std::uint32_t slot) { pool_.release(slot + kShift); }

  [[nodiscard]] Id idOf(std::uint32_t slot) const {
    return static_cast<Id>(slot | ((pool_.at(slot + kShift).generation / 2) << SlotBits));
  }
  [[nodiscard]] bool contains(Id id) const {
    return pool_.isLive(slotOf(id) + kShift) && idOf(slotOf(id)) == id;
  }

 private:
  static constexpr std::uint32_t kShift = 1 - FirstSlot;  // A pool's indices count from 1.
  HandlePool<Id> pool_;
};

}  // namespace relief::render
