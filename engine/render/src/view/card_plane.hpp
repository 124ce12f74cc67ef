// The plane that cards stand in, for one way of looking.
#pragma once

#include "view/view_constants.hpp"

namespace relief::render {

// Art is not put on a plane that its view axis meets at less than this sine.
inline constexpr float kGrazing = 0.05f;
// Cards stand upright until the view is 70 degrees steep, and tip from there to level. With ySort they stop
// just short, so that the top of a card rises over those behind it.
inline constexpr float kTipStartCosine = 0.342f;
inline constexpr float kYSortTip = 63.0f / 64.0f;
// Two unit vectors that are closer than this count as one axis.
inline constexpr float kSameAxis = 1e-5f;

// The normal points towards the viewer.
[[nodiscard]] glm::vec3 cardNormalOf(const ArtFrame& frame, bool ySort);

struct CardPlane {
  CardPlane() = default;
  explicit CardPlane(const ViewConstants& view);

  glm::vec3 normal{0};
  // The depth buffer measures dot(point, depthAxis). Under an orthographic view this is sheared from the view
  // axis so that a card has one depth all over, which no rasteriser can round differently from pixel to
  // pixel. Along any one ray it still rises as depth does.
  glm::vec3 depthAxis{0};
  float mostShear = 0;  // In the picture, the two depths differ by at most this many units.
  bool isLevel = false;
  bool isAlone = false;  // No face of a box or flat can lie in the plane of a card.
};

}  // namespace relief::render
