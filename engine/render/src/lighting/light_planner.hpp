// Plans a frame's light: the lights in view, the cascades, and what must be drawn into the shadow maps. It
// takes it that each plan's steps were carried out.
#pragma once

#include "lighting/flank_maps.hpp"
#include "lighting/light_bins.hpp"
#include "lighting/light_cache.hpp"
#include "lighting/shadow_footprints.hpp"
#include "lighting/sun_cache.hpp"
#include "lighting/sun_follower.hpp"

namespace relief::render {

struct LightPlan {
  ShadowPlan shadows;
  LightBins lights;
  Bounds air;    // Fog can be in the sun's shadow here. It is empty if that is not shown.
  Bounds reach;  // The fog before the background ends behind this.
};

class LightPlanner {
 public:
  // Both must outlast all use of the planner.
  LightPlanner(const SceneData& scene, const DrawableList& drawables)
      : scene_(scene),
        drawables_(drawables),
        collector_(drawables, scene.effectTraits),
        footprints_(survey_, collector_, plan_.shadows.fit) {}

  // A frame calls these in order. The first chooses the lights, and brings the survey up to date if shadows
  // need it or `mustSurvey`. The second places the cascades. The third needs the drawables to have culled a
  // view, which may be a mirror's.
  void begin(const ViewConstants& view, std::span<const Mirror> mirrors, bool mustSurvey);
  void fitSun(const ViewConstants& view, const ShadowLimits& limits);
  [[nodiscard]] const LightPlan& plan(const ViewConstants& view, const ShadowLimits& limits);
  // The sun must have been fitted to this view. It returns null if the sun casts no shadows there.
  [[nodiscard]] ShadowFootprints* footprintsIn(const ViewConstants& view);
  // This is called for each view that is lit. The plan lasts until the next call.
  [[nodiscard]] const LightPlan& binFor(const ViewConstants& view);
  // This needs a culled view too. Its casters must be drawn before any others are planned.
  [[nodiscard]] const FlankMaps& planFlanks(const ViewConstants& view, float radius) {
    flanks_.plan(view, radius, survey_, collector_);
    return flanks_;
  }
  [[nodiscard]] const CasterSurvey& survey() const { return survey_; }
  // The shadow maps no longer hold what was planned.
  void forget();

 private:
  [[nodiscard]] FitRequest requestFor(glm::vec3 direction, const ViewConstants& view,
                                      const ShadowLimits& limits) const;

  const SceneData& scene_;
  const DrawableList& drawables_;

  LightPlan plan_;
  CasterSurvey survey_;
  CasterCollector collector_;
  ShadowFootprints footprints_;
  SunCache sun_, nextSun_;
  SunFollower follower_;
  SunFit nextFit_;
  double nextShare_ = 0;  // So much of the next maps is due by the end of this frame.
  LightCache lights_;
  FlankMaps flanks_;
};

}  // namespace relief::render
