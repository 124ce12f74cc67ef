// Keeps track of what the cascades' maps hold, and plans only the drawing that brings them up to date.
//
// A map wraps round at its edges: each cell of the world has one home in it. So a pan moves no texel, and
// draws only the cells that come into the map.
#pragma once

#include "lighting/shadow_plan.hpp"

namespace relief::render {

class SunCache {
 public:
  // Adds the steps for `plan.fit`. Call it in each frame in which the survey is updated.
  void addSteps(const CasterSurvey& survey, CasterCollector& collector, bool mergesCopies, ShadowPlan& plan);

 private:
  struct Map {
    CellMask still;  // These cells hold what they should.
    CellMask live;   // The live copy of these cells equals them.
  };

  std::array<Map, kMaxCascades> maps_;
  SunFit fit_;
  std::uint64_t epoch_ = 0;
};

}  // namespace relief::render
