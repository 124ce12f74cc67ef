// Occlusion clipping, for software rasterisers. A GPU rejects hidden pixels for next to nothing, but a
// software driver pays for each pixel of a quad. So this walks from near to far over a bit mask of the
// picture, and cuts each card and flat down to the rectangles that are left. The picture is the same.
//
// The engine works without this folder.
#pragma once

#include "order/pass_items.hpp"
#include "software/card_dots.hpp"
#include "software/coverage.hpp"

namespace relief::render {

struct SceneData;

class OcclusionClipper final : public ItemFilter {
 public:
  explicit OcclusionClipper(const SceneData& scene) : scene_(scene) {}

  [[nodiscard]] bool suits(const ViewConstants& view) const override;
  void list(const SortedItems& sorted, PassItems& lists) override;

 private:
  class Walk;

  // What is known of one item.
  struct Note {
    Footprint footprint;
    bool isExact = false;    // Its place in the order is that of each of its pixels.
    bool isPainted = false;  // The translucent pass can draw all of its upright part.
  };

  template <class Visit>
  void forEachFromNearest(const SortedItems& sorted, Visit visit);
  [[nodiscard]] bool findExact(const SortedItems& sorted);
  void findPainted(const SortedItems& sorted);

  const SceneData& scene_;
  PixelMasks masks_;
  Coverage coverage_;
  CardDots dots_;
  ScreenGrid inexact_;  // Cells are marked where something translucent may be out of its place.
  std::vector<Note> notes_;
};

}  // namespace relief::render
