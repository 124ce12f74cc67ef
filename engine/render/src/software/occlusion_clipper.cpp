#include "software/occlusion_clipper.hpp"

#include <algorithm>
#include <relief/core/detail/vector_clones.hpp>

#include "drawables/quads/quad_records.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

using MaskPlane = PixelMask::Plane;

// Returns how many pixels up a card the biases can bring the level art at its feet.
float tiePixelsOf(const SortedItems& sorted, const Surface& view) {
  const float lean = std::abs(view.frame.axis.z / glm::dot(view.cardNormal, view.frame.axis));
  const float height = static_cast<float>(sorted.biasReach) * std::max(lean, 1.0f);
  return height * std::abs(view.pixelFromArt[1].y) / std::max(view.risePerArt, 1e-6f);
}

}  // namespace

// It takes items from near to far. What is taken in the coverage is then nearer than any upright card to
// come. It is nearer than level art to come too, as long as that lies no higher than the feet of all that
// took it.
class OcclusionClipper::Walk {
 public:
  Walk(OcclusionClipper& owner, const SortedItems& sorted, PassItems& lists)
      : masks_(owner.masks_),
        coverage_(owner.coverage_),
        dots_(owner.dots_),
        lists_(lists),
        surface_(sorted.view.frame, sorted.view),
        tiePixels_(tiePixelsOf(sorted, surface_)) {}

  void add(const Item& item, const Note& note, bool upright) {
    const Footprint& footprint = note.footprint;
    if (footprint.mask == 0 || !note.isExact) {
      if (item.isTranslucent()) push(item.draw.halfStepBack(item.translucentParts), {}, lists_.translucent);
      if (item.has(Item::kOpaque)) push(item.draw, {}, lists_.opaque[item.draw.drawable]);
      return;
    }
    const int crease = footprint.rowAbove(0);
    // From this row up, a card is clear of all level art at its feet.
    const int clear = upright && surface_.hasGround() ? footprint.rowAbove(tiePixels_) : Rows{}.first;
    bool shows = false;
    for (const Part part : {Part::WholeOnGround, Part::Whole, Part::BelowCrease, Part::AboveCrease}) {
      if ((item.draw.parts & partBit(part)) == 0) continue;
      const bool stands = upright && (part == Part::Whole || part == Part::AboveCrease);
      Quad quad{item.draw, stands || item.groundKey <= lowestFeet_ ? &footprint : nullptr};
      quad.draw.parts = partBit(part);
      quad.hasOneDepth = stands && part == Part::Whole && !item.has(Item::kShingled);
      // There is a row to spare, since the quad itself ends at the crease.
      if (part == Part::AboveCrease) quad.rows.first = crease - 1;
      if (part == Part::BelowCrease) quad.rows.end = crease + 1;
      shows = listPart(item, quad, stands && note.isPainted, crease, clear) || shows;
    }
    if (!shows) return;
    coverage_.take(masks_, footprint, {.first = clear});
    lowestFeet_ = std::min(lowestFeet_, item.groundKey);
  }

 private:
  struct Quad {
    DrawItem draw;
    const Footprint* footprint = nullptr;  // It is null if the quad must not be clipped.
    Rows rows;
    bool hasOneDepth = false;
  };

  // Returns whether any of its opaque texels show. A painted card is drawn in one pass from the row `clear`
  // up.
  bool listPart(const Item& item, Quad quad, bool isPainted, int crease, int clear) {
    bool shows = false;
    if (isPainted) {
      Quad painted{quad.draw, quad.footprint, {.first = clear > crease ? clear : quad.rows.first}};
      painted.draw.flags |= DrawItem::kAllTexels;
      shows = list(painted, MaskPlane::MayShow);
      if (clear <= crease) return shows;
      quad.rows.end = clear;
    }
    if (item.isTranslucent())
      list(quad, item.has(Item::kOpaque) ? MaskPlane::MayBeTranslucent : MaskPlane::MayShow);
    return (item.has(Item::kOpaque) && list(quad, MaskPlane::MayBeOpaque)) || shows;
  }

  // Returns whether anything is left to draw.
  bool list(const Quad& quad, MaskPlane plane) {
    const bool opaque = plane == MaskPlane::MayBeOpaque;
    const DrawItem draw = opaque ? quad.draw : quad.draw.halfStepBack(quad.draw.parts);
    ItemList& into = opaque ? lists_.opaque[draw.drawable] : lists_.translucent;
    if (quad.footprint != nullptr) {
      const std::span<const ClipRect> rects = coverage_.leftOf(masks_, *quad.footprint, plane, quad.rows);
      int cost = -kPixelsPerQuad;
      for (const ClipRect& rect : rects) cost += rect.area() + kPixelsPerQuad;
      const float fitted = masks_.mask(*quad.footprint).hullPixels[static_cast<std::size_t>(plane)];
      const bool clips = (draw.flags & DrawItem::kAllTexels) != 0 || quad.rows != Rows{} ||
                         static_cast<float>(cost) < fitted;
      if (opaque && quad.hasOneDepth && quad.rows == Rows{}) dots_.add(draw, rects, clips ? rects.size() : 1);
      if (clips) {
        for (const ClipRect& rect : rects) push(draw, rect.packed(), into);
        return !rects.empty();
      }
    }
    push(draw, {}, into);
    return true;
  }

  static void push(const DrawItem& item, PackedClip clip, ItemList& list) {
    list.items.push_back(item);
    list.clips.push_back(clip);
  }

  const PixelMasks& masks_;
  Coverage& coverage_;
  CardDots& dots_;
  PassItems& lists_;
  Surface surface_;
  float tiePixels_;
  std::uint64_t lowestFeet_ = std::numeric_limits<std::uint64_t>::max();
};

// The order of keys must be that of pixels, and each pixel's place must fit 16 bits with room over. Art must
// cover just what its texels say, and nothing later may need its depth.
bool OcclusionClipper::suits(const ViewConstants& view) const {
  constexpr float kLargestPicture = 8192;
  if (scene_.settings.samples > 1 || view.snapsSprites || scene_.hasEffects || !scene_.cutaways.empty() ||
      !scene_.highlights.empty() || scene_.environment.post.focus || scene_.environment.ambientOcclusion ||
      view.mirrorHeight)
    return false;
  return !view.perspective && !view.nearClip && !view.farClip && view.frame.axis.z <= 0 &&
         std::max(view.size.x, view.size.y) <= kLargestPicture;
}

template <class Visit>
void OcclusionClipper::forEachFromNearest(const SortedItems& sorted, Visit visit) {
  constexpr std::size_t kAhead = 16;
  for (std::size_t i = sorted.order.size(); i-- > 0;) {
    const std::uint32_t later = indexOf(sorted.order[i - std::min(i, kAhead)]);
    RELIEF_PREFETCH(&sorted.items[later]);
    RELIEF_PREFETCH(&notes_[later]);
    const SortEntry& entry = sorted.order[i];
    visit(entry, sorted.items[indexOf(entry)], notes_[indexOf(entry)]);
  }
}

// Returns whether any item has both kinds of texel.
bool OcclusionClipper::findExact(const SortedItems& sorted) {
  inexact_.reset(sorted.cells);
  bool anyMixed = false;
  const auto reach = static_cast<std::int64_t>(sorted.biasReach * kLevelsPerUnit) + 1;
  // Biases keep sprites in the order of their keys, but can carry a thing past a tile that it nearly touches.
  std::int64_t tileLevel = std::numeric_limits<std::int64_t>::max();
  forEachFromNearest(sorted, [&](const SortEntry& entry, const Item& item, Note& note) {
    const std::int64_t level = levelOf(entry.key);
    const bool nearTile = (level < tileLevel && tileLevel - level <= reach) ||
                          (sorted.hasUnderlays && drawOrderOf(entry.key) < 0);
    note.isExact = !item.has(Item::kInexact) && !nearTile &&
                   (note.footprint.mask != 0 || (entry.key & kUprightBit) == 0);
    if (!note.isExact && item.isTranslucent()) inexact_.mark(spanOf(entry), 1);
    if (item.has(Item::kShingled) && !nearTile) tileLevel = level;
    anyMixed = anyMixed || (item.has(Item::kOpaque) && item.isTranslucent());
  });
  return anyMixed;
}

void OcclusionClipper::findPainted(const SortedItems& sorted) {
  for (const ScreenRect& rect : sorted.needsDepth) inexact_.mark(sorted.cells.spanOf(rect), 1);
  // Translucent art on a level above a card's feet can be in front of it, though it comes earlier.
  std::uint64_t highestLevel = 0;
  for (const SortEntry& entry : sorted.order) {
    const Item& item = sorted.items[indexOf(entry)];
    if (!item.isTranslucent()) continue;
    const bool upright = (entry.key & kUprightBit) != 0;
    notes_[indexOf(entry)].isPainted = upright && item.has(Item::kOpaque) && item.groundKey >= highestLevel &&
                                       inexact_.highest(spanOf(entry)) == 0;
    const bool hasLevelPart =
        !upright || (!item.has(Item::kStacked) && item.translucentParts != partBit(Part::Whole));
    if (hasLevelPart) highestLevel = std::max(highestLevel, item.groundKey);
  }
}

void OcclusionClipper::list(const SortedItems& sorted, PassItems& lists) {
  masks_.beginFrame(scene_.atlas, sorted.view.limits.isCapture);
  notes_.assign(sorted.items.size(), {});
  for (std::uint32_t i = 0; i < sorted.culledItems; ++i) {
    const ItemDetail& detail = sorted.details[i];
    if (detail.piece != ItemDetail::kNoArt)
      notes_[i].footprint = masks_.place(detail.piece, detail.pixelFromTexel, detail.rect, detail.anchorY);
  }
  if (findExact(sorted)) findPainted(sorted);

  coverage_.reset(sorted.view.size);
  dots_.begin(scene_, sorted);
  Walk walk(*this, sorted, lists);
  forEachFromNearest(sorted, [&](const SortEntry& entry, const Item& item, const Note& note) {
    walk.add(item, note, (entry.key & kUprightBit) != 0);
  });
  dots_.offer(lists);
  std::ranges::reverse(lists.translucent.items);
  std::ranges::reverse(lists.translucent.clips);
}

}  // namespace relief::render
