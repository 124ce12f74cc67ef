#include "drawables/tiles/tile_surfaces.hpp"

namespace relief::render {
namespace {

// In world units to a pixel of art. `up` lies in the grid's plane.
ArtFrame frameOf(const TileGrid& grid) {
  const auto across = [&](glm::dvec2 pixels) { return grid.cellToWorld(grid.pixelsToCells(pixels)); };
  const glm::dvec3 right = across({1, 0}) - grid.position;
  const glm::dvec3 up = across({0, -1}) - grid.position;
  if (grid.plane == GridPlane::XZ) return {right, up, -grid.lift()};
  const Camera camera = grid.artCamera();
  const double pixelsPerHeight = static_cast<double>(camera.iso.z) * camera.pixelsPerUnit;
  return {right, up, glm::normalize(up * pixelsPerHeight - grid.lift())};
}

// Art drawn from straight above says nothing of how a card would stand, so in other views it faces the
// viewer.
bool turnsCards(const Surface& surface, const TileGrid& grid) {
  return !surface.faceOn && grid.plane == GridPlane::XY && !surface.boxFaces.x && !surface.boxFaces.y;
}

bool looksSteeply(const ArtFrame& frame) { return glm::length(glm::vec2(frame.axis)) < kTipStartCosine; }

bool looksFromAnotherSide(const ArtFrame& art, const ArtFrame& view) {
  constexpr float kFifteenDegrees =
      0.966f;  // This is a cosine. A fixed card still has that much of its width.
  return glm::dot(glm::normalize(art.right), glm::normalize(view.right)) < kFifteenDegrees ||
         (looksSteeply(view) && !looksSteeply(art));
}

ArtFrame turnedFrame(const ArtFrame& art, const ViewConstants& view) {
  const float scale = glm::length(art.right);
  return {view.frame.right * scale, view.frame.up * scale, view.frame.axis};
}

}  // namespace

TileSurfaces::TileSurfaces(const TileGrid& grid, const ViewConstants& view)
    : fixed(frameOf(grid), view),
      isSteep(looksSteeply(view.frame)),
      isTurnedAway(!fixed.faceOn && grid.plane == GridPlane::XY &&
                   looksFromAnotherSide(fixed.frame, view.frame)),
      turned(isTurnedAway || turnsCards(fixed, grid)),
      cards(turned ? Surface(turnedFrame(fixed.frame, view), view) : fixed) {}

}  // namespace relief::render
