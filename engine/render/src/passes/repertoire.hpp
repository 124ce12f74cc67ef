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

  std::set<EffectId> artEffects{EffectId::None};
  std::vector<BodyKind> bodies;
  std::set<std::uint8_t> moteNeeds;  // of each mixture of its emitters and clouds that a run can hold
  bool hasFiltered = false, hasCastingSplats = false;
};

}  // namespace relief::render
