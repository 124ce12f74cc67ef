// Keeps track of what the lights' shadow maps hold. A light has six, round it as a cube's faces are, and one
// is drawn again only when the light moves or something in that face does.
#pragma once

#include "plan/light/caster_collector.hpp"

namespace relief::render {

inline constexpr int kCubeFaces = 6;
// These have twins in shaders/lights.glsl.
inline constexpr float kLightNearShare = 1.0f / 1024;  // a face's depth is 1 - share * radius / distance
inline constexpr float kLightMapRim = 4;               // texels past a face's edge, for the filter

class LightCache {
 public:
  // Adds the steps for these lights, and gives each one's first layer. Call it in each frame in which the
  // survey is updated.
  void addSteps(std::span<const Light* const> lights, std::span<int> layers, const CasterSurvey& survey,
                CasterCollector& collector, const FittingSide& fittingSide, ShadowPlan& plan);

 private:
  struct Slot {
    glm::vec3 position{0.0f};
    float radius = 0;    // 0 if it is free
    unsigned drawn = 0;  // a bit for each face that holds its kept casters, and only those
  };

  void assign(std::span<const Light* const> lights, std::span<int> layers);

  std::array<Slot, kMaxShadowedLights> slots_;
  int slotCount_ = 0, resolution_ = 0;
  std::uint64_t epoch_ = 0;
};

}  // namespace relief::render
