// What the shaders are told of a frame's view, light and fog.
#pragma once

#include "bounce/probe_grid.hpp"
#include "lighting/light_planner.hpp"
#include "passes/draw_context.hpp"
#include "plan/planner.hpp"

namespace relief::render {

class LightBuffers {
 public:
  explicit LightBuffers(gpu::Context& context) : frame_(context) {}

  // Sends and binds the frame's block.
  void setView(const SceneData& scene, const FramePlan& plan, Piece piece);
  // Sends and binds the rest. It returns `variant` with all that the frame's surface shaders share.
  [[nodiscard]] Variant update(const SceneData& scene, const FramePlan& plan, const LightPlan& light,
                               const ProbeGrid* probes, Variant variant, std::span<const glm::vec2> samples,
                               DrawContext& drawContext);

 private:
  gpu::UniformBlock frame_;
  Table block_{4, TableUse::Block};
  Table table_{
      4,
      TableUse::Shared};  // It has the lights, their bins, the bins' entries, the decals and the fog of war.
  std::vector<glm::uvec4> decalRows_, rows_;
  std::vector<glm::vec4> pushers_;
};

}  // namespace relief::render
