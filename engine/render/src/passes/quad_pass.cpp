#include "passes/quad_pass.hpp"

#include <string>

#include "gpu/program.hpp"
#include "resources/shader_text.hpp"

namespace relief::render {

Result<QuadPass> QuadPass::create(gpu::Context& context, Texels texels) {
  const std::string vertex = shaderText("quad.vert");
  const std::string fragment = shaderText("quad.frag");
  QuadPass pass;
  pass.texels_ = texels;
  for (const bool full : {false, true}) {
    const std::string defines =
        std::string(texels == Texels::Soft ? "#define TRANSLUCENT\n" : "") + (full ? "#define FULL\n" : "");
    auto program = gpu::linkProgram(context, {"shaders/quad", defines, vertex, fragment});
    if (!program) return fail(program.error());
    pass.programs_.at(full ? 1 : 0) = std::move(*program);
  }
  return pass;
}

int QuadPass::draw(gpu::Quads& quads, const FramePlan& plan) const {
  const bool soft = texels_ == Texels::Soft;
  const std::size_t count = (soft ? plan.translucent : plan.solid).size() / plan.wordsPerQuad;
  if (count == 0) return 0;
  quads.draw({.program = &programs_.at(plan.needsFullProgram ? 1 : 0),
              .writesDepth = !soft,
              .blends = soft,
              .clips = plan.needsFullProgram},
             count);
  return 1;
}

}  // namespace relief::render
