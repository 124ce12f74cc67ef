// An LDtk project as its files give it. Lengths are in pixels, y down. Nothing here changes once it is read,
// and nothing refers to the JSON, so any thread can turn its levels into maps.
#pragma once

#include "content/worlds/map_set.hpp"

namespace relief::game {

class LdtkValue;

inline constexpr NumberRange kLdtkPixels{-kLargestNumber, kLargestNumber};
inline constexpr NumberRange kLdtkLevelSide{1, 1 << 20};
inline constexpr NumberRange kLdtkGridSide{1, render::kMaxTileImageSide};
inline constexpr NumberRange kLdtkIds{-1, 0x7fffffff};
inline constexpr int kMaxIntGridValue = 65535;

struct LdtkTileset {
  Place place;
  std::string name;
  std::filesystem::path image;  // empty if it has none, or has LDtk's own icons
  int tileSize = 0, padding = 0, spacing = 0;
  int columns = 0;  // by which `tiles` are numbered
  TiledProperties properties;
  std::map<std::uint32_t, TiledTile> tiles;
};

struct LdtkLayerDefinition {
  struct Value {
    std::string name, group;
    Color color;
  };
  std::map<int, Value> values;  // of an IntGrid
  glm::dvec2 tilePivot{0.0}, parallax{0.0};
  bool parallaxScales = false;
};

struct LdtkTile {
  glm::ivec2 position{0};  // in its layer
  glm::ivec2 source{0};    // in its tileset's image
  render::Flips flips;
  float alpha = 1;
};

struct LdtkLayer {
  enum class Kind : std::uint8_t { IntGrid, Entities, Tiles, AutoLayer };
  Place place;
  std::string name, type;
  Kind kind = Kind::Tiles;
  int definition = 0, gridSize = 0;
  std::optional<int> tileset;
  glm::ivec2 cells{0};
  glm::ivec2 offset{0};
  glm::ivec2 ownOffset{0};  // the part of that which does not come from its definition
  double opacity = 1;
  bool visible = true;
  std::vector<LdtkTile> tiles;        // in the order of painting
  std::vector<std::uint16_t> values;  // of an IntGrid, row by row
  std::vector<TiledObject> entities;
};

struct LdtkBackground {
  enum class Fit : std::uint8_t { Unscaled, Contain, Cover, Stretch, Repeat };
  Color color;
  std::filesystem::path image;  // empty if it has none
  Fit fit = Fit::Unscaled;
  glm::dvec2 pivot{0.5};
};

struct LdtkLevel {
  Place place;
  glm::ivec2 size{0};
  LdtkBackground background;
  TiledProperties fields;
  std::vector<LdtkLayer> layers;  // from the bottom
};

struct LdtkProject {
  // These are the pictures that LDtk writes when it saves the project.
  enum class Export : std::uint8_t { None, LayerImages, LevelImages, Composites };

  struct Entry {
    std::string name;
    PixelRect rect;  // This is in the whole project, whose worlds lie one below another.
    int depth = 0;
    std::string iid, world;
    Place place;
    std::filesystem::path file;  // empty for a level that the project holds
    std::shared_ptr<const LdtkLevel> level;
  };

  Source folder;  // It has no text. All paths start from the project's folder, those of level files too.
  int cellPixels = 16;  // the grid size that is one unit
  Export exports = Export::None;
  bool exportsBackground = true;
  std::map<int, LdtkTileset> tilesets;  // Both are by uid.
  std::map<int, LdtkLayerDefinition> layers;
  std::vector<Entry> levels;
};

// This is a quick test, before the text is parsed.
[[nodiscard]] inline bool mayBeLdtk(const Source& source) {
  return trimmed(source.text()).find_first_of("{/") == 0 &&
         (source.text().find(R"("layerInstances")") != std::string::npos ||
          source.text().find(R"("jsonVersion")") != std::string::npos);
}
// It holds for a project, and for a level file.
[[nodiscard]] inline bool isLdtk(const JsonDocument& json) {
  return !json.has("relief") && (json.has("jsonVersion") || json.has("layerInstances"));
}

// It reads no other file.
[[nodiscard]] LdtkProject readLdtkProject(const Source& source, const JsonDocument& json);

// Reads the level's file, if it has one.
[[nodiscard]] std::shared_ptr<const LdtkLevel> readLdtkLevel(const LdtkProject& project, std::size_t index);
[[nodiscard]] LdtkLevel readLdtkLevel(const LdtkProject& project, const LdtkValue& level);

}  // namespace relief::game
