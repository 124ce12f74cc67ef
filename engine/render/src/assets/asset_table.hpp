// The assets of one kind in a store. An id is one 32-bit number:
//
//   | 6 bits: the store's tag | 6 bits: the slot's generation | 20 bits: the slot's index |
//
// The number 0 also names the first slot, since that is what a default id has always meant.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <relief/core/assert.hpp>
#include <span>
#include <unordered_map>
#include <utility>

#include "assets/stable_vector.hpp"
#include "assets/store_core.hpp"

namespace relief::render {

inline constexpr unsigned kAssetGenerationBits = 6;
inline constexpr std::uint32_t kMaxAssets = 1U << kAssetIndexBits;

// What counts the holders of assets, whatever their kind. The store's lock must be held.
class HeldAssets {
 public:
  HeldAssets() = default;
  HeldAssets(const HeldAssets&) = delete;
  HeldAssets& operator=(const HeldAssets&) = delete;
  virtual ~HeldAssets() = default;

  // Returns the number that the asset was given, or nothing if it is gone. It throws Misuse for a number of
  // another store.
  [[nodiscard]] virtual std::optional<std::uint32_t> ownNumber(std::uint32_t number) const = 0;
  // These two take a number that ownNumber() returned.
  virtual void hold(std::uint32_t number) = 0;
  // Returns whether that was the last hold, so that the asset is gone.
  virtual bool release(std::uint32_t number) = 0;
};

struct TableRules {
  const char* foreignError;   // This names the Misuse for an id of another store.
  bool startsAtZero = false;  // The first asset's id is 0, because that has a public name.
};

template <class Id, class Value>
class AssetTable : public HeldAssets {
 public:
  AssetTable(StoreCore& core, TableRules rules) : core_(core), rules_(rules) {}

  // Returns null for an asset that is gone.
  [[nodiscard]] const Value* find(Id id) const {
    return isLive(static_cast<std::uint32_t>(id)) ? &at(slotOf(id)) : nullptr;
  }
  [[nodiscard]] Value* find(Id id) {
    return isLive(static_cast<std::uint32_t>(id)) ? &at(slotOf(id)) : nullptr;
  }

  // These go by slot. One that is free has a default value, and an id that names nothing.
  [[nodiscard]] std::uint32_t size() const { return slots_.size(); }
  [[nodiscard]] const Value& at(std::uint32_t slot) const { return slots_[slot].value; }
  [[nodiscard]] Value& at(std::uint32_t slot) { return slots_[slot].value; }
  [[nodiscard]] Id idAt(std::uint32_t slot) const { return static_cast<Id>(slots_[slot].number.load()); }
  [[nodiscard]] bool isUsed(std::uint32_t slot) const { return slots_[slot].number != kFree; }

  [[nodiscard]] std::size_t room() const { return kMaxAssets - size() + free_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  // The new asset is held once.
  Id add(Value value, std::size_t bytes) {
    expect(room() > 0, "TooManyAssets", "a store holds at most 1,048,576 assets of each kind");
    std::uint32_t index = 0;
    if (free_.size() > kRestingSlots || size() == kMaxAssets) {
      index = free_.front();
      free_.pop_front();
    } else {
      index = slots_.grow();
    }
    Slot& slot = slots_[index];
    set(index, std::move(value), bytes);
    slot.holds = 1;
    const std::uint32_t generation = slot.generation % (1U << kAssetGenerationBits);
    const bool isZero = rules_.startsAtZero && index == 0 && slot.generation == 0;
    slot.number =
        isZero ? 0 : (((core_.tag() << kAssetGenerationBits) | generation) << kAssetIndexBits) | index;
    return idAt(index);
  }

  void set(std::uint32_t slot, Value value, std::size_t bytes) {
    unshare(slot);
    at(slot) = std::move(value);
    bytes_ += bytes - std::exchange(slots_[slot].bytes, bytes);
  }

  // Holds and returns the shared asset with that hash of which isSame(slot) holds, if there is one.
  template <class IsSame>
  [[nodiscard]] std::optional<Id> holdShared(std::size_t hash, IsSame isSame) {
    for (auto [entry, end] = shared_.equal_range(hash); entry != end; ++entry) {
      if (!isSame(entry->second)) continue;
      ++slots_[entry->second].holds;
      return idAt(entry->second);
    }
    return std::nullopt;
  }
  void share(std::uint32_t slot, std::size_t hash) {
    slots_[slot].hash = hash;
    shared_.emplace(hash, slot);
  }
  // An asset that has been edited no longer has the content that it was shared for.
  void unshare(std::uint32_t slot) {
    const std::optional<std::size_t> hash = std::exchange(slots_[slot].hash, std::nullopt);
    if (!hash) return;
    auto entry = shared_.equal_range(*hash).first;
    while (entry->second != slot) ++entry;
    shared_.erase(entry);
  }

  [[nodiscard]] std::optional<std::uint32_t> ownNumber(std::uint32_t number) const override {
    if (!isLive(number)) return std::nullopt;
    return slots_[slotOf(number)].number.load();
  }
  void hold(std::uint32_t number) override { ++slots_[slotOf(number)].holds; }
  bool release(std::uint32_t number) override {
    if (--slots_[slotOf(number)].holds > 0) return false;
    beforeFreeing(static_cast<Id>(number));
    vacate(slotOf(number));
    return true;
  }

 protected:
  virtual void beforeFreeing(Id id) { core_.noteReshape(id); }
  void vacate(std::uint32_t slot) {
    slots_[slot].number = kFree;
    ++slots_[slot].generation;
    set(slot, Value{}, 0);
    free_.push_back(slot);
  }
  [[nodiscard]] StoreCore& core() const { return core_; }

 private:
  static constexpr std::uint32_t kFree = ~0U;
  // So many slots rest before one is used again. An id then comes round only after 16,384 removals.
  static constexpr std::size_t kRestingSlots = 256;

  struct Slot {
    std::atomic<std::uint32_t> number{kFree};
    std::uint32_t holds = 0, generation = 0;
    Value value;
    std::size_t bytes = 0;
    std::optional<std::size_t> hash;
  };

  [[nodiscard]] bool isLive(std::uint32_t number) const {
    const std::uint32_t index = slotOf(number);
    if (index < size() && slots_[index].number == number && number != kFree) return true;
    const std::uint32_t tag = number >> (kAssetIndexBits + kAssetGenerationBits);
    expect(index < size() && (number == 0 || tag == core_.tag()), rules_.foreignError,
           "the id is not of this scene's asset store");
    return number == 0 && !rules_.startsAtZero && isUsed(0);
  }

  StoreCore& core_;
  TableRules rules_;
  StableVector<Slot> slots_;
  std::deque<std::uint32_t> free_;
  std::unordered_multimap<std::size_t, std::uint32_t> shared_;
  std::size_t bytes_ = 0;
};

// Mixes the bytes of a vector or span into a hash.
template <class Values>
[[nodiscard]] std::size_t hashOfBytes(const Values& values, std::size_t before = 0) {
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
  return (before * 31) + std::hash<std::string_view>{}(bytes);
}

template <class Values>
[[nodiscard]] bool haveSameBytes(const Values& a, const Values& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

}  // namespace relief::render
