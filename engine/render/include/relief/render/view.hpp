// A projection on a picture of some size: what the renderer draws through, and what turns the mouse into a
// place. Pixels count from the top left corner, y down. A Camera makes one; so can a game.
#pragma once

#include <cstdint>
#include <optional>
#include <relief/core/pixels.hpp>
#include <relief/render/projection.hpp>

namespace relief::render {

// The plane of a tile grid. Cell (column, row) covers column to column + 1 along x, and -row - 1 to -row
// along the plane's other axis.
enum class GridPlane : std::uint8_t { XY, XZ };

inline constexpr std::uint32_t kAllViews = 0xffffffffU;

struct View {
  // Takes points relative to `origin`, which keeps the matrix exact however far the view travels.
  ProjectionView projection;
  glm::dvec3 origin{0.0};
  glm::ivec2 size{1280, 720};
  // What is nearer or farther than this along the view axis, counted from `origin`, is cut away.
  std::optional<float> nearDepth, farDepth;
  // Seen from straight above, cards lie level and tie. With this, the one lower on the screen is in front.
  bool ySort = false;
  bool snapsSprites = false;  // each is drawn from the nearest whole pixel
  // It leaves out each thing whose mask, as Scene::setViewMask gave it, shares no bit with this one.
  std::uint32_t mask = 1;
  bool showsOverlay = true, showsPost = true;  // A minimap wants neither.

  [[nodiscard]] glm::vec2 pixelToNdc(glm::vec2 pixel) const;
  [[nodiscard]] glm::vec2 ndcToPixel(glm::vec2 ndc) const;
  [[nodiscard]] glm::vec2 worldToPixel(glm::dvec3 point) const;

  // These fail where ProjectionView::screenToWorld does.
  [[nodiscard]] Result<glm::dvec3> pixelToWorld(glm::vec2 pixel, Plane plane) const;
  [[nodiscard]] Result<glm::ivec2> pixelToCell(glm::vec2 pixel, GridPlane plane = GridPlane::XY,
                                               glm::dvec3 gridPosition = glm::dvec3(0.0)) const;

  // The way along the ground for one that is to the right and away from the viewer, of the same length.
  [[nodiscard]] glm::vec2 groundDirection(glm::vec2 rightAndAway) const;

  // The view that draws just `part` of this one.
  [[nodiscard]] View cropped(PixelRect part) const;
};

}  // namespace relief::render
