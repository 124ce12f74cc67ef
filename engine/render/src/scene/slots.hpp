// Values that are named by an index and a generation, so that a stale id is known for one.
#pragma once

#include <cstdint>
#include <vector>

namespace relief::render {

template <class Value>
class Slots {
 public:
  std::uint32_t add(const Value& value) {
    if (free_.empty()) {
      free_.push_back(size());
      values_.emplace_back();
      generations_.push_back(0);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    values_[index] = value;
    ++generations_[index];
    return index;
  }

  void remove(std::uint32_t index) {
    ++generations_[index];
    free_.push_back(index);
  }

  template <class Id>
  [[nodiscard]] Id idOf(std::uint32_t index) const {
    return {index, generations_[index]};
  }
  template <class Id>
  [[nodiscard]] bool contains(Id id) const {
    return id.index < size() && generations_[id.index] == id.generation && isUsed(id.index);
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(values_.size()); }
  [[nodiscard]] std::size_t used() const { return values_.size() - free_.size(); }
  [[nodiscard]] bool isUsed(std::uint32_t index) const { return generations_[index] % 2 == 1; }
  [[nodiscard]] Value& operator[](std::uint32_t index) { return values_[index]; }
  [[nodiscard]] const Value& operator[](std::uint32_t index) const { return values_[index]; }

 private:
  std::vector<Value> values_;
  std::vector<std::uint32_t> generations_;  // odd while in use
  std::vector<std::uint32_t> free_;
};

}  // namespace relief::render
