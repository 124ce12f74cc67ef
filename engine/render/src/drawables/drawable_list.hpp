// All the drawables, for one scene.
#pragma once

#include "drawables/drawable.hpp"
#include "shading/shader_text.hpp"

namespace relief::render {

// Each line names a function that returns a DrawableKind, in the drawable's own folder. Opaque batches are
// drawn in this order. Sprites come after meshes and bends, because they look at the faces that are already
// there to find the cards that need no sorting.
#define RELIEF_DRAWABLES(X) \
  X(quadKind)               \
  X(artMeshKind)            \
  X(pointKind)              \
  X(meshKind)               \
  X(waterKind)              \
  X(bendKind)               \
  X(spriteKind)             \
  X(tileKind)               \
  X(particleKind)           \
  X(splatKind)

#define RELIEF_DECLARE(function) DrawableKind function();
RELIEF_DRAWABLES(RELIEF_DECLARE)

class DrawableList {
 public:
  DrawableList(const SceneData& scene, bool hasComputeShaders, Scenery* obstacles = nullptr);

  [[nodiscard]] auto begin() const { return drawables_.begin(); }
  [[nodiscard]] auto end() const { return drawables_.end(); }
  [[nodiscard]] std::size_t size() const { return drawables_.size(); }
  [[nodiscard]] Drawable& operator[](std::size_t id) const { return *drawables_.at(id); }

  // Returns the drawable of that class, which must have been made.
  template <class Kind>
  [[nodiscard]] Kind& get() const {
    return dynamic_cast<Kind&>(**std::ranges::find_if(
        drawables_, [](const auto& drawable) { return dynamic_cast<Kind*>(drawable.get()) != nullptr; }));
  }

  // Adds the generated file of each drawable.
  static void declareAll(ShaderTexts& texts);

 private:
  std::vector<std::unique_ptr<Drawable>> drawables_;
};

}  // namespace relief::render
