// The kinds of thing in a scene that need shaders of their own, whether or not they are in view.
#pragma once

#include <set>

#include "plan/body_list.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

struct Repertoire {
  struct BodyKind {
    BodyBatch batch;  // of one
    bool blends = false, casts = false, isSwarm = false;
    BodyBatch casterBatch;
  };

  [[nodiscard]] static Repertoire of(const SceneData& scene);
  [[nodiscard]] bool readsDepth() const;

  // Those needs, or a listed mixture that has them all and so draws the same.
  [[nodiscard]] std::uint8_t covering(std::uint8_t needs) const;

  std::uint64_t identity = 0;  // of the scene
  std::set<EffectId> artEffects{EffectId::None};
  std::vector<BodyKind> bodies;
  // Of each large emitter or cloud, of art with all of the particles, and of everything. A shader for every
  // mixture would take too long to build.
  std::vector<std::uint8_t> moteNeeds;
  bool hasFiltered = false, hasCastingSplats = false;
};

}  // namespace relief::render
