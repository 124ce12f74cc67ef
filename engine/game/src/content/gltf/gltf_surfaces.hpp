// What glTF's glass and its specular-glossiness metals come to on a matte surface. Colours are linear.
#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace relief::game {

// A metal has no diffuse colour, and shows its specular one.
[[nodiscard]] glm::vec3 matteColorOf(glm::vec3 diffuse, glm::vec3 specular);
// The alpha of glass that lets this share of the light in. The darker or purer its colour, the more it hides.
[[nodiscard]] float glassAlphaOf(glm::vec3 color, float transmission);

}  // namespace relief::game
