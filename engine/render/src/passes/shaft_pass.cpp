#include "passes/shaft_pass.hpp"

namespace relief::render {

namespace {

// With a ray past each edge, wherever the grid falls.
glm::ivec2 raysFor(glm::ivec2 picture) { return (picture / kPixelsPerShaftRay) + 3; }

}  // namespace

glm::vec4 ShaftPass::gridFor(const Lens& lens) {
  constexpr double kSpacing = kPixelsPerShaftRay;
  const glm::dvec4 origin(-lens.origin, 1);
  const glm::dvec2 originPixel(glm::dot(glm::dvec4(lens.rowX), origin),
                               glm::dot(glm::dvec4(lens.rowY), origin));
  const glm::dvec2 before =
      (kSpacing / 2) + (lens.perspective ? glm::dvec2(0) : glm::mod(-originPixel, kSpacing));
  const glm::dvec2 covered = raysFor(lens.size) * kPixelsPerShaftRay;
  return {1.0 / covered, before / covered};
}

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
