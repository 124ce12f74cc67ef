// An art frame as one lens sees it: the planes that the three shapes put art on. shaders/shape.glsl builds
// the same geometry for drawing; this side only bounds it.
#pragma once

#include <cstdint>
#include <limits>
#include <relief/render/sprite.hpp>

#include "scene/art_placement.hpp"
#include "view/lens.hpp"

namespace relief::render {

// Art is not put on a plane that its view axis meets at less than this sine.
inline constexpr float kGrazing = 0.05f;
// Cards stand upright until the view is 70 degrees steep, and tip from there to level. With ySort they stop
// just short, so that the top of a card rises over those behind it. Both have twins in shaders/shape.glsl.
inline constexpr float kTipStartCosine = 0.342f;
inline constexpr float kYSortTip = 63.0f / 64.0f;

struct Surface {
  // `frame` may be in any unit of art.
  Surface(const ArtFrame& art, const Lens& lens);

  ArtFrame frame;
  glm::vec3 cardNormal;    // towards the art's viewer
  glm::bvec3 boxFaces;     // which of a box's x, y and z faces the art sees; z is also "has ground"
  bool faceOn;             // the lens looks along the art's axis, so shape changes depth and nothing else
  glm::mat2 pixelFromArt;  // under perspective, at depth 1
  bool squareOn;           // also, the art is upright on the screen
  float slope;             // a shape strays from its position by at most this times the art's own extent
  float unitsPerArt;
  float risePerArt;   // how much higher a card is one unit further up its art
  float standPerArt;  // the same for a card that is stood upright, as it is for shadows

  [[nodiscard]] bool hasGround() const { return boxFaces.z; }
  [[nodiscard]] bool hasLevelCards() const { return std::abs(cardNormal.z) == 1; }
};

// How far along the art's axis a point must slide to reach the plane dot(normal, p) = offset.
[[nodiscard]] inline float slideTo(const ArtFrame& frame, glm::vec3 point, glm::vec3 normal,
                                   float offset = 0) {
  return (offset - glm::dot(normal, point)) / glm::dot(normal, frame.axis);
}

// A sprite or tile, in the terms that the two share.
struct Placed {
  const Surface* surface;
  Shape shape;
  bool turned;       // a card that faces the viewer, not art fixed on its shape
  glm::vec3 anchor;  // relative to the lens
  ArtRect art;
  glm::vec3 box;
};

// Of a box, from its anchor.
[[nodiscard]] inline glm::vec3 nearCornerOf(const Placed& placed) {
  return (glm::vec3(0, 0, 1) - glm::sign(placed.surface->frame.axis)) * placed.box / 2.0f;
}

// Pixels, y up. Nothing in view has low above high.
struct ScreenRect {
  glm::vec2 low, high;
};

// What a thing takes up of the view. Its depths hold all of it that can be in the picture.
struct Extent {
  ScreenRect rect;
  float nearest, farthest;
};

// The radius about the anchor that holds all of the shape.
[[nodiscard]] inline float shapeRadius(const Surface& surface, ArtRect art, float boxExtent) {
  const glm::vec2 extent = glm::max(-art.low, art.high);
  return surface.slope * (((extent.x + extent.y) * surface.unitsPerArt) + boxExtent);
}

// Of points in the world.
template <class Corners>
Extent extentOfCorners(const Lens& lens, const Corners& corners) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  Extent extent{{glm::vec2(kInfinity), glm::vec2(-kInfinity)}, kInfinity, -kInfinity};
  for (const glm::dvec3 corner : corners) {
    const glm::vec3 point = corner - lens.origin;
    const glm::vec3 pixel = lens.project(point);
    const bool atEye = pixel.z < 1e-4f;
    extent.rect.low = glm::min(extent.rect.low, atEye ? glm::vec2(0) : glm::vec2(pixel) / pixel.z);
    extent.rect.high = glm::max(extent.rect.high, atEye ? lens.size : glm::vec2(pixel) / pixel.z);
    extent.nearest = std::min(extent.nearest, glm::dot(point, lens.frame.axis));
    extent.farthest = std::max(extent.farthest, glm::dot(point, lens.frame.axis));
  }
  return extent;
}

[[nodiscard]] Extent obliqueExtent(const Lens& lens, const Placed& placed, float forward);

[[nodiscard]] inline Extent extentOf(const Lens& lens, const Placed& placed, float forward) {
  if (!placed.surface->faceOn) return obliqueExtent(lens, placed, forward);
  const glm::mat2& matrix = placed.surface->pixelFromArt;
  const glm::vec2 half = 0.5f * (placed.art.high - placed.art.low);
  const glm::vec2 middle = glm::vec2(lens.project(placed.anchor)) + matrix * (placed.art.low + half);
  const glm::vec2 reach = glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y;
  const float depth = glm::dot(placed.anchor, lens.frame.axis) - forward;
  const float radius =
      shapeRadius(*placed.surface, placed.art, placed.shape == Shape::Box ? glm::length(placed.box) : 0);
  return {{middle - reach, middle + reach}, depth - radius, depth + radius};
}

}  // namespace relief::render
