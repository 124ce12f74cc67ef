// Opens a level, a Tiled map or world, an LDtk project, an image, a sprite sheet, a model or a file of
// splats, told apart by content. No OpenGL is needed. What a file holds that is not understood or not drawn
// goes to the log as a warning.
#pragma once

#include <filesystem>
#include <optional>
#include <relief/game/level_entry.hpp>
#include <relief/render/scene.hpp>
#include <relief/sim/spawn.hpp>
#include <string>
#include <vector>

namespace relief::game {

class LevelDocument;

enum class FileKind : std::uint8_t { Level, TiledMap, Image, Splats, Sheet, Model, TiledWorld, Ldtk };

// How a Tiled map that is opened on its own is ordered. The maps of a level are always placed.
enum class MapOrder : std::uint8_t {
  Painted,  // layer over layer, as Tiled shows it
  Placed,   // in 3D, so that actors pass behind what is tall
  SideOn,   // upright in the XZ plane, as a platformer's is; only an orthogonal map can be
};

// One of a level's brushes, or a piece of one.
struct WorldBrush {
  std::string name;  // its id in the level
  render::BrushId id;
  render::Brush brush;
  bool breachable = true;
  std::size_t index = 0;  // in the level's list
};

// What its file calls a thing of the scene.
struct WorldThing {
  render::Thing thing;
  std::string id;                   // of its entry, or the name of a map's object
  std::string layer;                // of a map
  std::optional<LevelEntry> entry;  // for a part of a map, the map's
};

// This tells of a staggered or hexagonal map whether columns or rows are moved by half a cell, and which.
struct Stagger {
  bool alongX = false, even = false;
};

// What a map says of one of its parts. `type` is what Tiled calls its class.
struct MapPart {
  std::string name, type;
  sim::Properties properties;
};

struct MapTerrains;

struct WorldMap : MapPart {
  struct Layer : MapPart {
    render::TileLayerId id{};
  };
  // Its name is its tileset's.
  struct Tile : MapPart {
    std::uint32_t index = 0;    // in that
    std::uint32_t tileset = 0;  // This is that tileset's place in `tilesets`.
  };

  // The cell of `grid` for a column and row of the map. They differ only where those are staggered.
  [[nodiscard]] glm::ivec2 gridCell(glm::ivec2 cell) const;
  [[nodiscard]] glm::ivec2 mapCell(glm::ivec2 ofGrid) const;
  // The type that Scene::setTile takes for a tile of the tileset with that name, whether the map uses the
  // tile or not. `index` is the id that Tiled shows. The result is None if there is no such tile.
  [[nodiscard]] render::TileTypeId tileType(std::string_view tileset, std::uint32_t index) const;

  render::TileGrid grid;
  std::optional<Stagger> stagger;
  glm::ivec2 firstCell{0}, cells{0};  // of the map
  sim::Aabb bounds;                   // of those on its plane
  // Each from the bottom.
  std::vector<Layer> layers;         // of tiles
  std::vector<MapPart> otherLayers;  // groups, and layers of objects and images
  std::vector<MapPart> tilesets;
  // Every tile of its tilesets. One has several types if its layers place it in different ways.
  std::map<render::TileTypeId, Tile> tiles;
  std::vector<std::map<std::uint32_t, render::TileTypeId>> tileTypes;  // for each tileset, by index
  std::shared_ptr<MapTerrains> terrains;                               // This is for paintTerrain.
};

// What one of a world's solids was made from.
struct SolidSource {
  enum class Kind : std::uint8_t { Tile, Object, Brush, Sprite };
  Kind kind = Kind::Tile;
  std::uint32_t index = 0;    // of a map in World::maps, or of a brush or sprite in its level's list
  std::uint32_t layer = 0;    // of a tile in WorldMap::layers, or of an object in WorldMap::otherLayers
  glm::ivec2 cell{0};         // a tile's column and row in its map
  render::TileTypeId tile{};  // in WorldMap::tiles; None if it has no art
  std::uint32_t spawn = 0;    // of an object, in World::spawns
  friend bool operator==(const SolidSource&, const SolidSource&) = default;
};

struct WorldBreaches;
struct WorldMotion;

struct World {
  FileKind kind = FileKind::Level;
  render::Scene scene;
  render::Camera camera;
  std::vector<WorldMap> maps;
  // These have the ids of the things in a level's lists, in the same order.
  std::vector<WorldBrush> brushes;
  std::vector<render::EmitterId> emitters;
  std::vector<render::CloudId> clouds;
  std::vector<render::FigureId> figures;  // its `models`
  std::vector<WorldThing> things;         // all that is drawn of it but its brushes

  // All that it has for the simulation. Two loads that differ only in their look have the same.
  std::vector<sim::Collider> solids;  // as it was loaded, in the order of their places
  std::vector<sim::Spawn> spawns;     // the objects of its maps, then its entities

  std::optional<glm::ivec2> wholeSize;  // of any file but a level, in pixels at 1:1
  std::string summary;                  // one line, for people
  std::string digest;                   // of a level's content, in hexadecimal

  std::shared_ptr<WorldMotion> motion;  // for the engine

  std::vector<SolidSource> solidSources;  // one for each of `solids`

  std::shared_ptr<WorldBreaches> breaches;  // for the engine

  // These are in the order of the level's list. If a layer of several maps outlines one, its other parts
  // follow.
  std::vector<render::WaterId> water;
  std::map<std::string, render::EffectId, std::less<>> effects;  // These have the names that the level gives.

  // Runs its particles and animations on. Call it once a frame.
  void advance(double seconds);
  // Moves the layers that have parallax or repeat, for a view of this centre. A level is loaded for its own
  // view.
  void scrollTo(glm::dvec3 center);

  // With no size: a map, image or sheet whole at 1:1, and anything else at 1280x720. With one, the first
  // three are shrunk if they would not fit, and a model or splats are framed to it.
  [[nodiscard]] Result<render::View> view(std::optional<glm::ivec2> size = {}) const;

  // What was picked, unless the game added it.
  [[nodiscard]] std::optional<WorldThing> describe(const render::Thing& thing) const;
  // The column and row of a picked tile in its map. For any other thing, those of the unit cell on the ground
  // that it has that point in.
  [[nodiscard]] glm::ivec2 cellOf(const render::Pick& pick) const;

  // The source of a collider that is equal to one of `solids` or that paintTerrain made, such as one that a
  // ray has hit. A piece that a breach left has none.
  [[nodiscard]] std::optional<SolidSource> sourceOf(const sim::Collider& solid) const;

  // Cuts the hole out of the breachable brushes of `scene`, and returns how many it cut. Colliders::breach
  // does the same to their colliders. After 64 breaches, `brushes` is no longer kept in the level's order.
  std::size_t breach(const sim::Block& hole);
};

// For a level, an error has every fault that was found.
[[nodiscard]] Result<World> loadWorld(const std::filesystem::path& file, MapOrder order = MapOrder::Painted);
// Loads a level that need not have been saved.
[[nodiscard]] Result<World> loadWorld(const LevelDocument& level);
// With these the world's scene shares that asset store, so art that it already has is not stored or sent
// again. `ldtkLevel` picks one level or world of an LDtk project.
[[nodiscard]] Result<World> loadWorld(const std::filesystem::path& file, MapOrder order,
                                      const render::Assets& store, std::string_view ldtkLevel = {});
[[nodiscard]] Result<World> loadWorld(const LevelDocument& level, const render::Assets& store);

}  // namespace relief::game
