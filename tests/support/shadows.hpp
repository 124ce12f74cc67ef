// What the tests of light share.
#pragma once

#include "support/stage.hpp"

namespace relief::test {

// The way that the light travels from a sun at this bearing (anticlockwise from +x) and height.
glm::vec3 sunFrom(double bearingDegrees, double heightDegrees);

// An orthographic camera of each mode, then one with perspective.
std::vector<render::Camera> everyMode(glm::dvec3 center = glm::dvec3(0));

Shot drawShowing(render::Show show, const render::Scene& scene, const render::Camera& camera,
                 glm::ivec2 size = kPicture);

// With a renderer that has no maps drawn and no sizes held.
Pixels drawAfresh(const render::Scene& scene, const render::Camera& camera, glm::ivec2 size = kPicture);

// A level plane's pixels, against the reference's shadows on them.
struct GroundShadows {
  int shadowed = 0;
  int wrong = 0;  // of those more than `margin` pixels from a shadow's edge: off by more than 3 levels
};
// The stage has only brushes: a floor first, with its top at 0, and none of the others higher than `tallest`.
GroundShadows groundShadows(const Stage& stage, const render::Camera& camera, glm::ivec2 size, double tallest,
                            double margin);

// The part of `picture` that is `rect`.
Pixels cut(const Pixels& picture, PixelRect rect);

}  // namespace relief::test
