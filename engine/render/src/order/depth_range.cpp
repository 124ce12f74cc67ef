#include "order/depth_range.hpp"

#include <cmath>

namespace relief::render {
namespace {

// So many units are left for biases at both ends of the range.
constexpr float kBiasRoom = 4;

}  // namespace

DepthRange DepthRange::of(const VisibleSet& visible, int layers, int subpixelBits) {
  DepthRange range{.stepPixels = std::ldexp(4.0f, -subpixelBits), .biasSlack = visible.biasSlack};
  if (layers == 0) return range;
  const ViewConstants& view = visible.view;
  float farthest = visible.farthest;
  for (const Stack& stack : visible.stacks) farthest = std::max(farthest, stack.farthest);
  const float nearest = std::max(visible.nearest, view.nearClip.value_or(visible.nearest));
  farthest = std::max(nearest, std::min(farthest, view.farClip.value_or(farthest)));
  const float room = kBiasRoom + (0.125f * (farthest - nearest)) + visible.cards.mostShear;
  range.seen = {nearest, farthest};
  range.layerSlots = layers;
  range.nearDepth = nearest - room;
  range.farDepth = farthest + room;
  if (view.perspective) {
    // Precision is lost as far / near grows, so unless told otherwise the near plane keeps its distance.
    range.farDepth = 2 * std::max(range.farDepth, kBiasRoom);
    range.nearDepth = std::max(nearest / 2, view.nearClip ? 0.0f : std::min(range.farDepth / 8192, 0.05f));
  }
  return range;
}

double DepthRange::stepUnits(const VisibleSet& visible, double depth) const {
  const ViewConstants& view = visible.view;
  const double pixel = (view.perspective ? depth : glm::length(visible.cards.depthAxis)) / view.pixelsPerUnit;
  const double wholeRange =
      view.perspective ? depth * depth / std::max(nearDepth, 1e-30f) : farDepth - nearDepth;
  return std::clamp((stepPixels * pixel) + kBiasUnits + biasSlack + (kBiasDepth * wholeRange * layerSlots),
                    0.0, 1.0);
}

double DepthRange::stepsIn(double pixels, const VisibleSet& visible, glm::vec3 normal) const {
  const ViewConstants& view = visible.view;
  if (view.perspective) return pixels / stepPixels;
  const double slope = slopeOf(normal, visible.cards, view);
  const double units = kBiasUnits + biasSlack + (double{kBiasDepth} * (farDepth - nearDepth) * layerSlots);
  return pixels / ((stepPixels * slope) + (units * view.pixelsPerUnit));
}

}  // namespace relief::render
