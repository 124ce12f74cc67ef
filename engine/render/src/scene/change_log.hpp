// The latest edits of a store, for whoever keeps something made from it. It allocates once.
#pragma once

#include <cstdint>
#include <vector>

namespace relief::render {

template <class Change>
class ChangeLog {
 public:
  void add(const Change& change) {
    if (ring_.empty()) ring_.resize(kLength);
    ring_[count_++ % kLength] = change;
  }
  // For an edit too wide to describe.
  void addEverything() { count_ += kLength + 1; }

  [[nodiscard]] std::uint64_t count() const { return count_; }

  // Visits what came after the first `seen` changes. If that is no longer known, returns false instead.
  template <class Visit>
  [[nodiscard]] bool since(std::uint64_t seen, Visit visit) const {
    if (count_ - seen > kLength) return false;
    for (; seen < count_; ++seen) visit(ring_[seen % kLength]);
    return true;
  }

 private:
  static constexpr std::size_t kLength = 2048;
  std::vector<Change> ring_;
  std::uint64_t count_ = 0;
};

}  // namespace relief::render
