// Names for things that come and go. A handle is an index and a generation, so a stale one is known for
// stale.
#pragma once

#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

namespace relief {

// `Tag` keeps the handles of different things apart. The default one names nothing.
template <class Tag>
struct Handle {
  std::uint32_t index = 0, generation = 0;

  explicit operator bool() const { return generation != 0; }
  // One number, which rises with the index.
  [[nodiscard]] std::uint64_t key() const { return (std::uint64_t{index} << 32U) | generation; }
  friend auto operator<=>(const Handle&, const Handle&) = default;
};

// Hands them out. Index 0 is never used, and the index that was freed last is used next.
template <class Tag>
class HandlePool {
 public:
  Handle<Tag> make() {
    if (free_.empty()) {
      free_.push_back(end());
      generations_.push_back(0);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    ++live_;
    return {index, ++generations_[index]};
  }

  // It must be live. An index whose generations have run out is not used again.
  void release(std::uint32_t index) {
    --live_;
    if (++generations_[index] != 0) free_.push_back(index);
  }

  [[nodiscard]] bool isLive(std::uint32_t index) const {
    return index < end() && generations_[index] % 2 == 1;
  }
  [[nodiscard]] bool contains(Handle<Tag> handle) const {
    return isLive(handle.index) && generations_[handle.index] == handle.generation;
  }
  // Live only if the index is.
  [[nodiscard]] Handle<Tag> at(std::uint32_t index) const { return {index, generations_[index]}; }
  // Those that are used next, the last first.
  [[nodiscard]] const std::vector<std::uint32_t>& freed() const { return free_; }
  // Above every index so far.
  [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(generations_.size()); }
  [[nodiscard]] std::size_t size() const { return live_; }

  // These and freed() are all that a save needs.
  [[nodiscard]] const std::vector<std::uint32_t>& generations() const { return generations_; }
  // Returns false, and changes nothing, if no pool could have held those two.
  [[nodiscard]] bool restore(std::vector<std::uint32_t> generations, std::vector<std::uint32_t> freed) {
    if (generations.empty() || generations[0] != 0) return false;
    std::vector<bool> isFree(generations.size());
    for (const std::uint32_t index : freed) {
      if (index == 0 || index >= isFree.size() || isFree[index] || generations[index] % 2 == 1) return false;
      isFree[index] = true;
    }
    generations_ = std::move(generations);
    free_ = std::move(freed);
    live_ = 0;
    for (const std::uint32_t generation : generations_) live_ += generation % 2;
    return true;
  }

 private:
  std::vector<std::uint32_t> generations_{0};  // odd while live
  std::vector<std::uint32_t> free_;
  std::size_t live_ = 0;
};

}  // namespace relief
