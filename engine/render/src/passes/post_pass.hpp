// Bloom, depth of field, tone mapping and the grade.
#pragma once

#include "gpu/layer_target.hpp"
#include "gpu/target.hpp"
#include "passes/painter.hpp"
#include "plan/frame_plan.hpp"

namespace relief::render {

[[nodiscard]] inline bool needsBrightTarget(const Post& post) {
  return post.bloom || post.toneMapping != ToneMapping::None || post.grade.exposure < 1;
}
[[nodiscard]] inline bool isOn(const Post& post) {
  return needsBrightTarget(post) || post.focus || post.grade != Grade{};
}

// Where a picture lies in the whole one, which a large capture draws in pieces.
struct Piece {
  glm::ivec2 corner{0}, whole{0};
};

class PostPass {
 public:
  explicit PostPass(gpu::Context& context) : context_(context), layers_(context) {}

  // With a focus, it needs a copy of the depth bound.
  void draw(const Post& post, const FramePlan& plan, Piece piece, const gpu::Target& from,
            const gpu::Target& to, Painter& painter);

 private:
  void begin(gpu::TextureArray& layer, glm::ivec2 size);
  // These leave what they make bound.
  void drawGlow(const Bloom& bloom, const gpu::Target& from, int wholeHeight, Variant variant,
                Painter& painter);
  void drawBlur(const gpu::Target& from, std::initializer_list<glm::vec4> values, Variant variant,
                Painter& painter);

  gpu::Context& context_;
  gpu::LayerTarget layers_;
  std::array<gpu::TextureArray, 10> glows_;  // each half the size of the one before
  gpu::TextureArray split_, blurred_;
};

}  // namespace relief::render
