// Chooses the pages of splats that a view draws, when the scene has more than its budget. It starts from each
// cloud's coarsest page, and refines the one that is most blurred on the screen until the budget is spent or
// no blur would show.
#pragma once

#include "drawables/splats/cloud_store.hpp"
#include "view/volume.hpp"

namespace relief::render {

class SplatCut {
 public:
  // `shown` has the place in CloudStore::order() of each cloud in view. It returns whether the choice has
  // changed.
  bool choose(const CloudStore& clouds, std::span<const std::uint32_t> shown, const ViewConstants& view);
  // Returns whether there was a choice to drop.
  bool clear();

  // Returns the chosen pages of the cloud at that place, as indices of SplatLevels::pages in rising order.
  [[nodiscard]] std::span<const std::uint32_t> pagesOf(std::uint32_t cloud) const;

 private:
  struct Candidate {
    double blurPixels;
    std::uint32_t cloud, page, level;
    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  std::vector<Candidate> open_;                 // It is a heap.
  std::vector<std::uint64_t> chosen_, before_;  // Each is a cloud above a page.
  std::vector<std::uint32_t> pages_;
};

}  // namespace relief::render
