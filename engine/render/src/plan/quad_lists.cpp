#include "plan/quad_lists.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace relief::render {
namespace {

using Plane = PixelMask::Plane;

template <class Visit>
void forEachQuad(const Item& item, unsigned parts, Visit visit) {
  for (; parts != 0; parts &= parts - 1)
    visit(item.ref | (static_cast<QuadRef>(std::countr_zero(parts)) << kRefPartShift));
}

// Takes items from near to far. What is taken in the coverage is then nearer than any upright card to come.
// It is nearer than level art to come too, as long as that lies no higher than the feet of all that took it.
class Cropper {
 public:
  Cropper(const Gathered& gathered, Coverage& coverage, FramePlan& plan)
      : gathered_(gathered),
        coverage_(coverage),
        plan_(plan),
        hasGround_(gathered.artViews.front().hasGround()) {}

  void add(const SortEntry& entry) {
    const Item& item = gathered_.items[indexOf(entry)];
    const Footprint& footprint = gathered_.footprints[indexOf(entry)];
    const bool upright = (entry.key & kUprightBit) != 0;
    const bool known = footprint.mask != 0 && (item.flags & Item::kSunk) == 0;
    const bool crops =
        known && ((upright && item.parts == partBit(Part::Whole)) || item.groundKey <= lowestFeet_);
    const bool solid = (item.flags & Item::kSolid) != 0;
    if ((item.flags & Item::kSoft) != 0)
      list(item, crops ? &footprint : nullptr, solid ? Plane::MayBeSoft : Plane::MayShow);
    if (!solid || !list(item, crops ? &footprint : nullptr, Plane::MayBeSolid) || !known) return;

    // A card's part on the ground, and the row next to it, can tie with other level art.
    coverage_.take(gathered_.masks, footprint, upright && hasGround_ ? footprint.creaseRow + 1 : footprint.y);
    lowestFeet_ = std::min(lowestFeet_, item.groundKey);
  }

 private:
  // Returns whether anything is left to draw.
  bool list(const Item& item, const Footprint* footprint, Plane plane) {
    if (footprint != nullptr) {
      const std::span<const Crop> crops = coverage_.leftOf(gathered_.masks, *footprint, plane);
      int cost = -kPixelsPerQuad;
      for (const Crop& crop : crops) cost += crop.area() + kPixelsPerQuad;
      const bool creased = !std::has_single_bit(item.parts);
      if (creased || static_cast<float>(cost) <
                         gathered_.masks.mask(*footprint).hullPixels[static_cast<std::size_t>(plane)]) {
        for (const Crop& crop : crops) {
          const unsigned sides = (crop.high.y >= footprint->creaseRow ? partBit(Part::AboveCrease) : 0U) |
                                 (crop.low.y <= footprint->creaseRow ? partBit(Part::BelowCrease) : 0U);
          push(item, creased ? sides : item.parts, crop, plane);
        }
        return !crops.empty();
      }
    }
    push(item, item.parts, {}, plane);
    return true;
  }

  // The translucent list is built back to front, word by word.
  void push(const Item& item, unsigned parts, const Crop& crop, Plane plane) {
    const auto low = static_cast<std::uint32_t>(crop.low.x | (crop.low.y << 16));
    const auto high = static_cast<std::uint32_t>(crop.high.x | (crop.high.y << 16));
    forEachQuad(item, parts, [&](QuadRef ref) {
      const bool solid = plane == Plane::MayBeSolid;
      for (const std::uint32_t word : {solid ? ref : high, low, solid ? high : ref})
        (solid ? plan_.solid : plan_.translucent).push_back(word);
    });
  }

  const Gathered& gathered_;
  Coverage& coverage_;
  FramePlan& plan_;
  bool hasGround_;
  std::uint64_t lowestFeet_ = std::numeric_limits<std::uint64_t>::max();
};

}  // namespace

void listQuads(const Gathered& gathered, FramePlan& plan) {
  const std::span<const SortEntry> order = gathered.order;
  for (std::size_t i = 0; i < order.size(); ++i) {
    __builtin_prefetch(&gathered.items[indexOf(ahead(order, i, 2))]);
    const Item item = gathered.items[indexOf(order[i])];
    forEachQuad(item, item.parts, [&](QuadRef ref) {
      if ((item.flags & Item::kSolid) != 0) plan.solid.push_back(ref);
      if ((item.flags & Item::kSoft) != 0) plan.translucent.push_back(ref);
    });
  }
  std::ranges::reverse(plan.solid);
}

void listCroppedQuads(const Gathered& gathered, Coverage& coverage, FramePlan& plan) {
  coverage.reset(gathered.lens.size);
  Cropper cropper(gathered, coverage, plan);
  for (const SortEntry& entry : std::views::reverse(gathered.order)) cropper.add(entry);
  std::ranges::reverse(plan.translucent);
}

}  // namespace relief::render
