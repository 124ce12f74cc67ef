// The inside of a Scene, as the planner and the renderer read it.
#pragma once

#include <cstdint>
#include <relief/core/assert.hpp>
#include <relief/render/scene.hpp>
#include <vector>

#include "assets/asset_store.hpp"
#include "assets/atlas.hpp"
#include "drawables/meshes/figure_store.hpp"
#include "drawables/meshes/mesh_store.hpp"
#include "drawables/particles/emitter_store.hpp"
#include "drawables/splats/cloud_store.hpp"
#include "drawables/sprites/sprite_store.hpp"
#include "drawables/tiles/tile_store.hpp"
#include "drawables/water/water_store.hpp"
#include "scene/checks.hpp"
#include "scene/effect_traits.hpp"
#include "scene/overlay_store.hpp"
#include "scene/war_fog_store.hpp"
#include "text/typesetter.hpp"
#include "view/view_constants.hpp"

namespace relief::render {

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
  OverlayStore overlay;
  std::optional<WarFogStore> warFog;
  std::map<std::pair<std::size_t, std::uint64_t>, std::uint32_t>
      viewMasks;  // A thing that is not here is in every view.

  // Callers test `viewMasks` first if it costs them anything to name the thing.
  [[nodiscard]] bool isMaskedOut(const Thing& thing, std::uint32_t mask) const;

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
  // Returns whether the colour of a pixel of art can depend on where in the world it is.
  [[nodiscard]] bool isShaded() const {
    return isLit() || environment.fog || warFog || hasEffects || !decals.empty() || !cutaways.empty();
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
