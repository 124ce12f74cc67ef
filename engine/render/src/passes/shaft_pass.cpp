#include "passes/shaft_pass.hpp"

#include "gpu/requests.hpp"

namespace relief::render {

namespace {

constexpr Shader kShaftShader{"passes/shafts", Shader::Kind::Plain};

// There is a ray past each edge, wherever the grid falls.
glm::ivec2 raysFor(glm::ivec2 picture) { return (picture / kPixelsPerShaftRay) + 3; }

}  // namespace

glm::vec4 ShaftPass::gridFor(const ViewConstants& view) {
  constexpr double kSpacing = kPixelsPerShaftRay;
  const glm::dvec4 origin(-view.origin, 1);
  const glm::dvec2 originPixel(glm::dot(glm::dvec4(view.rowX), origin),
                               glm::dot(glm::dvec4(view.rowY), origin));
  const glm::dvec2 before =
      (kSpacing / 2) + (view.perspective ? glm::dvec2(0) : glm::mod(-originPixel, kSpacing));
  const glm::dvec2 covered = raysFor(view.size) * kPixelsPerShaftRay;
  return {1.0 / covered, before / covered};
}

void ShaftPass::start(DrawContext& drawContext) { drawContext.start({&kShaftShader}); }

void ShaftPass::draw(glm::ivec2 picture, const Variant& variant, DrawContext& drawContext) {
  if (!variant.has(Feature::Shafts)) return;
  const gpu::LayersFormat format{raysFor(picture), kShaftLayers, gpu::TexelFormat::Bytes, true};
  if (volume_.format() != format) volume_ = gpu::TextureArray(context_, format);
  const Variant own{.cascades = variant.cascades, .show = variant.show};
  const DrawBatch batch{.shader = &kShaftShader, .count = 1};
  const int layersAtOnce = gpu::capsOf(context_).drawBuffers;
  for (int first = 0; first < kShaftLayers; first += layersAtOnce) {
    target_.beginColors(volume_, first, layersAtOnce);
    drawContext.draw({&batch, 1},
                     {.variant = own.with(Feature::Perspective, variant.has(Feature::Perspective)),
                      .depth = gpu::DepthUse::None,
                      .argument = static_cast<std::uint32_t>(first)});
  }
  volume_.bind(gpu::Unit::ShaftVolume);
}

}  // namespace relief::render
