// What the shaders need to find a frame's irradiance probes.
#pragma once

#include <glm/vec3.hpp>

#include "shading/table.hpp"

namespace relief::render {

struct ProbeGrid {
  Table* table = nullptr;
  glm::dvec3 origin{0};  // The first probe of the first chunk stands here.
  double spacing = 1;
  glm::ivec3 chunks{1};
};

}  // namespace relief::render
