// Keeps track of what the lights' shadow maps hold. A light has six, round it as a cube's faces are, and one
// is drawn again only when the light moves or something in that face does.
#pragma once

#include "lighting/light_atlas.hpp"
#include "lighting/shadow_plan.hpp"

namespace relief::render {

inline constexpr float kLightNearShare = 1.0f / 1024;  // A face's depth is 1 - share * radius / distance.
inline constexpr float kLightMapRim = 4;  // A map has so many texels past a face's edge, for the filter.

class LightCache {
 public:
  // Gives these lights their places in the atlas. Call it, and then addSteps(), in each frame in which the
  // survey is updated.
  void place(std::span<const Light* const> lights, const ViewConstants& view, const ShadowSettings& settings,
             const ShadowLimits& limits, ShadowPlan& plan);
  void addSteps(std::span<const Light* const> lights, const CasterSurvey& survey, CasterCollector& collector,
                ShadowPlan& plan);
  [[nodiscard]] std::span<const LightPlace> places() const { return places_; }

 private:
  struct Slot {
    glm::vec3 position{0.0f};
    float radius = 0;
    LightPlace place;
    unsigned drawn = 0;  // It has a bit for each face that holds just its kept casters.
  };

  std::optional<LightAtlas> atlas_;
  std::vector<Slot> slots_, earlier_;
  std::vector<LightPlace> places_;
  std::vector<float> pixels_;
  std::vector<Bounds> movers_, changes_;  // These are near the light in hand.
  int pages_ = 0, pageSide_ = 0;
  std::uint64_t epoch_ = 0;
};

}  // namespace relief::render
