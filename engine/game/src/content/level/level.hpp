// A level file, read and checked, before the files that it names are opened.
#pragma once

#include <memory>
#include <relief/game/world.hpp>
#include <vector>

#include "content/level/json_reader.hpp"
#include "content/tiled/map_world.hpp"

namespace relief::game {

struct LevelSprite {
  std::string path;  // in the JSON, for messages
  std::optional<std::string> image;
  std::optional<PixelRect> rect;
  std::optional<render::Camera> artView;
  render::Sprite sprite;  // without its image and art view
  bool solid = false;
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
  std::vector<LevelSprite> sprites;
  std::vector<LevelMap> maps;
  std::string digest;
};

[[nodiscard]] Level readLevel(const Source& source);
[[nodiscard]] World levelWorld(const Level& level);

// Whether the file is sound JSON that does not claim to be a level.
[[nodiscard]] bool isOtherJson(const std::filesystem::path& file);

}  // namespace relief::game
