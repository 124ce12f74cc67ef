// The first stage of a plan: all that is in view, in no order. The drawables fill it.
#pragma once

#include <limits>
#include <vector>

#include "order/depth_key.hpp"
#include "order/item.hpp"
#include "view/card_plane.hpp"

namespace relief::render {

// An underlay, such as a tile layer, has too many faces to bias one by one. Its drawable tilts them like
// shingles, so that each lies a step over those that it overlaps. Underlays lie below bias 0, the last
// uppermost.
struct Underlay {
  int layer = 0;
  float steps = 0;  // Its shingles span so many.
};

// A stacked item, such as a brush, knew its ties before the frame. Those of one height do not overlap, so
// they do not raise each other, and a floor of many brushes takes one step.
struct Stack {
  static constexpr std::uint16_t kTooHigh = 255;  // Items of this height may overlap after all.

  std::uint16_t height = 0;
  std::int16_t leastBias = 0;  // This counts steps.
  float farthest = 0;
  ScreenRect rect{};
};

// A level surface that is seen from above, and that things can be immersed in. See plan/immersion.hpp.
struct Liquid {
  ScreenRect rect;
  double height;
  double foamHeight;  // What is higher above it than this raises no foam.
  std::uint8_t drawable;
};

struct VisibleSet {
  void reset(const ViewConstants& constants, bool wantsDetails);

  // Adds an item. Its faces and its place follow, in that order.
  Item& add(const Item& item) { return items.emplace_back(item); }
  // `key` has the face's plane, the acrossKey of its normal and its tieKey.
  void addFace(std::uint64_t key, CellSpan span, unsigned face) {
    (items.back().has(Item::kUnderlay) ? underlayFaces : faces)
        .push_back(faceEntry(key, span, items.size() - 1, face));
  }
  // Gives it a place in the order, which every translucent item needs.
  void place(std::uint64_t key, ScreenRect rect, CellSpan span) {
    order.emplace_back() = {key, entryValue(span, items.size() - 1)};
    if (keepsDetails) details.push_back({rect, key});
  }
  // An opaque item can go without one, if its drawable has a better order for it.
  void leaveUnordered(int layer, ScreenRect rect) {
    unordered.push_back({planeKey(layer, 0), items.size() - 1});
    if (keepsDetails) details.push_back({rect});
  }

  // Adds what another thread has culled for the same view. All of that has a place, and none of it is stacked
  // or part of an underlay.
  void append(const VisibleSet& part);

  // Says that the last item is a plane or a box that is seen through.
  void markDivider() {
    items.back().draw.flags |= DrawItem::kMayDivide;
    mayHaveDividers = true;
  }

  // Makes room in the depth buffer, along the view axis.
  void widenDepths(float itsNearest, float itsFarthest) {
    nearest = std::min(nearest, itsNearest);
    farthest = std::max(farthest, itsFarthest);
  }

  ViewConstants view{};
  CardPlane cards;
  ScreenCells cells;
  bool keepsDetails = false;
  bool isFiltered = false;  // An ItemFilter will list the items, so all that can be an item should be one.

  std::vector<Item> items;
  std::vector<ItemDetail> details;  // There is one for each item, or none.
  std::vector<SortEntry> order, unordered;
  std::vector<SortEntry> faces, underlayFaces;  // The second list keeps the order of the underlays.
  std::vector<Underlay> underlays;
  std::vector<Stack> stacks;

  // The rest tell of things that are drawn without being items.
  std::vector<int> layers;
  std::vector<ScreenRect> needsDepth;  // Here something tests against the depth of all that is opaque.
  // These are the layers and the places of the particles and splats that are few enough to be peeled.
  std::vector<std::pair<int, ScreenRect>> points;
  std::vector<std::pair<ScreenRect, double>> pointFeet;  // Each group of points reaches down to that height.
  std::vector<Liquid> liquids;
  bool hasUnbiasedCards = false;  // No card may be biased far, because these would not make way.
  bool hasComputedTiles = false;  // These need their shingles, since they cannot be repainted.

  float nearest = 0, farthest = 0;  // A stacked item has its farthest depth in its Stack instead.
  float biasSlack = 0;  // A step is also worth so many units, because far corners round more coarsely.
  bool hasFilteredArt = false, mayHaveDividers = false;
};

inline void VisibleSet::reset(const ViewConstants& constants, bool wantsDetails) {
  view = constants;
  cards = CardPlane(view);
  cells = ScreenCells(view.size);
  keepsDetails = wantsDetails;
  items.clear();
  details.clear();
  for (std::vector<SortEntry>* entries : {&order, &unordered, &faces, &underlayFaces}) entries->clear();
  underlays.clear();
  stacks.clear();
  layers.clear();
  needsDepth.clear();
  points.clear();
  pointFeet.clear();
  liquids.clear();
  nearest = std::numeric_limits<float>::max();
  farthest = std::numeric_limits<float>::lowest();
  biasSlack = 0;
  hasUnbiasedCards = hasComputedTiles = hasFilteredArt = mayHaveDividers = false;
}

}  // namespace relief::render
