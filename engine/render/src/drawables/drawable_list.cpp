#include "drawables/drawable_list.hpp"

#include <fmt/format.h>

#include <cctype>

namespace relief::render {

namespace {

#define RELIEF_LIST(function) &(function),
constexpr std::array kDrawableKinds{RELIEF_DRAWABLES(RELIEF_LIST)};

}  // namespace

DrawableList::DrawableList(const SceneData& scene, bool hasComputeShaders, Scenery* obstacles) {
  for (const auto kind : kDrawableKinds)
    drawables_.push_back(
        kind().make({scene, *this, static_cast<std::uint8_t>(size()), hasComputeShaders, obstacles}));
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
