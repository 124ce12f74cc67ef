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
  static constexpr std::uint8_t kUnsure = 32;   // its place in the order is not that of each of its pixels
  static constexpr std::uint8_t kPainted = 64;  // the translucent pass can draw all of its upright part
  static constexpr float kHeightSteps = 256;    // to a unit

  std::uint64_t
      groundKey;  // of the level plane through its position; only soft, creased and cropped items need it
  QuadRef ref;
  std::uint8_t parts;  // a bit for each quad
  std::uint8_t flags;
  std::uint16_t height;  // above that plane

  [[nodiscard]] bool has(unsigned all) const { return (flags & all) == all; }

  // For an upright card whose art runs from `bottom` to `top`: what is below its pivot lies on the ground.
  void creaseAtGround(float bottom, float top) {
    if (bottom >= -1e-4f * (top - bottom)) return;
    parts = top > 0 ? partBit(Part::AboveCrease) | partBit(Part::BelowCrease) : partBit(Part::WholeOnGround);
    if (kindOf(ref) == ItemKind::Sprite) flags |= kRankSkirt;
  }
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
  bool isAmongTiles = false;  // a sprite that was put under a tile layer, and so ties as a tile does

  [[nodiscard]] std::uint64_t tie() const {
    return isAmongTiles ? tieKey(0, ItemKind::Tile) : tieKey(drawOrder, kind);
  }
};

// One body in view.
struct SeenBody {
  const Body* body;
  BodyPlacement placement;
  float farthest;
  ScreenRect rect;
  // Of its drawOrder among those of the meshes in view. It parts faces that lie along no axis.
  std::int16_t orderRank = 0;
  std::array<std::int16_t, 3> ranks{};
};

inline std::uint8_t passesOf(const AtlasPiece& piece, Color color, bool additive, bool filtered) {
  if (color.a == 0 || piece.size.x == 0) return 0;
  if (color.a < 255 || additive) return Item::kSoft | Item::kGlass;
  const bool fadesOut = filtered;  // wherever an opaque texel has a transparent neighbour
  return (piece.hasSolid ? Item::kSolid : 0) | (piece.hasSoft || fadesOut ? Item::kSoft : 0) |
         (piece.mostlySoft ? Item::kGlass : 0);
}

// An effect can make any texel solid or soft.
inline std::uint8_t withEffect(std::uint8_t passes) {
  const bool isAllSoft = passes == (Item::kSoft | Item::kGlass);
  return passes == 0 || isAllSoft ? passes : passes | Item::kSolid | Item::kSoft;
}

// A sort entry's value is a CellSpan above an index: of an item, or for `faces` of a sprite or body and
// (2 bits) its face.
inline std::uint64_t entryValue(CellSpan span, std::size_t index) {
  return (std::uint64_t{span} << 32U) | index;
}
inline CellSpan spanOf(const SortEntry& entry) { return static_cast<CellSpan>(entry.value >> 32U); }
inline std::uint32_t indexOf(const SortEntry& entry) { return static_cast<std::uint32_t>(entry.value); }

// A later row, for a prefetch. A large frame's lists are past the cache, and the order reads them at random.
template <class Row>
const Row& ahead(std::span<const Row> rows, std::size_t now, std::size_t strides = 1) {
  constexpr std::size_t kStride = 24;
  return rows[std::min(now + (strides * kStride), rows.size() - 1)];
}

// The working memory of a plan, kept from frame to frame.
struct Gathered {
  // What motes need to know of an item: where it is, and the key that it was listed with.
  struct Reach {
    ScreenRect rect;
    std::uint64_t key;
    // For a box that is mostly seen through: its corner towards the viewer, from the lens, and on each axis
    // the side whose face is seen, or 0.
    glm::vec3 corner{0};
    SeenSides sides{0};
  };

  void reset(const Lens& view);
  // Returns whether the thing is in view.
  bool add(const Placed& placed, const Candidate& candidate);
  // Adds a see-through thing that has draw calls of its own, and so is ordered as a whole.
  void addWhole(QuadRef ref, std::uint64_t key, std::uint64_t groundKey, ScreenRect rect, float height);

  // The steps of adding. `item` is the last of `items`, and rises `height` units if it is upright.
  void widenDepths(float itsNearest, float itsFarthest);
  void addFace(std::uint64_t key, CellSpan span, std::uint32_t sprite, unsigned face);
  void list(Item& item, std::uint64_t key, CellSpan span, float height);

  Lens lens{};
  glm::vec3 cardNormal{};      // the view's
  bool cardsAreAlone = false;  // no face of a box or flat can lie in the plane of a card
  ScreenGrid grid;
  bool cropping = false;
  PixelMasks masks;
  std::vector<Footprint> footprints;  // of the items, when cropping
  bool keepsReaches = false;          // for motes or highlights
  std::vector<Reach> reaches;         // of the items

  std::vector<Surface> artViews;
  std::vector<Item> items;
  std::vector<SortEntry> order;  // of the items
  std::vector<SeenBody> bodies;
  std::vector<std::uint32_t> found;
  std::vector<SortEntry> faces;              // those of sprites and bodies that may coincide with others
  std::vector<std::int64_t> tileLevels;      // of the tiles' faces, if there are bodies
  std::vector<SortEntry> spritesAmongTiles;  // each has the layer over it for its key, and its index
  std::vector<SortEntry> facesAmongTiles;    // of those in view
  std::vector<std::size_t> firstFaceUnder;   // by tile layer, in that list
  std::vector<SortEntry> cells, scratch;
  std::vector<float> tileLayerRanks;  // how many each takes; 0 if it is out of view
  std::vector<int> layers;            // those in view, ascending
  std::vector<float> ranksUnder;      // by place in `layers`: how many its tile layers take
  std::vector<std::int64_t> glassLevels;
  float nearest = 0;
  float farthest = 0;    // of sprites and tiles; each body has its own
  double rankReach = 0;  // how many units ranks can move two planes together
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

[[nodiscard]] std::size_t slotOf(const Gathered& gathered, int layer);

// In this order.
void gatherBodies(const SceneData& scene, Gathered& gathered, FramePlan& plan);
void prepareSprites(const SceneData& scene, Gathered& gathered, FramePlan& plan);
void gatherTiles(const SceneData& scene, Gathered& gathered, FramePlan& plan);
void gatherSprites(const SceneData& scene, Gathered& gathered, FramePlan& plan);

// gatherTiles calls this before each layer, so that the stable sort leaves both in the order of painting.
void gatherSpritesUnder(TileLayerId layer, const SceneData& scene, Gathered& gathered, FramePlan& plan);

[[nodiscard]] SurfaceRecord recordOf(const Surface& surface, bool turnsCards);

// Inline from here on: these run once for every sprite of every frame. Entries are filled in place, because
// the processor stalls on copying one that was built on the stack.

// Visits the order of a frame that is cropped, with each entry's item and footprint fetched ahead.
template <class Visit>
void forEachFromNearest(const Gathered& gathered, Visit visit) {
  constexpr std::size_t kAhead = 16;
  for (std::size_t i = gathered.order.size(); i-- > 0;) {
    const std::uint32_t later = indexOf(gathered.order[i - std::min(i, kAhead)]);
    __builtin_prefetch(&gathered.items[later]);
    __builtin_prefetch(&gathered.footprints[later]);
    visit(gathered.order[i]);
  }
}

inline void Gathered::widenDepths(float itsNearest, float itsFarthest) {
  nearest = std::min(nearest, itsNearest);
  farthest = std::max(farthest, itsFarthest);
}

[[gnu::always_inline]] inline void Gathered::addFace(std::uint64_t key, CellSpan span, std::uint32_t sprite,
                                                     unsigned face) {
  faces.emplace_back() = {key, entryValue(span, (sprite << 2U) | face)};
}

[[gnu::always_inline]] inline void Gathered::list(Item& item, std::uint64_t key, CellSpan span,
                                                  float height) {
  if ((key & kUprightBit) == 0) {
    anyGlass = anyGlass || item.has(Item::kGlass);
  } else if (item.has(Item::kSoft)) {
    item.height = static_cast<std::uint16_t>(std::clamp(height * Item::kHeightSteps, 0.0f, 65535.0f));
  }
  if (hasNegativeDrawOrder(key)) ++negativeDrawOrders;
  order.emplace_back() = {key, entryValue(span, items.size() - 1)};
}

}  // namespace relief::render
