#include "view/card_plane.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>

namespace relief::render {

glm::vec3 cardNormalOf(const ArtFrame& frame, bool ySort) {
  glm::vec3 away = glm::normalize(glm::vec3(-frame.right.y, frame.right.x, 0));
  const float lean = glm::dot(away, frame.axis);
  if (std::abs(lean) > kSameAxis ? lean < 0 : glm::dot(away, frame.up) < 0) away = -away;
  const float cosine = std::abs(lean) > kSameAxis ? std::abs(lean) : 0;
  const float tip = glm::clamp(1 - (cosine / kTipStartCosine), 0.0f, ySort ? kYSortTip : 1.0f);
  return glm::normalize(glm::vec3(0, 0, frame.axis.z > 0 ? -tip : tip) - away * (1 - tip));
}

CardPlane::CardPlane(const ViewConstants& view)
    : normal(cardNormalOf(view.frame, view.ySort)),
      depthAxis(view.perspective ? view.frame.axis : normal / glm::dot(normal, view.frame.axis)),
      isLevel(std::abs(normal.z) == 1) {
  const glm::vec3 sizes = glm::abs(normal);
  isAlone = std::abs(view.frame.axis.z) >= kGrazing && std::max({sizes.x, sizes.y, sizes.z}) < 1;
  const glm::vec3 perPixel = glm::dvec3(depthAxis - view.frame.axis) * view.pointFromPixel();
  mostShear = glm::dot(glm::abs(glm::vec2(perPixel)), view.size) / 2;
}

}  // namespace relief::render
