// An art frame as one view sees it: the planes that the three shapes put art on.
// shaders/drawables/quads/shape.glsl builds the same geometry for drawing; this side only bounds it.
#pragma once

#include <cstdint>
#include <limits>
#include <relief/render/sprite.hpp>

#include "drawables/quads/art_placement.hpp"
#include "view/card_plane.hpp"
#include "view/extent.hpp"

namespace relief::render {

struct Surface {
  // `frame` may be in any unit of art.
  Surface(const ArtFrame& art, const ViewConstants& view);

  ArtFrame frame;
  glm::vec3 cardNormal;    // It points towards the art's viewer.
  glm::bvec3 boxFaces;     // The art sees these faces of a box. z also says that it sees the ground.
  bool faceOn;             // The view looks along the art's axis, so shape changes depth and nothing else.
  glm::mat2 pixelFromArt;  // Under perspective this holds at depth 1.
  bool squareOn;           // It is face on, and the art is upright on the screen too.
  float slope;             // A shape strays from its position by at most this times the art's own extent.
  float unitsPerArt;
  float risePerArt;   // A card rises so much for a unit of its art.
  float standPerArt;  // It rises so much when it is stood upright for shadows.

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
  bool turned;       // It is a card that faces the viewer, and not art fixed on its shape.
  glm::vec3 anchor;  // It is relative to the view origin.
  ArtRect art;
  glm::vec3 box;
};

// Returns the corner of a box that is towards its viewer, from its anchor.
[[nodiscard]] inline glm::vec3 nearCornerOf(const Placed& placed) {
  return (glm::vec3(0, 0, 1) - glm::sign(placed.surface->frame.axis)) * placed.box / 2.0f;
}

// Returns the radius about the anchor that holds all of the shape.
[[nodiscard]] inline float shapeRadius(const Surface& surface, ArtRect art, float boxExtent) {
  const glm::vec2 extent = glm::max(-art.low, art.high);
  return surface.slope * (((extent.x + extent.y) * surface.unitsPerArt) + boxExtent);
}

[[nodiscard]] Extent obliqueExtent(const ViewConstants& view, const Placed& placed, float forward);

[[nodiscard]] inline Extent extentOf(const ViewConstants& view, const Placed& placed, float forward) {
  if (!placed.surface->faceOn) return obliqueExtent(view, placed, forward);
  const glm::mat2& matrix = placed.surface->pixelFromArt;
  const glm::vec2 half = 0.5f * (placed.art.high - placed.art.low);
  const glm::vec2 middle = glm::vec2(view.project(placed.anchor)) + matrix * (placed.art.low + half);
  const glm::vec2 reach = glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y;
  const float depth = glm::dot(placed.anchor, view.frame.axis) - forward;
  const float radius =
      shapeRadius(*placed.surface, placed.art, placed.shape == Shape::Box ? glm::length(placed.box) : 0);
  return {{middle - reach, middle + reach}, depth - radius, depth + radius};
}

}  // namespace relief::render
