// Turns a figure's pose into the kept instances, lights and clouds that draw it.
#pragma once

#include <relief/render/scene.hpp>

#include "scene/scene_data.hpp"

namespace relief::render {

// An animation can take numbers out of a float's range. What it takes too far is not drawn.
[[nodiscard]] bool isPosable(const sim::Affine& matrix);

// This changes when the model or any of its meshes is replaced or removed.
[[nodiscard]] std::uint64_t assetRevisionOf(ModelId id, const AssetStore& store);

// Makes the scene show one of its figures as it is now, adding what it does not have yet.
void showFigure(Scene& scene, SceneData& data, FigureId id);

}  // namespace relief::render
