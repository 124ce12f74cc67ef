#include "drawables/sprites/card_planes.hpp"

#include "view/volume.hpp"

namespace relief::render {

bool widenDepthsForCards(const Bounds& positions, double reach, VisibleSet& visible) {
  constexpr double kDeepest = 4096;
  const ViewConstants& view = visible.view;
  const Volume volume(positions.grown(reach), Region::seenBy(view));
  if (volume.empty()) return false;
  const Interval depths = volume.along(view.frame.axis);
  const double ofOrigin = glm::dot(view.origin, glm::dvec3(view.frame.axis));
  const double nearest = depths.low - ofOrigin - reach;
  const double farthest = depths.high - ofOrigin + reach;
  if (std::max(-nearest, farthest) + visible.cards.mostShear > kDeepest) return false;
  visible.widenDepths(static_cast<float>(nearest), static_cast<float>(farthest));
  return true;
}

}  // namespace relief::render
