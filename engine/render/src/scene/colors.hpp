// A colour as the numbers that shaders take.
#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <relief/core/pixels.hpp>

namespace relief::render {

// From 0 to 1, and straight. Alpha is never decoded.
[[nodiscard]] inline glm::vec4 floatsOf(Color color, bool linear = false) {
  glm::vec4 value = glm::vec4(color.r, color.g, color.b, color.a) / 255.0f;
  for (int i = 0; linear && i < 3; ++i) value[i] = linearFromSrgb(value[i]);
  return value;
}

[[nodiscard]] inline glm::vec3 linearOf(Color color) { return floatsOf(color, true); }

}  // namespace relief::render
