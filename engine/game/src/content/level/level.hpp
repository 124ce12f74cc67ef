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
  std::optional<std::string> color, normal, emissive, depth;
  std::array<float, 2> depthRange{-1, 1};
  int yaws = 1;
  GivenPbr given;
  std::optional<std::string> roughness, metalness, occlusion;

  [[nodiscard]] bool hasPbrMap() const { return roughness || metalness || occlusion; }
  [[nodiscard]] std::optional<render::Pbr> pbr() const {
    return given.pbr(hasPbrMap(), metalness.has_value());
  }
  friend bool operator<(const ImageNames& a, const ImageNames& b) {
    const auto all = [](const ImageNames& of) {
      return std::tie(of.color, of.normal, of.emissive, of.depth, of.depthRange, of.yaws, of.given.roughness,
                      of.given.metalness, of.roughness, of.metalness, of.occlusion);
    };
    return all(a) < all(b);
  }
};

struct LevelEffect {
  std::string path;
  std::optional<std::string> file;
  render::Effect effect;                                      // It has no code or textures yet.
  std::vector<std::pair<std::string, std::string>> textures;  // Each has its name and its file.
};

// This is the effect that an entry asks for.
struct EffectUse {
  std::string path;
  std::optional<std::string> name;
  float sway = 0;
};

struct LevelWater {
  std::string path;
  std::optional<std::string> tiles;
  bool hasCorners = false;
  render::Water water;  // It has no outline yet.
};

// The art of a sprite or emitter.
struct LevelArt {
  ImageNames images;
  std::optional<PixelRect> rect;
};

// Which of a sheet's frames a sprite shows.
struct LevelAnimation {
  std::optional<std::string> sheet, clip, frameName;
  int frame = 0;
  double speed = 1;
  bool hasPivot = false;
};

struct LevelSprite {
  std::string path;  // in the JSON, for messages
  LevelArt art;
  LevelAnimation animation;
  std::optional<render::Camera> artView;
  render::Sprite sprite;  // without its image and art view
  bool solid = false;
  EffectUse effect;
};

struct LevelBrush {
  std::string path, id;
  ImageNames images;
  glm::vec2 repeat{1.0f};
  render::Sampling sampling = render::Sampling::Nearest;
  bool solid = true, oneWay = false, breachable = true;
  render::Brush brush;  // without its material
  EffectUse effect;
};

struct LevelMap {
  std::string path;
  std::optional<std::string> file;
  MapSettings settings;
  std::string ldtkLevel;
  std::map<std::string, EffectUse> effects;  // These are by layer.
};

struct LevelEmitter {
  std::string path;
  LevelArt art;
  glm::ivec2 frames{1};  // columns and rows
  std::optional<render::Primitive> mesh;
  render::Emitter emitter;  // without its frames and mesh
  std::optional<std::string> trailImage, splashImage;
  EffectUse effect;
};

struct LevelCloud {
  std::string path;
  std::optional<std::string> file;
  render::SplatCloud cloud;  // without its set
};

struct LevelModel {
  std::string path;
  std::optional<std::string> file, animation;
  double speed = 1;
  bool animated = true;
  render::Figure figure;  // without its model and what it plays
  bool pbr = false;
  EffectUse effect;
};

struct Level {
  const Source* source;  // must outlive the level
  std::unique_ptr<JsonDocument> document;
  render::SceneSettings settings;
  render::Camera camera;
  std::optional<bool> ySort;
  std::optional<render::Camera> artView;
  render::Environment environment;
  std::optional<std::string> gradeTable;
  std::vector<render::Light> lights;
  std::vector<LevelBrush> brushes;
  std::vector<LevelSprite> sprites;
  std::vector<LevelMap> maps;
  std::vector<LevelEmitter> emitters;
  std::vector<LevelCloud> clouds;
  std::vector<LevelModel> models;
  std::vector<LevelWater> water;
  std::map<std::string, LevelEffect> effects;
  std::vector<EffectUse> postEffects;
  std::vector<sim::Spawn> entities;
  std::string digest;
  // With any, it has no digest, and some of its values only stand in.
  std::unique_ptr<std::vector<Error>> faults = std::make_unique<std::vector<Error>>();
};

// It refuses only what is no level at all.
[[nodiscard]] Level readLevel(const Source& source);
// Refuses with the level's faults and those of the files that it names. Given `streamed`, it puts the level's
// sets of maps there, and places none of their maps.
struct StreamedSet;
[[nodiscard]] World levelWorld(const Level& level, const render::Assets& store,
                               std::vector<StreamedSet>* streamed = nullptr);
// Unless there are none.
void refuseAll(std::vector<Error> faults);

// Parts of readLevel.
[[nodiscard]] render::Environment readEnvironment(JsonObject& root);
void readPost(JsonObject& entry, Level& level);
[[nodiscard]] render::Light readLight(JsonObject& entry);
[[nodiscard]] LevelArt readArt(JsonObject& entry);
[[nodiscard]] LevelEmitter readEmitter(JsonObject& entry);
[[nodiscard]] LevelCloud readCloud(JsonObject& entry);
[[nodiscard]] LevelAnimation readAnimation(JsonObject& entry);
[[nodiscard]] LevelModel readModel(JsonObject& entry);
[[nodiscard]] sim::Spawn readEntity(JsonObject& entry);
[[nodiscard]] LevelEffect readEffect(JsonObject& entry);
void expectOneEffect(JsonObject& entry, const EffectUse& use);
[[nodiscard]] EffectUse readEffectUse(JsonObject& entry);
[[nodiscard]] LevelWater readWater(JsonObject& entry);
// Returns the water, or if a layer outlines it, one for each of the world's maps that has that layer.
[[nodiscard]] std::vector<render::Water> placedWater(const LevelWater& entry, const Level& level,
                                                     const World& world);

// Whether the file is sound JSON that does not claim to be a level.
[[nodiscard]] bool isOtherJson(const std::filesystem::path& file);

}  // namespace relief::game
