// Where a map's cells and objects lie. There are three ways to count, all with y down: Tiled's picture in
// pixels, the cells of a tile grid, and the plane in units. The last two start at the grid's corner.
#pragma once

#include <glm/mat3x2.hpp>
#include <glm/matrix.hpp>

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

// Three columns: where x and y lead, and a move.
using Affine2 = glm::dmat3x2;
[[nodiscard]] Affine2 affineOf(const glm::dmat2& linear, glm::dvec2 move);
// `inner` and then `outer`.
[[nodiscard]] Affine2 composed(const Affine2& outer, const Affine2& inner);
[[nodiscard]] glm::dmat2 clockwise(double degrees);

struct PictureRect {
  glm::dvec2 low{0.0}, high{0.0};
};

class MapLayout {
 public:
  explicit MapLayout(const TiledMap& map);

  // At the origin, on the ground.
  [[nodiscard]] const render::TileGrid& grid() const { return grid_; }
  // The size of a cell that Tiled scales and aligns tiles to.
  [[nodiscard]] glm::dvec2 tilePixels() const { return tile_; }
  // From where the grid puts a tile's bottom left corner to where Tiled does.
  [[nodiscard]] glm::dvec2 artOffset() const;
  // From a cell's middle to that corner.
  [[nodiscard]] glm::dvec2 artCorner() const;

  // These three are linear.
  [[nodiscard]] glm::dmat2 pictureFromObject() const;
  [[nodiscard]] glm::dmat2 planeFromPicture() const {
    return grid_.planeSteps() * glm::inverse(grid_.pixelSteps());
  }
  // Exact for whole cells.
  [[nodiscard]] glm::dvec2 planeFromObject(glm::dvec2 point) const;
  [[nodiscard]] glm::dvec2 placeOfObject(glm::dvec2 position) const;
  [[nodiscard]] glm::dvec2 placeInPicture(glm::dvec2 pixel) const {
    return grid_.planeSteps() * grid_.pixelsToCells(pixel - corner_);
  }

  [[nodiscard]] glm::dvec2 pixelOfPlace(glm::dvec2 place) const {
    return corner_ + grid_.pixelSteps() * (glm::inverse(grid_.planeSteps()) * place);
  }

  // The cells that Tiled's export spans, the rectangle round them, and that widened by the images and by the
  // offsets of the tile layers.
  [[nodiscard]] PixelRect cells() const { return cells_; }
  [[nodiscard]] PictureRect cellsRect() const;
  [[nodiscard]] PictureRect exportRect() const;

 private:
  const TiledMap& map_;
  render::TileGrid grid_;
  glm::dvec2 tile_;
  glm::dvec2 corner_{0.0};  // of the grid, in the picture
  PixelRect cells_;
};

// Returns the world position of a point of the plane, for a grid that has been put in its place.
[[nodiscard]] glm::dvec3 planeToWorld(const render::TileGrid& grid, glm::dvec2 point);

}  // namespace relief::game
