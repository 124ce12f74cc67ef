// What the shaders are told of a frame's view, light and fog.
#pragma once

#include "lighting/light_planner.hpp"
#include "passes/draw_context.hpp"
#include "plan/planner.hpp"

namespace relief::render {

class LightBuffers {
 public:
  explicit LightBuffers(gpu::Context& context) : frame_(context) {}

  // Sends and binds the frame's block.
  void setView(const SceneData& scene, const FramePlan& plan);
  // Sends and binds the rest. It returns `variant` with all that the frame's surface shaders share.
  [[nodiscard]] Variant update(const SceneData& scene, const FramePlan& plan, const LightPlan& light,
                               Variant variant, std::span<const glm::vec2> samples, DrawContext& drawContext);

 private:
  gpu::UniformBlock frame_;
  Table block_{4, TableUse::Block}, records_{4, TableUse::Shared}, decals_{4, TableUse::Shared};
  Table bins_{2, TableUse::Shared}, entries_{1, TableUse::Shared};
  std::vector<glm::uvec4> decalRows_;
};

}  // namespace relief::render
