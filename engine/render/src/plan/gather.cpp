#include "plan/gather.hpp"

namespace relief::render {

void Gathered::reset(const Lens& view) {
  lens = view;
  const Surface surface(lens.frame, lens);
  cardNormal = surface.cardNormal;
  const glm::vec3 extent = glm::abs(cardNormal);
  cardsAreAlone = surface.hasGround() && std::max({extent.x, extent.y, extent.z}) < 1;
  grid.resize(lens.size);
  items.clear();
  footprints.clear();
  order.clear();
  faces.clear();
  nearest = std::numeric_limits<float>::max();
  farthest = std::numeric_limits<float>::lowest();
  negativeDrawOrders = 0;
  anyGlass = false;
}

// Lists the box's faces and quads, and returns its plane's key.
std::uint64_t Gathered::shapeBox(const Placed& placed, const Candidate& candidate, CellSpan span,
                                 Item& item) {
  const Surface& surface = *placed.surface;
  const glm::vec3 nearCorner = nearCornerOf(placed);
  std::uint64_t plane = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (!surface.boxFaces[axis]) continue;
    plane = planeKey(candidate.layer, levelTowardsViewer(placed, candidate, axis, nearCorner[axis]));
    addFace(candidate, plane, span, axis);
  }
  // One strip of art for each side that it sees, or one for the top alone; each is cut where the top begins.
  const int sides = (surface.boxFaces.x ? 1 : 0) + (surface.boxFaces.y ? 1 : 0);
  const unsigned strips = sides == 2 ? 3 : 1;
  item.parts = static_cast<std::uint8_t>((sides > 0 ? strips : 0) | (surface.boxFaces.z ? strips << 2U : 0));
  if (sides == 0) return plane;

  // A box with one side to the viewer sorts by that side, and so ties with the cards in its plane.
  const glm::vec3 toKey =
      sides == 1 ? nearCorner * glm::vec3(surface.boxFaces.x, surface.boxFaces.y, 0) : glm::vec3(0);
  const glm::dvec3 point = candidate.position + glm::dvec3(toKey - lens.frame.axis * candidate.forward);
  return planeKey(candidate.layer, glm::dot(glm::dvec3(cardNormal), point)) | kUprightBit;
}

void Gathered::addFootprint(const Placed& placed, const Candidate& candidate, ScreenRect rect) {
  const Surface& surface = *placed.surface;
  const bool plain = surface.squareOn && placed.shape != Shape::Box && !candidate.filtered;
  footprints.push_back(plain ? masks.place(candidate.piece, surface.pixelFromArt * candidate.artFromTexel,
                                           rect, lens.project(placed.anchor).y)
                             : Footprint{});
}

SurfaceRecord recordOf(const Surface& surface, bool turnsCards) {
  const glm::uvec3 faces = glm::uvec3(surface.boxFaces) * glm::uvec3(1, 2, 4);
  return {surface.frame.right,
          faces.x | faces.y | faces.z | (surface.faceOn ? SurfaceRecord::kFaceOn : 0) |
              (turnsCards ? SurfaceRecord::kTurnsCards : 0),
          {surface.frame.up, 0},
          {surface.frame.axis, 0},
          {surface.cardNormal, 0}};
}

}  // namespace relief::render
