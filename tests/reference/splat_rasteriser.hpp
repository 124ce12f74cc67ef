// A plain splat rasteriser in doubles, after the 3DGS paper: covariances are projected and blended pixel by
// pixel.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>

#include "world.hpp"

namespace reference {

struct Gaussian {
  glm::dvec3 position, scale;
  glm::dvec4 rotation;  // w, x, y, z
  glm::dvec3 color;
  double opacity;
  std::vector<glm::dvec3> sh;  // from degree 1 up
};

struct Cloud {
  std::vector<Gaussian> gaussians;
  glm::dmat3 turn{1.0};
  glm::dvec3 position{0.0};
};

// Rows from the top, 0 to 1, over black. Stored colours are blended as they are.
std::vector<glm::dvec3> rasterise(const std::vector<Cloud>& clouds, const Viewer& viewer);

}  // namespace reference
