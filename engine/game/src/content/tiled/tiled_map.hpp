// A Tiled map as its files give it, with every tileset and image read. Lengths are in pixels, y down.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <relief/render/tiles.hpp>
#include <vector>

#include "content/placing.hpp"
#include "content/source.hpp"

namespace relief::game {

// A global tile id under Tiled's flag bits.
struct Gid {
  std::uint32_t bits = 0;

  [[nodiscard]] std::uint32_t id() const { return bits & 0x0fffffffU; }
  [[nodiscard]] render::Flips flips() const {
    return {(bits & 0x80000000U) != 0, (bits & 0x40000000U) != 0, (bits & 0x20000000U) != 0};
  }
};

// Tiled's custom properties, by name in lower case.
struct TiledProperty {
  std::string value;
  Place place;
  std::string name, type;  // as the file has them
};
using TiledProperties = std::map<std::string, TiledProperty, std::less<>>;

struct TiledImage {
  Result<Pixels> pixels;  // a fault counts only where the image is needed
  Place place;
  std::optional<Pixels> normalMap, emissiveMap;  // of the same size
};

struct TiledTile {
  std::string type;
  TiledProperties properties;
  std::optional<TiledImage> image;  // in a collection of images
  std::optional<PixelRect> rect;    // of that image
};

struct Tileset {
  std::string name;
  std::uint32_t firstGid = 1;
  glm::ivec2 tileSize{0};
  int margin = 0, spacing = 0;
  glm::vec2 offset{0.0f};
  std::optional<glm::vec2> objectPivot;  // 0 to 1 from the bottom left
  std::optional<TiledImage> sheet;
  std::map<std::uint32_t, TiledTile> tiles;
};

struct CellBlock {
  glm::ivec2 origin{0}, size{0};
  std::vector<Gid> cells;  // row by row
};

struct TiledObject {
  Place place;
  std::string name, type;
  glm::dvec2 position{0.0}, size{0.0};
  double rotationDegrees = 0;  // clockwise
  Gid gid;
  bool visible = true;
  std::vector<glm::dvec2> points;  // of a polygon or polyline
  TiledProperties properties;
};

// Groups are layers that hold nothing and that others name as their parent.
struct TiledLayer {
  enum class Kind : std::uint8_t { Tiles, Objects, Image, Group };
  Kind kind = Kind::Tiles;
  Place place;
  std::string name;
  std::optional<std::size_t> parent;
  TiledProperties properties;
  // These three include the groups that it is in.
  bool visible = true;
  glm::dvec4 tint{1.0};  // with the opacity
  glm::dvec2 offset{0.0};

  std::vector<CellBlock> blocks;
  std::vector<TiledObject> objects;  // in the order of painting
  std::optional<TiledImage> image;
};

struct TiledMap {
  Place place;
  render::GridOrientation orientation = render::GridOrientation::Orthogonal;
  render::PaintOrder paintOrder = render::PaintOrder::RightDown;
  glm::ivec2 size{0};  // in cells
  glm::ivec2 cellPixels{0};
  bool infinite = false;
  std::vector<Tileset> tilesets;   // by ascending firstGid
  std::vector<TiledLayer> layers;  // from the bottom, each group before its members
};

inline constexpr std::int64_t kMaxMapCells = std::int64_t{1} << 26;  // over all its layers
inline constexpr int kMaxMapLayers = 4096;

[[nodiscard]] TiledMap readTmx(const Source& source);

}  // namespace relief::game
