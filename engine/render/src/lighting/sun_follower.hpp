// Lets the shadow maps of a sun that moves slowly be cached. They hold one direction until the end of the
// longest shadow is half a texel off. Meanwhile a second set of maps is drawn, a little in each frame, for a
// direction that lies ahead of the sun.
#pragma once

#include <optional>

#include "lighting/cascade_fit.hpp"

namespace relief::render {

class SunFollower {
 public:
  struct Aim {
    glm::vec3 direction;
    bool takesNext = false;  // It is what `next` was in the last frame.
    std::optional<glm::vec3> next;
    double nextShare = 0;  // So much of the next maps is due by the end of this frame.
  };

  // `tolerance` is how many radians the maps may be off. With none they follow the sun exactly.
  [[nodiscard]] Aim follow(glm::vec3 sun, double tolerance);

 private:
  std::optional<glm::vec3> held_, next_;
  glm::vec3 last_{0.0f};
  int stillFrames_ = 0;
  double travelled_ = 0, wayLeft_ = 0;  // These angles count from when `next_` was chosen.
};

// Returns the angle that moves the end of the longest shadow in those bounds by half of the fit's finest
// texel.
[[nodiscard]] double sunToleranceOf(const SunFit& fit, const Bounds& scene);

}  // namespace relief::render
