#include "passes/shaft_pass.hpp"

namespace relief::render {

void ShaftPass::draw(glm::ivec2 picture, const Variant& look, Painter& painter) {
  if (!look.has(Feature::Shafts)) return;
  const gpu::LayersFormat format{raysFor(picture), kShaftLayers, gpu::TexelFormat::Bytes, true};
  if (volume_.format() != format) volume_ = gpu::TextureArray(context_, format);
  const Variant variant{.shader = Shader::Shafts, .cascades = look.cascades, .show = look.show};
  target_.beginColors(volume_);
  painter.drawQuads(
      {.program = painter.program(variant.with(Feature::Perspective, look.has(Feature::Perspective))),
       .depth = gpu::DepthUse::None},
      0, 1);
  volume_.bind(gpu::Unit::ShaftVolume);
}

}  // namespace relief::render
