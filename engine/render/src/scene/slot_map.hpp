// Values that are named by handles, so that a stale id is known for one. Index 0 is never used.
#pragma once

#include <cstdint>
#include <relief/core/handle.hpp>
#include <vector>

namespace relief::render {

template <class Value>
class SlotMap {
 public:
  std::uint32_t add(const Value& value) {
    const std::uint32_t index = handles_.make().index;
    values_.resize(handles_.end());
    values_[index] = value;
    return index;
  }
  void remove(std::uint32_t index) { handles_.release(index); }

  // `Id` has the fields of a Handle. One map may serve several kinds of id, as that of brushes and instances
  // does.
  template <class Id>
  [[nodiscard]] Id idOf(std::uint32_t index) const {
    return {index, handles_.at(index).generation};
  }
  template <class Id>
  [[nodiscard]] bool contains(Id id) const {
    return handles_.contains({id.index, id.generation});
  }
  // Every index is below this.
  [[nodiscard]] std::uint32_t size() const { return handles_.end(); }
  [[nodiscard]] std::size_t used() const { return handles_.size(); }
  [[nodiscard]] bool isUsed(std::uint32_t index) const { return handles_.isLive(index); }

  [[nodiscard]] Value& operator[](std::uint32_t index) { return values_[index]; }
  [[nodiscard]] const Value& operator[](std::uint32_t index) const { return values_[index]; }

 private:
  HandlePool<SlotMap> handles_;
  std::vector<Value> values_;
};

}  // namespace relief::render
