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

  // Adds steps that draw ShadowMaps::Next for that fit, until `share` of them is done. Once they have become
  // the still maps, addSteps() draws the rest.
  void addNextSteps(const SunFit& fit, double share, const CasterSurvey& survey, CasterCollector& collector,
                    ShadowPlan& plan);

 private:
  // Forgets the cells that the fit and the edits have made wrong.
  void follow(const SunFit& fit, const CasterSurvey& survey);

  struct Map {
    CellMask still;  // These cells hold what they should.
    CellMask live;   // The live copy of these cells equals them.
  };

  std::array<Map, kMaxCascades> maps_;
  SunFit fit_;
  std::uint64_t epoch_ = 0;
};

}  // namespace relief::render
