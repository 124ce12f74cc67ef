// A level file, read and checked, before the files that it names are opened.
#pragma once

#include <memory>
#include <relief/game/world.hpp>
#include <tuple>
#include <vector>

#include "content/level/json_reader.hpp"
#include "content/tiled/map_world.hpp"

namespace relief::game {

struct ImageNames {
  std::optional<std::string> color, normal, emissive;
  friend bool operator<(const ImageNames& a, const ImageNames& b) {
    return std::tie(a.color, a.normal, a.emissive) < std::tie(b.color, b.normal, b.emissive);
  }
};

struct LevelSprite {
  std::string path;  // in the JSON, for messages
  ImageNames images;
  std::optional<PixelRect> rect;
  std::optional<render::Camera> artView;
  render::Sprite sprite;  // without its image and art view
  bool solid = false;
};

struct LevelBrush {
  std::string path;
  ImageNames images;
  glm::vec2 repeat{1.0f};
  render::Sampling sampling = render::Sampling::Nearest;
  bool solid = true;
  render::Brush brush;  // without its material
};

struct LevelMap {
  std::string path;
  std::string file;
  MapSettings settings;
};

struct Level {
  const Source* source;  // must outlive the level
  std::unique_ptr<JsonDocument> document;
  render::SceneSettings settings;
  render::Camera camera;
  std::optional<bool> ySort;
  std::optional<render::Camera> artView;
  render::Environment environment;
  std::vector<render::Light> lights;
  std::vector<LevelBrush> brushes;
  std::vector<LevelSprite> sprites;
  std::vector<LevelMap> maps;
  std::string digest;
};

[[nodiscard]] Level readLevel(const Source& source);
[[nodiscard]] World levelWorld(const Level& level);

// Parts of readLevel.
[[nodiscard]] render::Environment readEnvironment(JsonObject& root);
[[nodiscard]] render::Light readLight(JsonObject& entry);

// Whether the file is sound JSON that does not claim to be a level.
[[nodiscard]] bool isOtherJson(const std::filesystem::path& file);

}  // namespace relief::game
