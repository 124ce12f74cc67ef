// Reads a pixel of the picture that shaders/tell.glsl draws for picking.
#pragma once

#include "plan/frame_plan.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

// `pixel` counts from the bottom left.
[[nodiscard]] std::optional<Pick> pickOf(glm::vec4 code, glm::ivec2 pixel, const SceneData& scene,
                                         const FramePlan& plan);

}  // namespace relief::render
