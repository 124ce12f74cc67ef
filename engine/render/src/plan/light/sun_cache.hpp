// Keeps track of what the cascades' maps hold, and plans only the drawing that brings them up to date.
//
// A map wraps round at its edges: each cell of the world has one home in it. So a pan moves no texel, and
// draws only the cells that come into the map.
#pragma once

#include "plan/light/caster_collector.hpp"

namespace relief::render {

class SunCache {
 public:
  // Adds the steps for `plan.fit`. Call it in each frame in which the survey is updated.
  void addSteps(const CasterSurvey& survey, CasterCollector& collector, ShadowPlan& plan);

 private:
  struct Map {
    CellMask still;  // the cells that hold what they should
    CellMask live;   // those whose live copy equals them
  };

  std::array<Map, kMaxCascades> maps_;
  SunFit fit_;
  std::uint64_t epoch_ = 0;
};

}  // namespace relief::render
