// Covers what the occlusion clipper leaves of opaque cards with dots: square point primitives, which cost a
// software driver far less than two triangles. The depth test hides what a dot has beyond its rectangle.
//
// A draw call has only one kind of primitive, so the dots stand in for all of the quads or for none.
#pragma once

#include "order/pass_items.hpp"
#include "software/coverage.hpp"

namespace relief::render {

struct SceneData;

class CardDots {
 public:
  void begin(const SceneData& scene, const SortedItems& sorted);
  // Notes the rectangles that are left of a card with one depth all over, which is listed as so many quads.
  void add(DrawItem card, std::span<const ClipRect> rects, std::size_t quads);
  // Puts the dots in the place of the quads, if they cover all of those and cost less.
  void offer(PassItems& lists);

 private:
  ItemList dots_;
  int largest_ = 0;  // With 0 this frame has no dots.
  std::size_t quads_ = 0;
  std::int64_t savedPixels_ = 0;
};

}  // namespace relief::render
