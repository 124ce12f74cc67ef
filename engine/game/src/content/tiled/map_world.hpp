// Puts a Tiled map into a world.
#pragma once

#include <relief/game/world.hpp>

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

// A map that lies near another in a world.
struct MapNeighbour {
  std::shared_ptr<const TiledMap> map;
  glm::dvec2 shift;  // Its picture starts at this pixel of the other's.
  bool isEarlier;    // The world lists it first.
};

// Returns how many pixels round a map its neighbours' art can change where its own stands.
[[nodiscard]] glm::dvec2 marginOf(const TiledMap& map);

struct MapSettings {
  glm::dvec3 position{0.0};
  render::GridPlane plane = render::GridPlane::XY;
  std::optional<float> artPitchDegrees;
  render::Sampling sampling = render::Sampling::Nearest;
  std::int16_t layer = 0;
  PlacingByLayer layers;
  MapOrder order = MapOrder::Placed;
  // For the layers that do not say.
  render::Lighting lighting = render::Lighting::Shaded;
  bool castsShadows = true, receivesShadows = true, cutsAway = true;
  GivenPbr pbr;

  // The rest is for a map of a world, whose ties must not depend on when it is added. They go by this band,
  // which is negative so that a game's own things win, then by layer, and then by the map's number.
  int tieBand = 0;
  std::optional<std::uint32_t> piece;
  std::optional<int> firstPaintedLayer;
  std::vector<MapNeighbour> neighbours;
};

inline constexpr int kLowestTieBand = -2048;
// These return the lowest tie orders in a band.
[[nodiscard]] inline std::int32_t firstLayerTieOf(int band) { return band * kMaxMapLayers; }
[[nodiscard]] inline std::int64_t firstSpriteTieOf(int band) { return band * (std::int64_t{1} << 52); }

// What the scene was told of one of a map's sprites, and cannot give back.
struct MapSprite {
  render::SpriteId id;
  std::int64_t tieOrder = 0;
  std::optional<render::TileLayerId> layerOver;
};

[[nodiscard]] render::TileGrid placedGrid(render::TileGrid grid, const MapSettings& settings);
std::vector<MapSprite> placeMap(World& world, const TiledMap& map, const MapSettings& settings);

// A world for maps on that grid, with the camera of their art.
[[nodiscard]] World emptyMapWorld(const render::TileGrid& grid, MapOrder order, const render::Assets& store);
// A world of the map alone, framed as Tiled exports it.
[[nodiscard]] World mapWorld(const TiledMap& map, MapOrder order, const render::Assets& store);

}  // namespace relief::game
