#include "content/gltf/gltf_surfaces.hpp"

#include <algorithm>

namespace relief::game {

glm::vec3 matteColorOf(glm::vec3 diffuse, glm::vec3 specular) {
  constexpr float kOfPlastic = 0.04f;
  constexpr float kOfDullestMetal = 0.5f;
  const float shine = std::max({specular.r, specular.g, specular.b});
  const float metal = std::clamp((shine - kOfPlastic) / (kOfDullestMetal - kOfPlastic), 0.0f, 1.0f);
  return diffuse + specular * (metal * (1 - std::max({diffuse.r, diffuse.g, diffuse.b})));
}

float glassAlphaOf(glm::vec3 color, float transmission) {
  constexpr float kNotReflected = 0.96f;
  const auto [least, most] = std::minmax({color.r, color.g, color.b});
  return 1 - (transmission * kNotReflected * (least + most) / 2);
}

}  // namespace relief::game
