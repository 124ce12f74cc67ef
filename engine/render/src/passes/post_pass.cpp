#include "passes/post_pass.hpp"

#include "scene/colors.hpp"

namespace relief::render {
namespace {

// As shaders/focus.glsl reads them.
std::array<glm::vec4, 3> focusRows(const Focus& focus, const FramePlan& plan, int wholeHeight) {
  const Lens& lens = plan.lens;
  const glm::dvec3 axis = lens.frame.axis;
  // From straight above, no plane can stand upright.
  const double tilt = focus.tilt * glm::smoothstep(0.1, 0.3, glm::length(glm::dvec2(axis)));
  const glm::dvec3 normal = glm::normalize(axis * glm::dvec3(1, 1, 1 - tilt));
  const glm::vec2 ends(plan.nearDepth, plan.farDepth);
  return {
      glm::vec4(normal * lens.pointFromPixel(), glm::dot(normal, lens.center - lens.origin) + focus.offset),
      glm::vec4(lens.perspective ? 1.0f / ends : ends, plan.layerSlots, glm::dot(normal, axis)),
      glm::vec4(focus.range, 1 / std::max(focus.fade, 1e-4f), focus.blur * static_cast<float>(wholeHeight),
                0)};
}

glm::ivec2 halfOf(glm::ivec2 size) { return (size + 1) / 2; }

}  // namespace

void PostPass::begin(gpu::TextureArray& layer, glm::ivec2 size) {
  if (layer.format().size != size)
    layer = gpu::TextureArray(context_, {size, 1, gpu::TexelFormat::Halves, true});
  layers_.beginColors(layer);
}

// Down until a texel is a tenth of the height or more, so that the glow is as wide in a picture of any size.
void PostPass::drawGlow(const Bloom& bloom, const gpu::Target& from, int wholeHeight, Variant variant,
                        Painter& painter) {
  constexpr int kFewestRows = 20;
  variant.shader = Shader::BloomDown;
  std::size_t levels = 0;
  for (const gpu::TextureArray* source = &from.color();
       levels < glows_.size() && (levels == 0 || wholeHeight >> levels > kFewestRows);
       source = &glows_.at(levels++)) {
    const glm::ivec2 size = source->format().size;
    begin(glows_.at(levels), halfOf(size));
    source->bind(gpu::Unit::Source);
    painter.cover(levels == 0 ? variant.with(Feature::Bloom) : Variant{.shader = Shader::BloomDown},
                  {glm::vec4(1.0f / glm::vec2(size), bloom.threshold, 0)});
  }
  while (--levels > 0) {
    layers_.beginColors(glows_.at(levels - 1));
    glows_.at(levels).bind(gpu::Unit::Source);
    painter.cover({.shader = Shader::BloomUp},
                  {glm::vec4(0.5f / glm::vec2(glows_.at(levels).format().size), bloom.spread, 0)}, true);
  }
  glows_[0].bind(gpu::Unit::Glow);
}

void PostPass::drawBlur(const gpu::Target& from, std::initializer_list<glm::vec4> values, Variant variant,
                        Painter& painter) {
  variant.shader = Shader::FocusSplit;
  begin(split_, halfOf(from.format().size));
  from.color().bind(gpu::Unit::Source);
  painter.cover(variant, values);
  begin(blurred_, split_.format().size);
  split_.bind(gpu::Unit::Source);
  painter.cover({.shader = Shader::FocusBlur}, values);
  blurred_.bind(gpu::Unit::Blurred);
}

void PostPass::draw(const Post& post, const FramePlan& plan, Piece piece, const gpu::Target& from,
                    const gpu::Target& to, Painter& painter) {
  const auto& [bloom, focus, toneMapping, grade] = post;
  const glm::vec2 size = from.format().size;
  const Variant reading = Variant{}.with(Feature::Gamma, !from.format().linear);
  const Variant focusing = reading.with(Feature::Perspective, focus && plan.lens.perspective);
  const auto [plane, depths, blur] = focusRows(focus.value_or(Focus{}), plan, piece.whole.y);
  if (bloom) drawGlow(*bloom, from, piece.whole.y, reading, painter);
  if (focus) drawBlur(from, {plane, depths, blur}, focusing, painter);
  if (grade.table)
    painter.textureOf(*grade.table, gpu::TexelFormat::Bytes)
        .bind(gpu::Unit::ColorTexture, true, Wrap::Clamp, Wrap::Clamp);

  Variant developing = focusing.with(Feature::Bloom, bloom.has_value())
                           .with(Feature::Focus, focus.has_value())
                           .with(Feature::Table, grade.table.has_value());
  developing.shader = Shader::Develop;
  developing.toneMapping = static_cast<int>(toneMapping);
  to.resume();
  from.color().bind(gpu::Unit::Source);
  const glm::vec2 whole = piece.whole;
  const glm::vec2 low(piece.corner.x, whole.y - static_cast<float>(piece.corner.y) - size.y);
  painter.cover(
      developing,
      {plane, depths, blur, glm::vec4(linearOf(grade.tint) * grade.exposure, bloom ? bloom->intensity : 0),
       glm::vec4(glm::vec3(floatsOf(grade.lift)), grade.vignette),
       glm::vec4(grade.contrast, grade.saturation, 0.5f / glm::vec2(halfOf(from.format().size))),
       glm::vec4(1.0f / whole, low / whole - 0.5f)});
}

}  // namespace relief::render
