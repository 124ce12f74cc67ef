#include "drawables/sprites/card_planes.hpp"

#include "view/volume.hpp"

namespace relief::render {

bool CardSample::addIfInView(const ViewConstants& view, glm::vec3 position) {
  const glm::vec3 point = glm::dvec3(position) - view.origin;
  const glm::vec2 pixel = view.project(point);
  if (!ScreenRect{pixel, pixel}.touches(view.size)) return false;
  nearest_ = std::min(nearest_, glm::dot(point, view.frame.axis));
  farthest_ = std::max(farthest_, glm::dot(point, view.frame.axis));
  return true;
}

bool CardSample::widenDepths(const Bounds& positions, double reach, VisibleSet& visible) const {
  constexpr double kDeepest = 4096;
  constexpr double kExactSpan = 64;  // Over so many units, the depth buffer tells every level from the next.
  const ViewConstants& view = visible.view;
  const Volume volume(positions.grown(reach), Region::seenBy(view));
  if (volume.empty()) return false;
  const Interval depths = volume.along(view.frame.axis);
  const double ofOrigin = glm::dot(view.origin, glm::dvec3(view.frame.axis));
  const double nearest = depths.low - ofOrigin - reach;
  const double farthest = depths.high - ofOrigin + reach;
  if (std::max(-nearest, farthest) + visible.cards.mostShear > kDeepest) return false;
  if (farthest - nearest > std::max(kExactSpan, 2.0 * (farthest_ - nearest_))) return false;
  visible.widenDepths(static_cast<float>(nearest), static_cast<float>(farthest));
  return true;
}

}  // namespace relief::render
