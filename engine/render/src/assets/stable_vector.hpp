// An array that grows without moving its elements, so that one thread can read those that exist while another
// adds more. Each block is twice as long as the one before.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace relief::render {

template <class Value>
class StableVector {
 public:
  [[nodiscard]] std::uint32_t size() const { return size_.load(std::memory_order_acquire); }

  // Adds a default value, and returns its index.
  std::uint32_t grow() {
    const std::uint32_t index = size();
    if (const std::uint32_t shifted = index + kFirstLength; std::has_single_bit(shifted))
      blocks_[blockOf(shifted)] = std::vector<Value>(shifted);
    size_.store(index + 1, std::memory_order_release);
    return index;
  }

  [[nodiscard]] const Value& operator[](std::uint32_t index) const {
    const std::uint32_t shifted = index + kFirstLength;
    const unsigned block = blockOf(shifted);
    return blocks_[block][shifted - (kFirstLength << block)];
  }
  [[nodiscard]] Value& operator[](std::uint32_t index) {
    const std::uint32_t shifted = index + kFirstLength;
    const unsigned block = blockOf(shifted);
    return blocks_[block][shifted - (kFirstLength << block)];
  }

 private:
  static constexpr std::uint32_t kFirstLength = 8;
  static unsigned blockOf(std::uint32_t shifted) {
    return std::countl_zero(kFirstLength) - std::countl_zero(shifted);
  }

  std::array<std::vector<Value>, 29> blocks_;
  std::atomic<std::uint32_t> size_{0};
};

}  // namespace relief::render
