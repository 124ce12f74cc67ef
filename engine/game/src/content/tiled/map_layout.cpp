#include "content/tiled/map_layout.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <limits>

namespace relief::game {
namespace {

using Form = TiledMap::Orientation;

// Tiled stores an infinite map in chunks of 16, and spans those that hold a tile.
PixelRect cellExtent(const TiledMap& map) {
  if (!map.infinite) return {{0, 0}, map.size};
  constexpr int kChunkShift = 4;
  glm::ivec2 low(std::numeric_limits<int>::max());
  glm::ivec2 high = -low;
  for (const TiledLayer& layer : map.layers) {
    for (const CellBlock& block : layer.blocks) {
      for (int i = 0; i < std::ssize(block.cells); ++i) {
        if (block.cells[i].id() == 0) continue;
        const glm::ivec2 chunk =
            (block.origin + glm::ivec2(i % block.size.x, i / block.size.x)) >> kChunkShift;
        low = glm::min(low, chunk);
        high = glm::max(high, chunk + 1);
      }
    }
  }
  return low.x < high.x ? PixelRect{low * (1 << kChunkShift), (high - low) * (1 << kChunkShift)}
                        : PixelRect{{0, 0}, {1, 1}};
}

// In half cells along the axis that is not staggered, and whole ones along the other.
glm::ivec2 halfStepsTo(glm::ivec2 cell, Stagger stagger) {
  const int along = stagger.alongX ? 0 : 1;
  cell[1 - along] = (2 * cell[1 - along]) + ((cell[along] & 1) ^ (stagger.even ? 1 : 0));
  return cell;
}

}  // namespace

// The middles of staggered and hexagonal cells lie as those of diamonds do, under other numbers.
glm::ivec2 WorldMap::gridCell(glm::ivec2 cell) const {
  if (!stagger) return cell;
  const glm::ivec2 steps = halfStepsTo(cell, *stagger) - halfStepsTo({0, 0}, *stagger);
  return {(steps.y + steps.x) / 2, (steps.y - steps.x) / 2};
}

glm::ivec2 WorldMap::mapCell(glm::ivec2 ofGrid) const {
  if (!stagger) return ofGrid;
  glm::ivec2 cell = glm::ivec2(ofGrid.x - ofGrid.y, ofGrid.x + ofGrid.y) + halfStepsTo({0, 0}, *stagger);
  cell[stagger->alongX ? 1 : 0] >>= 1;
  return cell;
}

render::TileTypeId WorldMap::tileType(std::string_view tileset, std::uint32_t index) const {
  for (std::size_t i = 0; i < tileTypes.size(); ++i) {
    const auto found = tileTypes[i].find(index);
    if (tilesets[i].name == tileset && found != tileTypes[i].end()) return found->second;
  }
  return render::TileTypeId::None;
}

Affine2 affineOf(const glm::dmat2& linear, glm::dvec2 move) { return {linear[0], linear[1], move}; }

Affine2 composed(const Affine2& outer, const Affine2& inner) {
  return affineOf(glm::dmat2(outer) * glm::dmat2(inner), outer * glm::dvec3(inner[2], 1));
}

glm::dmat2 clockwise(double degrees) {
  glm::dvec2 x(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
  if (std::fmod(degrees, 90) == 0) x = glm::round(x);
  return {x, glm::dvec2(-x.y, x.x)};
}

glm::dvec3 planeToWorld(const render::TileGrid& grid, glm::dvec2 point) {
  return grid.position + (grid.plane == render::GridPlane::XY ? glm::dvec3(point.x, -point.y, 0)
                                                              : glm::dvec3(point.x, 0, -point.y));
}

MapLayout::MapLayout(const TiledMap& map)
    : map_(map),
      grid_{.orientation = render::GridOrientation::Orthogonal,
            .cellPixels = map.cellPixels,
            .paintOrder = map.paintOrder,
            .skew = map.skew},
      tile_(map.cellPixels),
      cells_(cellExtent(map)) {
  if (map.orientation == Form::Orthogonal || map.orientation == Form::Oblique) return;
  grid_.orientation = map.orientation == Form::Hexagonal ? render::GridOrientation::Hexagonal
                                                         : render::GridOrientation::Isometric;
  corner_ = {std::floor(map.size.y * tile_.x / 2), 0};
  if (!map.stagger) return;
  const glm::ivec2 side = map.stagger->alongX ? glm::ivec2(map.hexSide, 0) : glm::ivec2(0, map.hexSide);
  const glm::ivec2 slant = (map.cellPixels - side) / 2;  // Tiled rounds the slanted edges to whole pixels
  const glm::ivec2 step = slant + side;
  tile_ = step + slant;
  grid_.cellPixels = 2 * step;
  corner_ = glm::dvec2(halfStepsTo({0, 0}, *map.stagger) * step - glm::ivec2(0, step.y)) + tile_ / 2.0;
}

glm::dvec2 MapLayout::artOffset() const {
  return (glm::dvec2(grid_.cellPixels) - tile_) * glm::dvec2(0.5, -0.5);
}
glm::dvec2 MapLayout::artCorner() const { return (tile_ - glm::dvec2(map_.skew)) * glm::dvec2(-0.5, 0.5); }

// An isometric map measures objects along both of its axes in units of the tile's height.
glm::dmat2 MapLayout::pictureFromObject() const {
  if (map_.stagger) return {1, 0, 0, 1};
  const glm::dvec2 cell = map_.orientation == Form::Isometric ? glm::dvec2(tile_.y) : tile_;
  return {grid_.pixelSteps()[0] / cell.x, grid_.pixelSteps()[1] / cell.y};
}

glm::dvec2 MapLayout::planeFromObject(glm::dvec2 point) const {
  if (map_.stagger) return planeFromPicture() * point;
  return point / (map_.orientation == Form::Isometric ? glm::dvec2(tile_.y) : tile_);
}

glm::dvec2 MapLayout::placeOfObject(glm::dvec2 position) const {
  return map_.stagger ? placeInPicture(position) : planeFromObject(position);
}

PictureRect MapLayout::cellsRect() const {
  if (map_.pixels) return {{0, 0}, *map_.pixels};
  const glm::dmat2 steps = grid_.pixelSteps();
  if (!map_.stagger) {
    const glm::dmat2 sides(steps[0] * static_cast<double>(cells_.size.x),
                           steps[1] * static_cast<double>(cells_.size.y));
    const glm::dvec2 low = corner_ + glm::trunc(steps * glm::dvec2(cells_.origin) + glm::min(sides[0], 0.0) +
                                                glm::min(sides[1], 0.0));
    return {low, low + glm::floor(glm::abs(sides[0]) + glm::abs(sides[1]))};
  }
  const int along = map_.stagger->alongX ? 0 : 1;
  const int across = 1 - along;
  const glm::dvec2 step = steps[0];
  glm::dvec2 low = glm::dvec2(halfStepsTo(cells_.origin, *map_.stagger)) * step;
  glm::dvec2 size;
  size[along] = ((cells_.size[along] + 1) * step[along]) - map_.hexSide;
  size[across] = 2 * cells_.size[across] * step[across];
  if (cells_.size[along] > 1) {
    size[across] += step[across];
    low[across] = 2.0 * cells_.origin[across] * step[across];
  }
  return {low, low + size};
}

PictureRect MapLayout::exportRect() const {
  glm::dvec2 before(0);
  glm::dvec2 after(0);
  PictureRect rect = cellsRect();
  for (const TiledLayer& layer : map_.layers) {
    if (layer.kind == TiledLayer::Kind::Tiles) {
      before = glm::max(before, glm::ceil(-layer.offset));
      after = glm::max(after, glm::ceil(layer.offset));
    } else if (layer.kind == TiledLayer::Kind::Image) {
      const glm::dvec2 size =
          layer.image && layer.image->pixels ? layer.image->pixels->size() : glm::ivec2(0);
      rect.low = glm::mix(glm::min(rect.low, glm::floor(layer.offset)), rect.low, layer.repeats);
      rect.high = glm::mix(glm::max(rect.high, glm::ceil(layer.offset + size)), rect.high, layer.repeats);
    }
  }
  return {rect.low - before, rect.high + after};
}

}  // namespace relief::game
