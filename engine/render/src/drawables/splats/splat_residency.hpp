// Where the splat sets that a scene's clouds have used lie in the GPU's tables. A set keeps its place until
// it is replaced or removed, and a later set may then take it.
#pragma once

#include "drawables/splats/cloud_store.hpp"
#include "shading/uploader.hpp"

namespace relief::render {

class SplatResidency {
 public:
  struct Place {
    std::uint32_t firstRecord = 0, firstShRow = 0;
  };

  // Call this before placeOf() in each frame.
  void plan(const CloudStore& clouds, const AssetStore& assets);
  [[nodiscard]] Place placeOf(const Cloud& cloud) const;
  void upload(const AssetStore& assets, Uploader& uploader);
  [[nodiscard]] std::size_t bytes() const {
    return sets_.empty() ? 0 : splats.capacity() + harmonics.capacity();
  }

  Table splats{4, TableUse::Shared}, harmonics{4, TableUse::Shared};

 private:
  struct Rows {
    std::uint32_t first = 0, count = 0;
  };
  struct Resident {
    SplatSetId id;
    std::uint64_t revision;
    Rows records, shRows;
    bool isSent = false;
  };

  // Returns the first gap that is long enough.
  [[nodiscard]] Rows roomFor(std::size_t count, Rows Resident::* rows) const;
  void dropOutdated(const AssetStore& assets);

  std::vector<Resident> sets_;
  bool hasSent_ = false;
};

}  // namespace relief::render
