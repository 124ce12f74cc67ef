#include "plan/quad_lists.hpp"

#include <algorithm>
#include <bit>

namespace relief::render {
namespace {

using Plane = PixelMask::Plane;

QuadRef refTo(const Item& item, Part part) {
  return item.ref | (static_cast<QuadRef>(part) << kRefPartShift);
}

template <class Visit>
void forEachQuad(const Item& item, Visit visit) {
  for (unsigned parts = item.parts; parts != 0; parts &= parts - 1)
    visit(refTo(item, static_cast<Part>(std::countr_zero(parts))));
}

// How many pixels up a card ranks can bring the level art at its feet.
float tiePixels(const Gathered& gathered) {
  const Surface& view = gathered.artViews.front();
  const float lean = std::abs(view.frame.axis.z / glm::dot(view.cardNormal, view.frame.axis));
  const float height = static_cast<float>(gathered.rankReach) * std::max(lean, 1.0f);
  return height * std::abs(view.pixelFromArt[1].y) / std::max(view.risePerArt, 1e-6f);
}

// Takes items from near to far. What is taken in the coverage is then nearer than any upright card to come.
// It is nearer than level art to come too, as long as that lies no higher than the feet of all that took it.
class Cropper {
 public:
  Cropper(const Gathered& gathered, Coverage& coverage, FramePlan& plan)
      : gathered_(gathered),
        coverage_(coverage),
        plan_(plan),
        hasGround_(gathered.artViews.front().hasGround()),
        tiePixels_(tiePixels(gathered)) {}

  void add(const SortEntry& entry) {
    const Item& item = gathered_.items[indexOf(entry)];
    const Footprint& footprint = gathered_.footprints[indexOf(entry)];
    if (footprint.mask == 0 || item.has(Item::kUnsure)) {
      forEachQuad(item, [&](QuadRef ref) { listPasses(item, {ref}); });
      return;
    }
    const bool upright = (entry.key & kUprightBit) != 0;
    const int crease = footprint.rowAbove(0);
    // From this row up, a card is clear of all level art at its feet.
    const int clear = upright && hasGround_ ? footprint.rowAbove(tiePixels_) : Rows{}.first;
    bool shows = false;
    for (const Part part : {Part::WholeOnGround, Part::Whole, Part::BelowCrease, Part::AboveCrease}) {
      if ((item.parts & partBit(part)) == 0) continue;
      const bool stands = upright && (part == Part::Whole || part == Part::AboveCrease);
      Quad quad{refTo(item, part), stands || item.groundKey <= lowestFeet_ ? &footprint : nullptr};
      // With a row to spare, since the quad itself ends at the crease.
      if (part == Part::AboveCrease) quad.rows.first = crease - 1;
      if (part == Part::BelowCrease) quad.rows.end = crease + 1;
      if (stands && item.has(Item::kPainted)) {
        shows = list({quad.ref, &footprint, {.first = clear > crease ? clear : quad.rows.first}},
                     Plane::MayShow, kPaintedQuad) ||
                shows;
        if (clear <= crease) continue;
        quad.rows.end = clear;
      }
      shows = listPasses(item, quad) || shows;
    }
    if (!shows) return;
    coverage_.take(gathered_.masks, footprint, {.first = clear});
    lowestFeet_ = std::min(lowestFeet_, item.groundKey);
  }

 private:
  struct Quad {
    QuadRef ref;
    const Footprint* footprint = nullptr;  // null if it must not be cropped
    Rows rows;
  };

  // Returns whether any solid texel may show.
  bool listPasses(const Item& item, const Quad& quad) {
    if (item.has(Item::kSoft)) list(quad, item.has(Item::kSolid) ? Plane::MayBeSoft : Plane::MayShow);
    return item.has(Item::kSolid) && list(quad, Plane::MayBeSolid);
  }

  // Returns whether anything is left to draw.
  bool list(const Quad& quad, Plane plane, std::uint32_t flag = 0) {
    if (quad.footprint != nullptr) {
      const std::span<const Crop> crops =
          coverage_.leftOf(gathered_.masks, *quad.footprint, plane, quad.rows);
      int cost = -kPixelsPerQuad;
      for (const Crop& crop : crops) cost += crop.area() + kPixelsPerQuad;
      const float fitted = gathered_.masks.mask(*quad.footprint).hullPixels[static_cast<std::size_t>(plane)];
      if (flag != 0 || quad.rows != Rows{} || static_cast<float>(cost) < fitted) {
        for (const Crop& crop : crops) push(quad.ref, packed(crop.low) | flag, packed(crop.high), plane);
        return !crops.empty();
      }
    }
    push(quad.ref, 0, 0, plane);
    return true;
  }

  static std::uint32_t packed(glm::uvec2 pixel) { return pixel.x | (pixel.y << 16U); }

  // The translucent list is built back to front, word by word.
  void push(QuadRef ref, std::uint32_t low, std::uint32_t high, Plane plane) {
    const bool solid = plane == Plane::MayBeSolid;
    for (const std::uint32_t word : {solid ? ref : high, low, solid ? high : ref})
      (solid ? plan_.solid : plan_.translucent).push_back(word);
  }

  const Gathered& gathered_;
  Coverage& coverage_;
  FramePlan& plan_;
  bool hasGround_;
  float tiePixels_;
  std::uint64_t lowestFeet_ = std::numeric_limits<std::uint64_t>::max();
};

}  // namespace

void listQuads(const Gathered& gathered, FramePlan& plan) {
  const std::span<const SortEntry> order = gathered.order;
  const std::span<const Item> items = gathered.items;
  // In a variable of its own, the list's end can stay in a register.
  std::vector<QuadRef> solid = std::move(plan.solid);
  for (std::size_t i = 0; i < order.size(); ++i) {
    __builtin_prefetch(&items[indexOf(ahead(order, i, 2))]);
    const Item& item = items[indexOf(order[i])];
    if (item.parts == partBit(Part::Whole) && !item.has(Item::kSoft)) {
      solid.push_back(refTo(item, Part::Whole));
      continue;
    }
    forEachQuad(item, [&](QuadRef ref) {
      if (item.has(Item::kSolid)) solid.push_back(ref);
      if (item.has(Item::kSoft)) plan.translucent.push_back(ref);
    });
  }
  std::ranges::reverse(solid);
  plan.solid = std::move(solid);
}

void listCroppedQuads(const Gathered& gathered, Coverage& coverage, FramePlan& plan) {
  coverage.reset(gathered.lens.size);
  Cropper cropper(gathered, coverage, plan);
  forEachFromNearest(gathered, [&](const SortEntry& entry) { cropper.add(entry); });
  std::ranges::reverse(plan.translucent);
}

}  // namespace relief::render
