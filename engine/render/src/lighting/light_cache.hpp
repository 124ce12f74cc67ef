// Keeps track of what the lights' shadow maps hold. A light has six, round it as a cube's faces are, and one
// is drawn again only when the light moves or something in that face does.
#pragma once

#include "lighting/shadow_plan.hpp"

namespace relief::render {

inline constexpr int kCubeFaces = 6;
inline constexpr float kLightNearShare = 1.0f / 1024;  // A face's depth is 1 - share * radius / distance.
inline constexpr float kLightMapRim = 4;  // A map has so many texels past a face's edge, for the filter.

class LightCache {
 public:
  // Adds the steps for these lights, and gives each one's first layer. Call it in each frame in which the
  // survey is updated. `sideFor` takes a number of maps, and returns the side that they are to have.
  void addSteps(std::span<const Light* const> lights, std::span<int> layers, const CasterSurvey& survey,
                CasterCollector& collector, const std::function<int(int)>& sideFor, ShadowPlan& plan);

 private:
  struct Slot {
    glm::vec3 position{0.0f};
    float radius = 0;    // 0 if it is free
    unsigned drawn = 0;  // It has a bit for each face that holds just its kept casters.
  };

  void assign(std::span<const Light* const> lights, std::span<int> layers);

  std::array<Slot, kMaxShadowedLights> slots_;
  int slotCount_ = 0, resolution_ = 0;
  std::uint64_t epoch_ = 0;
};

}  // namespace relief::render
