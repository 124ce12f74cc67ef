// Tile layers: sparse grids of cells, each of which names a tile type. Sizes and offsets of art are in pixels
// of the art, y down, as in a map editor.
#pragma once

#include <cstdint>
#include <glm/mat2x2.hpp>
#include <optional>
#include <relief/render/camera.hpp>
#include <relief/render/sprite.hpp>

namespace relief::render {

enum class TileTypeId : std::uint32_t { None };
enum class TileLayerId : std::uint32_t {};

enum class GridOrientation : std::uint8_t {
  Orthogonal,
  Isometric,
  // The middles of its cells lie on the screen as an isometric grid's do, but the ground is as the screen
  // shows it. One unit is the shorter side of `cellPixels`, which for regular hexagons is the way from one to
  // the next.
  Hexagonal,
};

// The order in which an orthogonal grid is painted, where art overlaps. Any other goes down the
// screen.
enum class PaintOrder : std::uint8_t { RightDown, RightUp, LeftDown, LeftUp };

struct TileGrid {
  GridOrientation orientation = GridOrientation::Isometric;
  glm::ivec2 cellPixels{64, 32};  // a cell's rectangle, or its diamond's
  glm::dvec3 position{0.0};       // the outer corner of cell (0, 0)
  GridPlane plane = GridPlane::XY;
  PaintOrder paintOrder = PaintOrder::RightDown;
  // How steeply the art looks down on an XY grid. Left out: for an isometric grid the angle that gives its
  // diamond, up to 60, and for any other 90.
  std::optional<float> artPitchDegrees;
  // For an orthogonal XY grid, these are the pixels that each row lies further right (x), and each column
  // further down (y).
  glm::ivec2 skew{0};

  // Where a column and a row lead: in pixels of art, and in units of the plane, both with y down.
  [[nodiscard]] glm::dmat2 pixelSteps() const;
  [[nodiscard]] glm::dmat2 planeSteps() const;

  // A camera on `position` that shows the art one texel to a pixel.
  [[nodiscard]] Camera artCamera() const;
  // The world point at so many columns and rows from `position`; (0.5, 0.5) is the middle of the first cell.
  [[nodiscard]] glm::dvec3 cellToWorld(glm::dvec2 cell) const;
  // The columns and rows that span so many pixels of art.
  [[nodiscard]] glm::dvec2 pixelsToCells(glm::dvec2 pixels) const;
  // The way that elevation raises things: +z, or towards the viewer (-y) for an XZ grid.
  [[nodiscard]] glm::dvec3 lift() const;
  // A number that rises in the order in which cells are painted.
  [[nodiscard]] std::uint64_t paintKey(glm::ivec2 cell) const;
};

struct TileType {
  ImageId image = ImageId::White;
  // The art's bottom left corner is at that of the cell's rectangle or parallelogram, moved by this.
  glm::vec2 offset{0.0f};
  // A card stands in the middle of the cell, as depth art does, and a box or a ramp fills it. On an XZ grid
  // all but depth art lies in the plane.
  Shape shape = Shape::Flat;
  float height = 1;     // of a box or a ramp
  float elevation = 0;  // above the layer
  // This says whether a card turns to face a camera that has turned. Left out, it does unless its art is
  // joined to that of a neighbour.
  std::optional<bool> facesViewer;
};

struct TileLayer {
  TileGrid grid;
  Color color = kWhite;
  Sampling sampling = Sampling::Nearest;
  // As for sprites. Where tile layers coincide, the one added later shows, and sprites show over both.
  std::int16_t layer = 0;
  bool visible = true;
  Lighting lighting = Lighting::Shaded;
  bool castsShadows = true, receivesShadows = true, cutsAway = true;
  EffectId effect = EffectId::None;
  // Where tile layers coincide the one with the higher tieOrder shows, whichever was added later.
  std::int32_t tieOrder = 0;
  // This makes it a piece of a larger layer, as each map of a world has a piece of the ground. Pieces with
  // the same `layer` and `tieOrder` whose cells line up are drawn as one layer, with no seam. Where they fill
  // the same cell or do not line up, the one with the higher number shows.
  std::optional<std::uint32_t> piece;
  std::optional<Pbr> pbr;  // This is for the tiles whose images have none.
};

struct Tile {
  TileTypeId type = TileTypeId::None;
  Flips flips;
  friend bool operator==(Tile, Tile) = default;
};

inline constexpr int kMaxTileImageSide = 2046;
inline constexpr int kMaxCellCoordinate = 1 << 24;

}  // namespace relief::render
