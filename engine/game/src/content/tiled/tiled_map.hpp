// A Tiled map as its files give it, with every tileset, template and image read. Lengths are in pixels, y
// down.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <relief/game/world.hpp>
#include <vector>

#include "content/level/json_reader.hpp"
#include "content/placing.hpp"

namespace relief::game {

// A global tile id under Tiled's flag bits.
struct Gid {
  static constexpr std::uint32_t kIdBits = 0x0fffffffU;
  std::uint32_t bits = 0;

  [[nodiscard]] static Gid of(std::uint32_t id, render::Flips flips) {
    return {id | (flips.x ? 0x80000000U : 0) | (flips.y ? 0x40000000U : 0) |
            (flips.diagonal ? 0x20000000U : 0)};
  }
  [[nodiscard]] std::uint32_t id() const { return bits & kIdBits; }
  [[nodiscard]] render::Flips flips() const {
    return {(bits & 0x80000000U) != 0, (bits & 0x40000000U) != 0, (bits & 0x20000000U) != 0};
  }
  // Clockwise. A hexagonal map has this in place of the diagonal flip.
  [[nodiscard]] int hexDegrees() const {
    return (flips().diagonal ? 60 : 0) + ((bits & 0x10000000U) != 0 ? 120 : 0);
  }
};

struct TiledProperty {
  std::string text;  // empty for a class or list
  Place place;
  // Its one value under its own name; or for a class or list, those of "name.member" and "name.0".
  sim::Properties values;
};
using TiledProperties = std::map<std::string, TiledProperty, std::less<>>;

// Each of `own` replaces the whole property of its name, with all its members or items.
[[nodiscard]] TiledProperties overridden(const TiledProperties& inherited, TiledProperties own);

// By a name in lower case, whatever case the file has. Null if there is none.
[[nodiscard]] const TiledProperty* findProperty(const TiledProperties& properties, std::string_view name);
[[nodiscard]] sim::Properties valuesOf(const TiledProperties& properties);

struct TiledImage {
  std::shared_ptr<const Pixels> pixels;  // null if it is missing
  Place place;
  std::shared_ptr<const Pixels> normalMap, emissiveMap, depthMap, pbrMap;  // of the same size
  bool hasMetalnessMap = false;
};

struct TiledObject {
  enum class Form : std::uint8_t { Rectangle, Ellipse, Capsule, Polygon, Polyline, Point, Text };
  Place place;
  std::uint32_t id = 0;
  std::string name, type;
  Form form = Form::Rectangle;
  glm::dvec2 position{0.0}, size{0.0};
  double rotationDegrees = 0;  // clockwise
  double opacity = 1;
  Gid gid;
  bool visible = true;
  std::vector<glm::dvec2> points;  // of a polygon or polyline
  TiledProperties properties;
};

struct TiledTile {
  struct Frame {
    std::uint32_t tile;
    int milliseconds;
  };
  std::string type;
  TiledProperties properties;
  std::optional<TiledImage> image;  // in a collection of images
  PixelRect rect;                   // of that image; a side of 0 reaches to its edge
  std::vector<Frame> frames;
  std::vector<TiledObject> shapes;  // of collision
  float probability = 1;            // This weighs it against other tiles that fit a terrain as well.
  std::shared_ptr<const Pixels>
      depthMap;  // A tile of a sheet may have its own, of its size or of the sheet's.
};

// A tile's terrain at its top edge, at its top right corner, and so on clockwise. The number 0 is none.
using WangId = std::array<std::uint8_t, 8>;

struct TerrainSet {
  enum class Kind : std::uint8_t { Mixed, Corner, Edge };
  struct Terrain {
    std::string name;
    float probability = 1;
  };
  std::string name;
  Kind kind = Kind::Mixed;
  std::vector<Terrain> terrains;          // The first has the number 1.
  std::map<std::uint32_t, WangId> tiles;  // The keys are their ids in the tileset.
};

// The ways in which a tileset lets its tiles be placed to fit a terrain.
struct TileTransformations {
  bool flipsX = false, flipsY = false, rotates = false, prefersNone = false;
};

struct Tileset {
  std::string name, type;
  std::filesystem::path file;  // resolved; empty for one that is in the map
  bool isMissing = false;      // its file could not be read, so it has no tiles
  TiledProperties properties;
  std::uint32_t firstGid = 1;
  glm::ivec2 tileSize{0};
  int margin = 0, spacing = 0;
  glm::vec2 offset{0.0f};
  std::optional<glm::vec2> objectPivot;     // 0 to 1 from the bottom left
  std::optional<glm::dvec2> isometricGrid;  // on which its collision shapes were drawn
  bool fillsCell = false, keepsAspect = false;
  std::optional<TiledImage> sheet;
  std::map<std::uint32_t, TiledTile> tiles;
  std::vector<TerrainSet> terrainSets;
  TileTransformations transformations;
};

// A tile that is cropped, translucent or off the grid, as LDtk's can be. Cells name it by an id of its own.
struct TileVariant {
  static constexpr std::uint32_t kFirstId = 1U << 27U;
  std::uint32_t tile = 0;  // This is the global id of the plain tile.
  PixelRect source;        // This part of its image is drawn.
  glm::ivec2 offset{0};    // It replaces the tileset's.
  PixelRect ground;        // As a solid it covers these pixels, counted from its cell's top left corner.
  std::uint8_t alpha = 255;
};

// A picture that is stretched over a rectangle of its layer. With no pixels it is white.
struct ImagePatch {
  std::shared_ptr<const Pixels> pixels;
  glm::dvec2 corner{0.0}, size{0.0};
};

struct CellBlock {
  glm::ivec2 origin{0}, size{0};
  std::vector<Gid> cells;  // row by row
};

// Groups are layers that hold nothing and that others name as their parent.
struct TiledLayer {
  enum class Kind : std::uint8_t { Tiles, Objects, Image, Group };
  Kind kind = Kind::Tiles;
  Place place;
  std::string name, type;
  std::optional<std::size_t> parent;
  TiledProperties properties;
  // These five include the groups that it is in.
  bool visible = true, isTinted = false;
  glm::dvec4 tint{1.0};  // with the opacity
  glm::dvec2 offset{0.0}, parallax{1.0};
  glm::bvec2 repeats{false};

  std::vector<CellBlock> blocks;
  std::vector<TiledObject> objects;  // in the order of painting
  std::optional<TiledImage> image;

  // An IntGrid layer of LDtk becomes one layer with its solids and others with its art, all of one name.
  enum class Role : std::uint8_t { Both, Art, Solids };
  Role role = Role::Both;
  std::vector<ImagePatch> patches;
};

struct TiledMap {
  enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };
  Place place;
  std::string type;
  TiledProperties properties;
  Orientation orientation = Orientation::Orthogonal;
  render::PaintOrder paintOrder = render::PaintOrder::RightDown;
  glm::ivec2 size{0};  // in cells
  glm::ivec2 cellPixels{0};
  std::optional<Stagger> stagger;
  int hexSide = 0;
  glm::ivec2 skew{0};
  glm::dvec2 parallaxOrigin{0.0};
  bool infinite = false;
  std::vector<Tileset> tilesets;   // by ascending firstGid
  std::vector<TiledLayer> layers;  // from the bottom, each group before its members
  // An LDtk level has a size in pixels, which need not be whole cells. None of its art lies outside that.
  std::optional<glm::ivec2> pixels;
  std::vector<TileVariant> variants;
};

inline constexpr std::int64_t kMaxMapCells = std::int64_t{1} << 26;  // over all its layers
inline constexpr int kMaxMapLayers = 4096, kMaxTilesets = 4096;

// Calls visit(cell, gid) for each cell that has a tile.
template <class Visit>
void forEachGid(const TiledLayer& layer, Visit visit) {
  for (const CellBlock& block : layer.blocks) {
    for (int i = 0; i < std::ssize(block.cells); ++i) {
      if (block.cells[i].id() != 0)
        visit(block.origin + glm::ivec2(i % block.size.x, i / block.size.x), block.cells[i]);
    }
  }
}

// The images that other maps still hold, by file and colour key. The maps of a world decode each only once.
using SharedImages = std::map<std::pair<std::filesystem::path, std::uint32_t>, std::weak_ptr<const Pixels>>;

// XML or JSON. `json` is the source's, if it has been parsed already.
[[nodiscard]] TiledMap readTiledMap(const Source& source, std::unique_ptr<JsonDocument> json = {},
                                    SharedImages* shared = nullptr);

}  // namespace relief::game
