#include "passes/post_pass.hpp"

#include <bit>

#include "passes/shared_layouts.hpp"
#include "scene/colors.hpp"

namespace relief::render {
namespace {

constexpr std::array kBloomOptions{"THRESHOLD"};
constexpr std::array kToneMapOptions{"BLOOM", "FOCUS", "LUT"};
constexpr Shader kBloomShader{"passes/bloom", Shader::Kind::Screen, kBloomOptions};
constexpr Shader kFocusSplitShader{"passes/focus_split", Shader::Kind::Screen};
constexpr Shader kFocusBlurShader{"passes/focus_blur", Shader::Kind::Screen};
constexpr Shader kToneMapShader{"passes/tone_map", Shader::Kind::Screen, kToneMapOptions};
constexpr Shader kEffectShader{"passes/post_effect", Shader::Kind::Screen};
constexpr Shader kResolveShader{"passes/resolve", Shader::Kind::Screen};
constexpr Shader kCopyShader{"passes/copy_bytes", Shader::Kind::Screen};

glm::ivec2 halfOf(glm::ivec2 size) { return (size + 1) / 2; }

void describeFocus(const Focus& focus, const FramePlan& plan, int wholeHeight, PostRecord& record) {
  const ViewConstants& view = plan.view;
  const glm::dvec3 axis = view.frame.axis;
  // From straight above, no plane can stand upright.
  const double tilt = focus.tilt * glm::smoothstep(0.1, 0.3, glm::length(glm::dvec2(axis)));
  const glm::dvec3 normal = glm::normalize(axis * glm::dvec3(1, 1, 1 - tilt));
  const glm::dvec3 shear = glm::dvec3(plan.cards.depthAxis) - axis;
  const glm::vec2 ends(plan.depths.nearDepth, plan.depths.farDepth);
  record.focusPlane = (normal - shear * glm::dot(normal, axis)) * view.pointFromPixel();
  record.focusOffset = static_cast<float>(glm::dot(normal, view.center - view.origin) + focus.offset);
  record.depths = view.perspective ? 1.0f / ends : ends;
  record.layerSlots = static_cast<float>(plan.depths.layerSlots);
  record.focusSlope = static_cast<float>(glm::dot(normal, axis));
  record.focusRange = focus.range;
  record.inverseFade = 1 / std::max(focus.fade, 1e-4f);
  record.blurPixels = focus.blur * static_cast<float>(wholeHeight);
}

auto postRowsOf(const Post& post, const FramePlan& plan, Piece piece, glm::ivec2 size) {
  const Grade& grade = post.grade;
  const glm::vec2 whole = piece.whole;
  const glm::vec2 low(piece.corner.x, piece.whole.y - piece.corner.y - size.y);
  PostRecord record{.bloomIntensity = post.bloom ? post.bloom->intensity : 0,
                    .tint = linearOf(grade.tint) * grade.exposure,
                    .vignette = grade.vignette,
                    .lift = floatsOf(grade.lift),
                    .contrast = grade.contrast,
                    .halvedPerPixel = 0.5f / glm::vec2(halfOf(size)),
                    .saturation = grade.saturation,
                    .wholePerPixel = 1.0f / whole,
                    .cornerFromMiddle = low / whole - 0.5f};
  describeFocus(post.focus.value_or(Focus{}), plan, piece.whole.y, record);
  return std::bit_cast<std::array<glm::vec4, sizeof(PostRecord) / sizeof(glm::vec4)>>(record);
}

Variant copyVariantOf(gpu::TexelFormat from) {
  return Variant{&kCopyShader}
      .with(Feature::Gamma, from == gpu::TexelFormat::Bytes)
      .with(Feature::Hdr, from == gpu::TexelFormat::Floats);
}

}  // namespace

void PostPass::resolve(const gpu::Target& target, DrawContext& drawContext) {
  if (!target.resolvesInShader()) {
    target.resolve();
    return;
  }
  target.beginShaderResolve();
  drawContext.cover({&kResolveShader},
                    std::array{glm::vec4(static_cast<float>(target.samplePlaces().size()))});
}

void PostPass::copyBytes(const gpu::TextureArray& from, DrawContext& drawContext) {
  from.bind(gpu::Unit::Source);
  drawContext.cover(copyVariantOf(from.format().texels), {});
}

void PostPass::buildCopy(gpu::TexelFormat from, DrawContext& drawContext) {
  drawContext.build(copyVariantOf(from));
}

void PostPass::begin(gpu::TextureArray& layer, glm::ivec2 size) {
  if (layer.format().size != size)
    layer = gpu::TextureArray(context_, {size, 1, gpu::TexelFormat::Halves, true});
  layers_.beginColors(layer);
}

// It halves the picture until a texel is a tenth of the height or more, so that the glow is as wide in a
// picture of any size.
void PostPass::drawGlow(const Bloom& bloom, const gpu::Target& from, int wholeHeight, Variant variant,
                        DrawContext& drawContext) {
  constexpr int kFewestRows = 20;
  std::size_t levels = 0;
  for (const gpu::TextureArray* source = &from.color();
       levels < glows_.size() && (levels == 0 || wholeHeight >> levels > kFewestRows);
       source = &glows_.at(levels++)) {
    const glm::ivec2 size = source->format().size;
    begin(glows_.at(levels), halfOf(size));
    source->bind(gpu::Unit::Source);
    drawContext.cover(levels == 0 ? variant.of(kBloomShader, 1) : Variant{&kBloomShader},
                      std::array{glm::vec4(1.0f / glm::vec2(size), levels == 0 ? bloom.threshold : 1, 0)});
  }
  while (--levels > 0) {
    layers_.beginColors(glows_.at(levels - 1));
    glows_.at(levels).bind(gpu::Unit::Source);
    drawContext.cover(
        {&kBloomShader},
        std::array{glm::vec4(0.5f / glm::vec2(glows_.at(levels).format().size), bloom.spread, 0)}, true);
  }
  glows_[0].bind(gpu::Unit::Glow);
}

void PostPass::drawBlur(const gpu::Target& from, std::span<const glm::vec4> values, Variant variant,
                        DrawContext& drawContext) {
  begin(split_, halfOf(from.format().size));
  from.color().bind(gpu::Unit::Source);
  drawContext.cover(variant.of(kFocusSplitShader), values);
  begin(blurred_, split_.format().size);
  split_.bind(gpu::Unit::Source);
  drawContext.cover({&kFocusBlurShader}, values);
  blurred_.bind(gpu::Unit::Blurred);
}

void PostPass::draw(const Post& post, const FramePlan& plan, Piece piece, const gpu::Target& from,
                    const gpu::Target& to, DrawContext& drawContext) {
  const auto& [bloom, focus, toneMapping, grade, effects] = post;
  const Variant reading = Variant{}.with(Feature::Gamma, !from.format().linear);
  const Variant focusing = reading.with(Feature::Perspective, focus && plan.view.perspective);
  const auto values = postRowsOf(post, plan, piece, from.format().size);
  if (bloom) drawGlow(*bloom, from, piece.whole.y, reading, drawContext);
  if (focus) drawBlur(from, values, focusing, drawContext);
  const bool hasTable = drawContext.assets().has(grade.table);
  if (hasTable)
    drawContext.assets()
        .textureOf(*grade.table, gpu::TexelFormat::Bytes)
        .bind(gpu::Unit::ColorTexture, true, Wrap::Clamp, Wrap::Clamp);

  Variant variant = focusing.of(kToneMapShader, (bloom ? 1U : 0U) | (focus ? 2U : 0U) | (hasTable ? 4U : 0U));
  variant.toneMapping = static_cast<int>(toneMapping);
  const auto beginStage = [&](std::size_t stage) {
    if (stage < effects.size()) {
      begin(stages_.at(stage % 2), from.format().size);
    } else {
      to.resume();
    }
  };
  beginStage(0);
  from.color().bind(gpu::Unit::Source);
  drawContext.cover(variant, values);
  for (std::size_t stage = 0; stage < effects.size(); ++stage) {
    beginStage(stage + 1);
    stages_.at(stage % 2).bind(gpu::Unit::Source);
    drawContext.coverWithEffect(kEffectShader, effects[stage]);
  }
}

}  // namespace relief::render
