// Puts a Tiled map into a world.
#pragma once

#include <relief/game/world.hpp>

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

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
};

void placeMap(World& world, const TiledMap& map, const MapSettings& settings);

// A world of the map alone, framed as Tiled exports it.
[[nodiscard]] World mapWorld(const TiledMap& map, MapOrder order, const render::Assets& store);

}  // namespace relief::game
