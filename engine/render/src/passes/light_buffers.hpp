// What the shaders are told of a frame's light and fog.
#pragma once

#include <relief/render/gpu/renderer.hpp>

#include "passes/painter.hpp"
#include "plan/frame_plan.hpp"
#include "plan/light/light_planner.hpp"

namespace relief::render {

inline constexpr int kMostSamples = 16;  // a driver may give more than it is asked for

// Its twin, with the meaning of each field, is in shaders/light_block.glsl.
struct LightBlock {
  glm::vec4 viewAxis, ambient, sunColor, sunX, sunY, sunZ, sunDepth;
  glm::vec4 fogColor, fogShape, shaftColor, airLow, airHigh, shaftGrid;
  glm::vec4 bins, seenDepths;
  std::array<glm::vec4, kMaxCascades> windows, mappings, ends;
  std::array<glm::vec4, kMostSamples> samples;
  std::array<glm::vec4, std::size_t{2} * kMaxCutaways> cutaways;
};

class LightBuffers {
 public:
  explicit LightBuffers(gpu::Context& context);

  // Sends and binds them, and returns what all of the frame's surface shaders share.
  [[nodiscard]] Variant update(const SceneData& scene, const FramePlan& plan, const LightPlan& light,
                               int show, std::span<const glm::vec2> samples, Painter& painter);

 private:
  gpu::Table block_, records_, bins_, entries_, decals_;
  std::vector<glm::uvec4> decalRows_;
};

}  // namespace relief::render
