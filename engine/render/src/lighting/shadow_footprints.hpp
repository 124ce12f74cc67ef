// Finds where the sun's shadows can fall on a face that lies across one of the world's axes. A *footprint* is
// the shadow of one caster's bounding box on that face, widened by the shadow filter. A pixel outside all
// footprints is in full sun, so it need not read a shadow map.
#pragma once

#include "lighting/shadow_plan.hpp"

namespace relief::render {

struct AxisFace {
  Bounds rect;  // It has no thickness along `axis`.
  int axis;
  int side;        // This is 1 if it faces along the axis, and otherwise -1.
  float farthest;  // This is the greatest depth in view, from the view's origin.
};

// A box's shadow on a plane is a hexagon: the rectangle `start`, swept along `sweep`.
struct ShadowFootprint {
  Bounds start;
  glm::dvec3 sweep;
};

class ShadowFootprints {
 public:
  // All three must outlast all use of it.
  ShadowFootprints(const CasterSurvey& survey, CasterCollector& collector, const SunFit& fit)
      : survey_(survey), collector_(collector), fit_(fit) {}

  // Starts a frame. The fit must be for that view by now, with at least one cascade.
  void begin(const ViewConstants& view, int softness);
  // Asks the drawables, which must have culled the view, where their casters are. If this returns false, any
  // face may be in shadow anywhere.
  [[nodiscard]] bool findCasters();

  // Returns the height up to which footprints lie on the face, or nothing if none does. After `mostTests`
  // casters it gives the face's top.
  [[nodiscard]] std::optional<double> highestOn(const AxisFace& face, std::size_t mostTests);
  // Returns all of the footprints on the face, or nothing if the sun only grazes it. They last until the next
  // call.
  [[nodiscard]] std::optional<std::span<const ShadowFootprint>> allOn(const AxisFace& face);
  // Returns whether shaders/lighting/two_slabs.glsl can find the shadows of a face in view across that axis.
  [[nodiscard]] bool suitsTwoSlabs(int axis) const;

 private:
  // Calls `visit` with each caster near the face, until that returns false.
  template <class Visit>
  void forEachCasterNear(const AxisFace& face, Visit visit);
  [[nodiscard]] glm::dvec2 filterReachAt(float depth) const;
  [[nodiscard]] CellRect cellsOf(const Bounds& box, glm::dvec2 margin) const;

  const CasterSurvey& survey_;
  CasterCollector& collector_;
  const SunFit& fit_;
  bool goesByDepth_ = false;  // No point in view falls through the cascade of its depth.
  double originDepth_ = 0, filterTexels_ = 0;

  std::vector<Bounds> casters_;
  std::vector<ShadowFootprint> found_;
  // A square grid across the sun lists the casters in each cell. Those of cell i start at firstInCell_[i].
  SunRect covered_{};
  int gridSide_ = 1;
  std::vector<CellRect> cellsOfCasters_;
  std::vector<std::uint32_t> firstInCell_, inCells_;
  // Each search has a number, and marks the casters that it has tested with it.
  std::vector<std::uint32_t> testedIn_;
  std::uint32_t search_ = 0;
};

}  // namespace relief::render
