// The inside of a Scene, as the planner and the renderer read it.
#pragma once

#include <cstdint>
#include <relief/core/assert.hpp>
#include <relief/render/scene.hpp>
#include <vector>

#include "assets/asset_store.hpp"
#include "assets/atlas.hpp"
#include "assets/typesetter.hpp"
#include "drawables/meshes/figure_store.hpp"
#include "drawables/meshes/mesh_store.hpp"
#include "drawables/particles/emitter_store.hpp"
#include "drawables/splats/cloud_store.hpp"
#include "drawables/sprites/sprite_store.hpp"
#include "drawables/tiles/tile_store.hpp"
#include "drawables/water/water_store.hpp"
#include "scene/checks.hpp"
#include "scene/effect_traits.hpp"
#include "view/view_constants.hpp"

namespace relief::render {

// A part of an image on a parallelogram of pixels, y down; or with `ends`, a line in the world.
struct OverlayQuad {
  [[nodiscard]] static OverlayQuad line(glm::vec2 from, glm::vec2 to, float width, Color color) {
    const glm::vec2 side = glm::normalize(glm::vec2(from.y - to.y, to.x - from.x)) * width;
    return {from - side / 2.0f, to - from, side, color};
  }

  glm::vec2 origin, across, down;  // For a line, across.x is the width.
  Color color;
  ImageId image = ImageId::White;
  Rect texels{{0, 0}, {1, 1}};
  Sampling sampling = Sampling::Nearest;
  std::optional<std::array<glm::dvec3, 2>> ends;
};

struct SceneData {
  explicit SceneData(const SceneSettings& initial, const Assets& shared = {});

  // Never repeats, though an address may. It tells a renderer that its copy is of another scene.
  std::uint64_t identity;
  mutable detail::WarnedFields warned;
  SceneSettings settings;
  std::shared_ptr<AssetStore> store;
  Assets assets;
  std::uint64_t seenReshapes = store->core.reshapeCount();  // The scene has followed so many of those edits.
  Atlas atlas{store->images};
  std::vector<ArtFrame> artViews{ArtFrame{}};  // An ArtViewId indexes this. The first stands for Current.
  MeshLibrary& library = store->library;
  const EffectStore& effects = store->effects;
  // These two hold for the whole of a frame, though another thread may add an effect.
  EffectTraitTable effectTraits;
  bool hasEffects = false;
  mutable Stores stores;  // A drawable that the Scene has no functions for finds its store here.
  SpriteStore& sprites;
  TileStore& tiles;
  MeshStore& meshes = stores.get<MeshStore>(library, effects);
  WaterStore& waters = stores.get<WaterStore>();
  EmitterStore& emitters = stores.get<EmitterStore>();
  CloudStore& clouds = stores.get<CloudStore>(*store);
  FigureStore figures;
  Environment environment;
  SlotMap<Light> lights;
  std::vector<Light> submittedLights;
  std::vector<glm::vec4> pushers;  // Each has its feet and its radius.
  std::vector<sim::Obb> obstacles;
  std::uint64_t obstacleRevision = 0;  // This rises when they change, or the water does.
  double seconds = 0;
  Typesetter typesetter{assets, atlas};
  std::vector<Decal> decals;
  std::vector<Cutaway> cutaways;
  std::vector<std::pair<Thing, Highlight>> highlights;
  std::vector<OverlayQuad> overlay;
  float overlayScale = 1;

  // Throws Misuse unless the sprite's art view and effect are this scene's.
  void expectIdsOf(const Sprite& sprite) const {
    expect(static_cast<std::size_t>(sprite.artView) < artViews.size(), "UnknownArtView",
           "the art view is not of this scene");
    effects.expectKnown(sprite.effect);
  }
  [[nodiscard]] Repair repair(const char* subject) const { return {warned, subject}; }
  [[nodiscard]] bool isLit() const {
    return environment.ambient || environment.sun || environment.sky || environment.bounce ||
           lights.used() > 0 || !submittedLights.empty();
  }
  template <class Visit>
  void forEachLight(Visit visit) const {
    for (std::uint32_t i = 0; i < lights.size(); ++i) {
      if (lights.isUsed(i)) visit(lights[i]);
    }
    for (const Light& light : submittedLights) visit(light);
  }
};

}  // namespace relief::render
