// Reads a pixel of the picture that shaders/lighting/id_output.glsl draws for picking.
#pragma once

#include "drawables/drawable_list.hpp"

namespace relief::render {

// The pixel has four floats, each a whole number of at most 24 bits but for the third:
//   the low 16 bits of an index; its high 12 bits, under these fields; the depth; and a byte for each axis of
//   the normal.
inline constexpr std::uint32_t kPickDrawn = 1U << 12U, kPickCard = 1U << 13U, kPickDrawableShift = 14;

// `pixel` counts from the bottom left.
[[nodiscard]] std::optional<Pick> pickOf(glm::vec4 code, glm::ivec2 pixel, const DrawableList& drawables,
                                         const ViewConstants& view);

}  // namespace relief::render
