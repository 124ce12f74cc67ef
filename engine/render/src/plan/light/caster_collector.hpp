// Finds the casters for one step of a shadow plan, and writes their records.
#pragma once

#include <relief/core/radix_sort.hpp>

#include "plan/light/caster_survey.hpp"
#include "plan/light/cell_mask.hpp"
#include "plan/light/shadow_plan.hpp"

namespace relief::render {

struct CasterQuery {
  bool kept = true, submitted = true;
  Region region;
  Bounds around;  // nothing outside it counts either
  // If given, a caster must also touch one of these cells.
  const CellGrid* grid = nullptr;
  const CellMask* cells = nullptr;

  glm::dvec3 origin{0};  // what the records count from. A light that is not the sun stands here.
  std::optional<glm::dvec3> sunDirection;

  [[nodiscard]] bool wants(const Bounds& box) const {
    return box.touches(around) && region.touches(box) &&
           (cells == nullptr || cells->touches(grid->cellsOf(box)));
  }
};

class CasterCollector {
 public:
  // Fills in `step`'s ranges and adds it to the plan, unless it would draw nothing.
  void addDraw(const CasterSurvey& survey, const CasterQuery& query, ShadowStep step, ShadowPlan& plan);

 private:
  void addBodies(const SceneData& scene, const CasterQuery& query, ShadowPlan& plan);

  std::vector<std::uint32_t> found_;
  std::vector<SortEntry> order_, scratch_;
};

}  // namespace relief::render
