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

  // A set's levels of detail take room only once they are drawn. Their order follows their records.
  enum class Part : std::uint8_t { Own, Levels };

  // Call this before placeOf() in each frame. Sets of more than `mostWithoutLevels` splats get their levels.
  void plan(const CloudStore& clouds, const AssetStore& assets, std::size_t mostWithoutLevels);
  [[nodiscard]] Place placeOf(const Cloud& cloud, Part part = Part::Own) const;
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
    Part part;
    Rows records, shRows;
    bool isSent = false;
  };

  [[nodiscard]] const Resident* find(const Cloud& cloud, Part part) const;
  void send(const Resident& resident, const PackedSplats& set, Uploader& uploader);
  // Returns the first gap that is long enough.
  [[nodiscard]] Rows roomFor(std::size_t count, Rows Resident::* rows) const;
  void dropOutdated(const AssetStore& assets);

  std::vector<Resident> sets_;
  bool hasSent_ = false;
};

}  // namespace relief::render
