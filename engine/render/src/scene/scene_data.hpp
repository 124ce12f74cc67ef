// The inside of a Scene, as the planner and the renderer read it.
#pragma once

#include <cstdint>
#include <relief/render/scene.hpp>
#include <vector>

#include "resources/atlas.hpp"
#include "scene/body_store.hpp"
#include "scene/cloud_store.hpp"
#include "scene/emitter_store.hpp"
#include "scene/figure_store.hpp"
#include "scene/sprite_store.hpp"
#include "scene/tile_store.hpp"
#include "view/lens.hpp"

namespace relief::render {

struct SceneData {
  explicit SceneData(const SceneSettings& initial);

  // Never repeats, though an address may. It tells a renderer that its copy is of another scene.
  std::uint64_t identity;
  SceneSettings settings;
  Atlas atlas;
  std::vector<ArtFrame> artViews{ArtFrame{}};  // by ArtViewId; the first stands for Current
  SpriteStore sprites;
  TileStore tiles;
  MeshLibrary library;
  BodyStore bodies{library};
  FigureStore figures;
  EmitterStore emitters;
  CloudStore clouds;
  Environment environment;
  Slots<Light> lights;
  std::vector<Light> submittedLights;

  [[nodiscard]] bool isLit() const {
    return environment.ambient || environment.sun || lights.used() > 0 || !submittedLights.empty();
  }
};

}  // namespace relief::render
