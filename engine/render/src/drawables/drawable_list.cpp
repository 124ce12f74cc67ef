#include "drawables/drawable_list.hpp"

#include <fmt/format.h>

#include <cctype>

namespace relief::render {

// Each line names a function that returns a DrawableKind, in the drawable's own folder. Opaque batches are
// drawn in this order. Sprites come after meshes, because they look at the faces that are already there to
// find the cards that need no sorting.
#define RELIEF_DRAWABLES(X) \
  X(quadKind)               \
  X(pointKind)              \
  X(meshKind)               \
  X(spriteKind)             \
  X(tileKind)               \
  X(particleKind)           \
  X(splatKind)

#define RELIEF_DECLARE(function) DrawableKind function();
RELIEF_DRAWABLES(RELIEF_DECLARE)

namespace {

#define RELIEF_LIST(function) &(function),
constexpr std::array kDrawableKinds{RELIEF_DRAWABLES(RELIEF_LIST)};

}  // namespace

DrawableList::DrawableList(const SceneData& scene, bool hasComputeShaders) {
  for (const auto kind : kDrawableKinds)
    drawables_.push_back(kind().make({scene, *this, static_cast<std::uint8_t>(size()), hasComputeShaders}));
}

void DrawableList::declareAll(ShaderTexts& texts) {
  for (unsigned id = 0; id < kDrawableKinds.size(); ++id) {
    const DrawableKind kind = kDrawableKinds.at(id)();
    Glsl glsl;
    glsl.constant(fmt::format("k{:c}{}Drawable", std::toupper(kind.name[0]), kind.name + 1), id);
    kind.declare(glsl);
    texts.addGenerated(kind.name, glsl.text());
  }
}

}  // namespace relief::render
