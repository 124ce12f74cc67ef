// The first step of a plan: find what is in view, and give each thing its key and its quads.
#pragma once

#include <limits>
#include <relief/core/radix_sort.hpp>
#include <vector>

#include "plan/frame_plan.hpp"
#include "plan/pixel_masks.hpp"
#include "plan/screen_grid.hpp"
#include "plan/surface.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

// One thing in view.
struct Item {
  static constexpr std::uint8_t kSolid = 1, kSoft = 2;
  static constexpr std::uint8_t kGlass = 4;        // level, and mostly seen through
  static constexpr std::uint8_t kRankInOrder = 8;  // its upright face is ranked in the main order
  static constexpr std::uint8_t kRankSkirt = 16;
  static constexpr std::uint8_t kSunk = 32;   // moved in the order, to under glass
  static constexpr float kHeightSteps = 256;  // to a unit

  std::uint64_t groundKey;  // of the level plane through its position
  QuadRef ref;
  std::uint8_t parts;  // a bit for each quad
  std::uint8_t flags;
  std::uint16_t height;  // above that plane
};

// What gathering needs to know of a sprite or tile beyond its geometry.
struct Candidate {
  ItemKind kind;
  std::uint32_t index;
  glm::dvec3 position;
  float forward;
  int layer, drawOrder;
  std::uint8_t passes;  // from passesOf
  std::uint32_t piece;
  glm::mat2 artFromTexel;
  bool filtered;
};

inline std::uint8_t passesOf(const AtlasPiece& piece, Color color, bool additive, bool filtered) {
  if (color.a == 0 || piece.size.x == 0) return 0;
  if (color.a < 255 || additive) return Item::kSoft | Item::kGlass;
  const bool fadesOut = filtered;  // wherever an opaque texel has a transparent neighbour
  return (piece.hasSolid ? Item::kSolid : 0) | (piece.hasSoft || fadesOut ? Item::kSoft : 0) |
         (piece.mostlySoft ? Item::kGlass : 0);
}

// A sort entry's value is a CellSpan above an index: of an item, or for `faces` of a sprite and (2 bits) its
// face.
inline std::uint64_t entryValue(CellSpan span, std::size_t index) {
  return (std::uint64_t{span} << 32U) | index;
}
inline CellSpan spanOf(const SortEntry& entry) { return static_cast<CellSpan>(entry.value >> 32U); }
inline std::uint32_t indexOf(const SortEntry& entry) { return static_cast<std::uint32_t>(entry.value); }

// The working memory of a plan, kept from frame to frame.
struct Gathered {
  void reset(const Lens& view);
  // Returns whether the thing is in view.
  bool add(const Placed& placed, const Candidate& candidate);

  Lens lens{};
  glm::vec3 cardNormal{};      // the view's
  bool cardsAreAlone = false;  // no face of a box or flat can lie in the plane of a card
  ScreenGrid grid;
  bool cropping = false;
  PixelMasks masks;
  std::vector<Footprint> footprints;  // of the items, when cropping

  std::vector<Surface> artViews;
  std::vector<Item> items;
  std::vector<SortEntry> order;  // of the items
  std::vector<SortEntry> faces;  // sprites' faces that may coincide with others
  std::vector<SortEntry> cells, scratch;
  std::vector<float> tileLayerRanks;  // how many each takes; 0 if it is out of view
  std::vector<int> layers;            // those in view, ascending
  std::vector<float> ranksUnder;      // by place in `layers`: how many its tile layers take
  std::vector<std::int64_t> glassLevels;
  float nearest = 0, farthest = 0;
  int negativeDrawOrders = 0;
  bool anyGlass = false;

 private:
  [[nodiscard]] double levelTowardsViewer(const Placed& placed, const Candidate& candidate, int axis,
                                          float offset) const;
  void addFace(const Candidate& candidate, std::uint64_t plane, CellSpan span, unsigned face);
  void addFootprint(const Placed& placed, const Candidate& candidate, ScreenRect rect);
  [[nodiscard]] std::uint64_t shapeBox(const Placed& placed, const Candidate& candidate, CellSpan span,
                                       Item& item);
};

void gatherSprites(const SceneData& scene, Gathered& gathered, FramePlan& plan);
void gatherTiles(const SceneData& scene, Gathered& gathered, FramePlan& plan);

[[nodiscard]] SurfaceRecord recordOf(const Surface& surface, bool turnsCards);

// Inline from here on: this runs once for every sprite of every frame.

// Of the plane across a world axis, `offset` from the candidate's position.
inline double Gathered::levelTowardsViewer(const Placed& placed, const Candidate& candidate, int axis,
                                           float offset) const {
  const float ray = lens.perspective ? placed.anchor[axis] + offset : lens.frame.axis[axis];
  const double place = candidate.position[axis] + offset - (candidate.forward * lens.frame.axis[axis]);
  return ray > 0 ? -place : place;
}

inline void Gathered::addFace(const Candidate& candidate, std::uint64_t plane, CellSpan span, unsigned face) {
  if (candidate.kind != ItemKind::Sprite) return;  // tiles have their ranks from their layer
  faces.push_back({plane | tieKey(candidate.drawOrder, candidate.kind),
                   entryValue(span, (candidate.index << 2U) | face)});
}

[[gnu::always_inline]] inline bool Gathered::add(const Placed& placed, const Candidate& candidate) {
  const auto [rect, itsNearest, itsFarthest] = extentOf(lens, placed, candidate.forward);
  const bool isBox = placed.shape == Shape::Box;
  const Surface& surface = *placed.surface;
  // Written so that a number that is not finite fails.
  const bool inView = rect.high.x > 0 && rect.high.y > 0 && rect.low.x < lens.size.x &&
                      rect.low.y < lens.size.y &&
                      std::abs(itsNearest) + std::abs(itsFarthest) < std::numeric_limits<float>::max();
  if (!inView) return false;
  nearest = std::min(nearest, itsNearest);
  farthest = std::max(farthest, itsFarthest);

  const CellSpan span = grid.spanOf(rect);

  Item item{.groundKey = planeKey(candidate.layer, levelTowardsViewer(placed, candidate, 2, 0)),
            .ref = (static_cast<QuadRef>(candidate.kind) << kRefKindShift) | candidate.index,
            .parts = partBit(Part::Whole),
            .flags = candidate.passes,
            .height = 0};
  const bool isCard = placed.shape == Shape::Card;
  const bool isLevel = isCard ? surface.hasLevelCards() : surface.hasGround();
  const auto planeOf = [&](glm::vec3 normal) {
    return planeKey(candidate.layer, glm::dot(glm::dvec3(normal), candidate.position) -
                                         (candidate.forward * glm::dot(normal, lens.frame.axis)));
  };

  std::uint64_t key = 0;
  if (isBox) {
    key = shapeBox(placed, candidate, span, item);
  } else if (isLevel) {
    key = item.groundKey;
    addFace(candidate, key, span, isCard ? 0 : 2);
  } else {
    key = planeOf(cardNormal) | kUprightBit;
    if (!isCard) {
      const glm::vec3 ray = lens.perspective ? placed.anchor : lens.frame.axis;
      addFace(candidate,
              planeOf(glm::dot(ray, surface.cardNormal) > 0 ? -surface.cardNormal : surface.cardNormal), span,
              2);
    } else if (!cardsAreAlone) {
      addFace(candidate, key & ~kUprightBit, span, 0);
    } else if (candidate.kind == ItemKind::Sprite) {
      item.flags |= Item::kRankInOrder;
    }
    const bool hasGround = surface.hasGround() || (placed.turned && lens.perspective);
    if (isCard && hasGround && placed.art.low.y < -1e-4f * (placed.art.high.y - placed.art.low.y)) {
      item.parts = placed.art.high.y > 0 ? partBit(Part::AboveCrease) | partBit(Part::BelowCrease)
                                         : partBit(Part::WholeOnGround);
      if (candidate.kind == ItemKind::Sprite) item.flags |= Item::kRankSkirt;
    }
  }

  if ((key & kUprightBit) == 0) {
    anyGlass = anyGlass || (item.flags & Item::kGlass) != 0;
  } else if ((item.flags & Item::kSoft) != 0) {
    const float height = isBox ? placed.box.z : placed.art.high.y * surface.risePerArt;
    item.height = static_cast<std::uint16_t>(std::clamp(height * Item::kHeightSteps, 0.0f, 65535.0f));
  }
  negativeDrawOrders += candidate.drawOrder < 0 ? 1 : 0;
  order.push_back({key | tieKey(candidate.drawOrder, candidate.kind), entryValue(span, items.size())});
  items.push_back(item);
  if (cropping) addFootprint(placed, candidate, rect);
  return true;
}

}  // namespace relief::render
