// What the parts of an asset store share: its lock, the tag in its ids, and the log of its edits.
#pragma once

#include <atomic>
#include <mutex>
#include <relief/render/assets.hpp>

#include "scene/change_log.hpp"

namespace relief::render {

// An asset that was removed or changed.
struct AssetEdit {
  AssetId id{ImageId::White};
  PixelRect patch;  // If this has a size, only those texels of a texture changed.
};

// Returns a number that changes when either does.
[[nodiscard]] inline std::uint64_t mixRevisions(std::uint64_t first, std::uint64_t second) {
  return (first * 0x9e3779b97f4a7c15U) + second;
}

class StoreCore {
 public:
  StoreCore();
  StoreCore(const StoreCore&) = delete;
  StoreCore& operator=(const StoreCore&) = delete;
  ~StoreCore();

  // Every change is made under this lock. An asset that is known to exist can be read without it.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() const { return std::unique_lock(mutex_); }
  // Up to 62 stores at a time each have their own.
  [[nodiscard]] std::uint32_t tag() const { return tag_; }
  [[nodiscard]] std::uint64_t nextRevision() { return ++revision_; }

  // Notes an edit that the GPU's copy of a texture or mesh must follow.
  void noteUpload(const AssetEdit& edit) { uploads_.add(edit); }
  [[nodiscard]] const ChangeLog<AssetEdit>& uploads() const { return uploads_; }

  // Notes an edit after which scenes must measure, sort or shadow their things anew.
  void noteReshape(AssetId id) {
    reshapes_.add({id});
    reshapeCount_ = reshapes_.count();
  }
  [[nodiscard]] const ChangeLog<AssetEdit>& reshapes() const { return reshapes_; }
  // This needs no lock.
  [[nodiscard]] std::uint64_t reshapeCount() const { return reshapeCount_; }

 private:
  mutable std::recursive_mutex mutex_;
  std::uint32_t tag_;
  std::uint64_t revision_ = 0;
  ChangeLog<AssetEdit> uploads_, reshapes_;
  std::atomic<std::uint64_t> reshapeCount_{0};
};

}  // namespace relief::render
