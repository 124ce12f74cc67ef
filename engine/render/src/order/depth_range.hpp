// What the depth buffer spans, and what a step of depth bias is worth in it.
#pragma once

#include <glm/vec2.hpp>

#include "order/visible_set.hpp"

namespace relief::render {

// A step is the sum of three errors that it must outweigh, each taken twice because translucent texels are
// drawn half a step back: DepthRange::stepPixels times the face's slope, and these two.
inline constexpr float kBiasUnits = 3 / kLevelsPerUnit;  // A key rounds its plane.
inline constexpr float kBiasDepth = 1.0f / (1 << 20);    // The depth buffer rounds too.

// Returns how steeply a plane with this normal lies in the depth buffer. See clipDepth() in order/depth.glsl.
[[nodiscard]] inline double slopeOf(glm::vec3 normal, const CardPlane& cards, const ViewConstants& view) {
  return glm::length(cards.depthAxis * glm::dot(normal, view.frame.axis) - normal);
}

struct DepthRange {
  // Fits the range to what is visible, for a rasteriser that snaps vertices to so many bits of a pixel.
  [[nodiscard]] static DepthRange of(const VisibleSet& visible, int layers, int subpixelBits);

  // Returns at least the distance that one step moves any plane along its normal, up to that depth.
  [[nodiscard]] double stepUnits(const VisibleSet& visible, double depth) const;
  // Returns how many steps move a plane with this normal by so many pixels.
  [[nodiscard]] double stepsIn(double pixels, const VisibleSet& visible, glm::vec3 normal) const;

  float nearDepth = 0, farDepth = 1;  // Each layer's slot spans this, along CardPlane::depthAxis.
  glm::vec2 seen{0, 1};               // The things in view span this, along the view axis.
  int layerSlots = 1;
  float stepPixels = 0, biasSlack = 0;
};

}  // namespace relief::render
