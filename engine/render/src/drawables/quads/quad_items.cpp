#include "drawables/quads/quad_items.hpp"

#include <bit>
#include <glm/vector_relational.hpp>

namespace relief::render {
namespace {

// Packs the face of each of the four parts, as DrawItem::faces has them.
constexpr std::uint8_t facesOf(unsigned first, unsigned second, unsigned third, unsigned fourth) {
  return static_cast<std::uint8_t>(first | (second << 2U) | (third << 4U) | (fourth << 6U));
}

// Gives the last item its faces and parts. Each function returns the key of the item's plane.
class ItemShaper {
 public:
  ItemShaper(const Placed& placed, const QuadSource& source, VisibleSet& visible, CellSpan span)
      : placed_(placed),
        surface_(*placed.surface),
        source_(source),
        visible_(visible),
        view_(visible.view),
        item_(visible.items.back()),
        span_(span) {
    item_.groundKey = planeAcross(2, 0);
  }

  std::uint64_t shapeCard() {
    item_.draw.faces = facesOf(0, 2, 0, 2);
    if (surface_.hasLevelCards()) return addFace(item_.groundKey, 0);
    const std::uint64_t plane = planeOf(visible_.cards.normal);
    const bool isUnderlay = item_.has(Item::kUnderlay);
    if (visible_.cards.isAlone && !isUnderlay) {
      item_.traits |= Item::kFaceInOrder;
    } else {
      addFace(plane | acrossKey(visible_.cards.normal), 0);
    }
    // Art below the pivot lies on the ground.
    const float bottom = placed_.art.low.y;
    const float top = placed_.art.high.y;
    if ((surface_.hasGround() || (placed_.turned && view_.perspective)) && bottom < -1e-4f * (top - bottom)) {
      item_.draw.parts =
          top > 0 ? partBit(Part::AboveCrease) | partBit(Part::BelowCrease) : partBit(Part::WholeOnGround);
      if (isUnderlay) {
        addFace(item_.groundKey, 2);
      } else {
        item_.traits |= Item::kSkirt;
      }
    }
    return plane | kUprightBit;
  }

  // A flat whose art sees no ground faces the viewer that it was drawn for.
  std::uint64_t shapeFlat() {
    item_.draw.faces = facesOf(2, 2, 2, 2);
    if (surface_.hasGround()) return addFace(item_.groundKey, 2);
    const glm::vec3 ray = view_.perspective ? placed_.anchor : view_.frame.axis;
    const glm::vec3 normal = surface_.cardNormal;
    addFace(planeOf(glm::dot(ray, normal) > 0 ? -normal : normal) | acrossKey(normal), 2);
    return planeOf(visible_.cards.normal) | kUprightBit;
  }

  std::uint64_t shapeBox() {
    const glm::bvec3 seen = surface_.boxFaces;
    const glm::vec3 nearCorner = nearCornerOf(placed_);
    std::uint64_t plane = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (!seen[axis]) continue;
      plane = planeAcross(axis, nearCorner[axis]);
      addFace(plane | acrossKey(axis), axis);
    }
    // The art has one strip for each side that it sees, or one for the top alone. Each is cut where the top
    // begins.
    const int sides = (seen.x ? 1 : 0) + (seen.y ? 1 : 0);
    const unsigned strips = sides == 2 ? 3 : 1;
    const ArtFrame& frame = surface_.frame;
    const bool xIsLeft = sides == 2 ? frame.right.x / frame.axis.x > frame.right.y / frame.axis.y : seen.x;
    item_.draw.parts = static_cast<std::uint8_t>((sides > 0 ? strips : 0) | (seen.z ? strips << 2U : 0));
    item_.draw.faces = xIsLeft ? facesOf(0, 1, 2, 2) : facesOf(1, 0, 2, 2);
    if (sides == 0) return plane;
    // A box with one side to the viewer sorts by that side, and so ties with the cards in its plane.
    const glm::vec3 toKey = sides == 1 ? nearCorner * glm::vec3(seen.x, seen.y, 0) : glm::vec3(0);
    const glm::dvec3 point = source_.position + glm::dvec3(toKey - view_.frame.axis * source_.forward);
    return planeKey(source_.layer, glm::dot(glm::dvec3(visible_.cards.normal), point)) | kUprightBit;
  }

 private:
  std::uint64_t addFace(std::uint64_t plane, unsigned face) {
    visible_.addFace(plane | source_.tie, span_, face);
    return plane;
  }

  [[nodiscard]] std::uint64_t planeOf(glm::vec3 normal) const {
    return planeKey(source_.layer, glm::dot(glm::dvec3(normal), source_.position) -
                                       (source_.forward * glm::dot(normal, view_.frame.axis)));
  }

  // The plane lies across a world axis, `offset` from the thing's position.
  [[nodiscard]] std::uint64_t planeAcross(int axis, float offset) const {
    const float ray = view_.perspective ? placed_.anchor[axis] + offset : view_.frame.axis[axis];
    const double place = source_.position[axis] + offset - (source_.forward * view_.frame.axis[axis]);
    return planeKey(source_.layer, ray > 0 ? -place : place);
  }

  const Placed& placed_;
  const Surface& surface_;
  const QuadSource& source_;
  VisibleSet& visible_;
  const ViewConstants& view_;
  Item& item_;
  CellSpan span_;
};

// Cards that face the viewer are parallel, and so is all that shows one plane to a view along an axis.
bool isParallelToCards(const Placed& placed) {
  const Surface& surface = *placed.surface;
  if (placed.shape == Shape::Card) return placed.turned || surface.faceOn;
  return surface.faceOn && !surface.hasGround() &&
         (placed.shape == Shape::Flat || !glm::all(glm::bvec2(surface.boxFaces)));
}

void addDetails(const Placed& placed, const QuadSource& source, VisibleSet& visible) {
  const Surface& surface = *placed.surface;
  ItemDetail& detail = visible.details.back();
  if (placed.shape == Shape::Box && source.texels.mostlyTranslucent) {
    detail.corner = placed.anchor + nearCornerOf(placed) - visible.view.frame.axis * source.forward;
    detail.sides = -glm::sign(surface.frame.axis) * glm::vec3(surface.boxFaces);
  }
  if (placed.shape != Shape::Box && surface.squareOn && !source.filtered) {
    detail.piece = source.piece;
    detail.pixelFromTexel = surface.pixelFromArt * source.artFromTexel;
    detail.anchorY = visible.view.project(placed.anchor).y;
  }
}

}  // namespace

bool addQuadItem(const Placed& placed, const QuadSource& source, std::uint8_t drawable, VisibleSet& visible) {
  const auto [opaque, translucent, mostlyTranslucent] = source.texels;
  if (!opaque && !translucent) return false;
  const auto [rect, nearest, farthest] =
      extentOf(visible.view, placed, source.forward).grown(source.reach, visible.view);
  const bool isFinite = std::abs(nearest) + std::abs(farthest) < std::numeric_limits<float>::max();
  if (!rect.touches(visible.view.size) || !isFinite) return false;
  visible.widenDepths(nearest, farthest);
  visible.hasFilteredArt = visible.hasFilteredArt || source.filtered;

  // The item is filled in place, because the processor stalls on copying one that was built on the stack.
  Item& item = visible.items.emplace_back();
  item.draw.index = source.ref;
  item.draw.drawable = drawable;
  item.draw.parts = partBit(Part::Whole);
  item.group = source.underlay;
  item.traits = source.traits | (opaque ? Item::kOpaque : 0) | (mostlyTranslucent ? Item::kGlass : 0);
  const CellSpan span = visible.cells.spanOf(rect);
  ItemShaper shaper(placed, source, visible, span);
  std::uint64_t plane = 0;
  switch (placed.shape) {
    case Shape::Flat: plane = shaper.shapeFlat(); break;
    case Shape::Box: plane = shaper.shapeBox(); break;
    default: plane = shaper.shapeCard(); break;
  }
  if (translucent) {
    item.translucentParts = item.draw.parts;
    item.setHeight(placed.shape == Shape::Box ? placed.box.z
                                              : placed.art.high.y * placed.surface->risePerArt);
  }
  // Seen from elsewhere, one face of a box or of a creased card can cover another.
  if (!placed.surface->faceOn && !placed.turned && !std::has_single_bit(item.draw.parts))
    item.draw.flags |= DrawItem::kTwoLayers;
  // A speck cannot be far out of order, and a crowd of them would take every layer. Tiles add up to a sheet.
  constexpr float kLargestSpeck = 8;
  if (mostlyTranslucent && !isParallelToCards(placed) &&
      (item.has(Item::kUnderlay) ||
       std::max(rect.high.x - rect.low.x, rect.high.y - rect.low.y) > kLargestSpeck))
    visible.markDivider();
  visible.place(plane | source.tie, rect, span);
  if (visible.keepsDetails) addDetails(placed, source, visible);
  return true;
}

}  // namespace relief::render
