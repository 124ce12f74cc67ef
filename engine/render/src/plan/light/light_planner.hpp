// Plans a frame's light: the lights in view, the cascades, and what must be drawn into the shadow maps. It
// takes it that each plan's steps were carried out.
#pragma once

#include "plan/light/light_bins.hpp"
#include "plan/light/light_cache.hpp"
#include "plan/light/sun_cache.hpp"

namespace relief::render {

struct LightPlan {
  ShadowPlan shadows;
  LightBins lights;
  Bounds air;  // where fog can be in the sun's shadow; empty if the fog does not show that
};

class LightPlanner {
 public:
  // The plan lasts until the next call.
  [[nodiscard]] const LightPlan& plan(const SceneData& scene, const Lens& lens,
                                      const FittingSide& fittingSide);
  // The shadow maps no longer hold what was planned.
  void forget();

 private:
  void fitSun(const SceneData& scene, const Lens& lens, const FittingSide& fittingSide);

  LightPlan plan_;
  CasterSurvey survey_;
  CasterCollector collector_;
  SunCache sun_;
  LightCache lights_;
  std::uint64_t identity_ = 0;
};

}  // namespace relief::render
