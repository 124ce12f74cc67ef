// The view of a model or of splats that are opened on their own.
#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <relief/render/camera.hpp>

namespace relief::game {

inline constexpr glm::ivec2 kFramedSize{1280, 720};

// From the front, a little to the side and above.
inline render::Camera cameraFraming(glm::dvec3 low, glm::dvec3 high) {
  constexpr double kFilled = 0.8;  // of the picture
  const glm::dvec3 size = high - low;
  const glm::dvec3 toEye = glm::normalize(glm::dvec3(0.25, -1, 0.3));
  const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 0, 1), toEye));
  const glm::dvec2 seen(glm::dot(size, glm::abs(right)), glm::dot(size, glm::abs(glm::cross(toEye, right))));
  const glm::dvec2 fits = kFilled * glm::dvec2(kFramedSize) / glm::max(seen, 1e-6);
  return {.mode = render::ProjectionMode::FreeCinematic,
          .center = (low + high) / 2.0,
          .pixelsPerUnit = static_cast<float>(std::max(std::min(fits.x, fits.y), 1e-6)),
          .eyeOffset = toEye * std::max(2 * glm::length(size), 1.0)};
}

}  // namespace relief::game
