// Opens a level, a Tiled map, an image or a file of splats, told apart by content. No OpenGL is needed. What
// a file holds that is not understood or not drawn goes to the log as a warning.
#pragma once

#include <filesystem>
#include <optional>
#include <relief/render/scene.hpp>
#include <relief/sim/spawn.hpp>
#include <string>
#include <vector>

namespace relief::game {

class LevelDocument;

enum class FileKind : std::uint8_t { Level, TiledMap, Image, Splats };

// How a Tiled map that is opened on its own is ordered. The maps of a level are always placed.
enum class MapOrder : std::uint8_t {
  Painted,  // layer over layer, as Tiled shows it
  Placed,   // in 3D, so that actors pass behind what is tall
};

// One of a level's brushes, or a piece of one.
struct WorldBrush {
  std::string name;  // its id in the level
  render::BrushId id;
  render::Brush brush;
  bool breachable = true;
};

struct WorldMap {
  struct Layer {
    std::string name;
    render::TileLayerId id;
  };
  render::TileGrid grid;
  glm::ivec2 firstCell{0}, cells{0};
  std::vector<Layer> layers;  // its tile layers, from the bottom
};

struct World {
  FileKind kind = FileKind::Level;
  render::Scene scene;
  render::Camera camera;
  std::vector<WorldMap> maps;
  // Of a level's lists, in their order.
  std::vector<WorldBrush> brushes;
  std::vector<render::EmitterId> emitters;
  std::vector<render::CloudId> clouds;

  // All that it has for the simulation. Two loads that differ only in their look have the same.
  std::vector<sim::Collider> solids;  // as it was loaded, in the order of their places
  std::vector<sim::Spawn> spawns;     // the objects of its maps, then its entities

  std::optional<glm::ivec2> wholeSize;  // of any file but a level, in pixels at 1:1
  std::string summary;                  // one line, for people
  std::string digest;                   // of a level's content, in hexadecimal

  // With no size: a map or image whole at 1:1, and anything else at 1280x720. With one, a map or image that
  // would not fit is shrunk, and splats are framed to it.
  [[nodiscard]] Result<render::View> view(std::optional<glm::ivec2> size = {}) const;

  // Cuts the hole out of the breachable brushes of `scene`, and returns how many it cut. Colliders::breach
  // does the same to their colliders.
  std::size_t breach(const sim::Block& hole);
};

// For a level, an error has every fault that was found.
[[nodiscard]] Result<World> loadWorld(const std::filesystem::path& file, MapOrder order = MapOrder::Painted);
// Of a level that need not have been saved.
[[nodiscard]] Result<World> loadWorld(const LevelDocument& level);

}  // namespace relief::game
