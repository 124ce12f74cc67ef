// Bloom, depth of field, tone mapping and the grade.
#pragma once

#include "gpu/layer_target.hpp"
#include "gpu/target.hpp"
#include "passes/draw_context.hpp"
#include "plan/planner.hpp"

namespace relief::render {

[[nodiscard]] inline bool needsHdrTarget(const Post& post) {
  return post.bloom || post.toneMapping != ToneMapping::None || post.grade.exposure < 1;
}
[[nodiscard]] inline bool isOn(const Post& post) {
  return needsHdrTarget(post) || post.focus || post.grade != Grade{} || !post.effects.empty();
}

class PostPass {
 public:
  explicit PostPass(gpu::Context& context) : context_(context), layers_(context) {}

  // With a focus or an effect, it needs a copy of the depth bound.
  void draw(const Post& post, const FramePlan& plan, Piece piece, const gpu::Target& from,
            const gpu::Target& to, DrawContext& drawContext);

  // Averages the target's MSAA samples into its pixels.
  static void resolve(const gpu::Target& target, DrawContext& drawContext);

  // Draws a texture over the bound target, for a driver that cannot copy bytes between sRGB and plain
  // textures.
  static void copyBytes(const gpu::TextureArray& from, DrawContext& drawContext);
  // Builds the program of that, for an sRGB texture.
  static void buildCopy(gpu::TexelFormat from, DrawContext& drawContext);

 private:
  void begin(gpu::TextureArray& layer, glm::ivec2 size);
  // These leave what they make bound.
  void drawGlow(const Bloom& bloom, const gpu::Target& from, int wholeHeight, Variant variant,
                DrawContext& drawContext);
  void drawBlur(const gpu::Target& from, std::span<const glm::vec4> values, Variant variant,
                DrawContext& drawContext);

  gpu::Context& context_;
  gpu::LayerTarget layers_;
  std::array<gpu::TextureArray, 10> glows_;  // Each is half the size of the one before.
  gpu::TextureArray split_, blurred_;
  std::array<gpu::TextureArray, 2> stages_;  // A game's effects take turns to read and write these.
};

}  // namespace relief::render
