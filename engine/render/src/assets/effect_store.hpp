// A scene's effects, with the GLSL that declares their parameters.
#pragma once

#include <relief/core/assert.hpp>
#include <relief/render/effect.hpp>

#include "assets/mesh_library.hpp"

namespace relief::render {

struct StoredEffect {
  Effect effect;
  std::string declarations;  // They read `values` and the effect's textures in the order of the parameters.
  std::uint64_t hash = 0;    // It hashes all the text, and is never 0.
};

class EffectStore {
 public:
  EffectId add(Effect effect, const MeshLibrary& library);
  void set(EffectId id, std::string_view name, const EffectValue& value, const MeshLibrary& library);

  void expectKnown(EffectId id) const {
    expect(id == EffectId::None || static_cast<std::size_t>(id) <= effects_.size(), "UnknownEffect",
           "the effect is not of this scene");
  }
  [[nodiscard]] const StoredEffect& operator[](EffectId id) const {
    return effects_[static_cast<std::size_t>(id) - 1];
  }
  [[nodiscard]] bool empty() const { return effects_.empty(); }

 private:
  std::vector<StoredEffect> effects_;
};

}  // namespace relief::render
