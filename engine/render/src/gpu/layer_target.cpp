#include "gpu/layer_target.hpp"

#include <glm/common.hpp>
#include <numeric>

#include "gpu/context.hpp"

namespace relief::render::gpu {

LayerTarget::LayerTarget(Context& context)
    : source_(context, ObjectKind::Framebuffer), colors_(context, ObjectKind::Framebuffer) {}

void LayerTarget::beginDepth(TextureArray& maps, int layer) const {
  Context& context = source_.context();
  context.gl.BindFramebuffer(GL_FRAMEBUFFER, maps.depthFramebuffer(layer).id());
  gpu::setViewport(context, {{0, 0}, maps.format().size});
  setEnabled(context, GL_DEPTH_CLAMP, true);
  ++context.shadowMapBinds;
}

void LayerTarget::setViewport(PixelRect texels) const { gpu::setViewport(source_.context(), texels); }

void LayerTarget::limitTo(PixelRect texels, glm::ivec2 size) const {
  const GladGLContext& gl = source_.context().gl;
  gl.Scissor(texels.origin.x, texels.origin.y, texels.size.x, texels.size.y);
  setEnabled(source_.context(), GL_SCISSOR_TEST, texels.size != size);
}

void LayerTarget::clearDepth() const {
  setDepthMask(source_.context(), true);
  source_.context().gl.Clear(GL_DEPTH_BUFFER_BIT);
}

void LayerTarget::copyDepth(TextureArray& from, int layer, PixelRect texels) const {
  const GladGLContext& gl = source_.context().gl;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from.depthFramebuffer(layer).id());
  ++source_.context().shadowMapBinds;
  setEnabled(source_.context(), GL_SCISSOR_TEST, false);  // With it, Mesa draws the copy pixel by pixel.
  const glm::ivec2 low = texels.origin;
  const glm::ivec2 high = low + texels.size;
  gl.BlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, GL_DEPTH_BUFFER_BIT,
                     GL_NEAREST);
}

void LayerTarget::beginColors(const TextureArray& layers, int first, int count) const {
  const GladGLContext& gl = colors_.context().gl;
  const LayersFormat& format = layers.format();
  gl.BindFramebuffer(GL_FRAMEBUFFER, colors_.id());
  std::array<GLenum, 8> outputs{};  // OpenGL promises no more.
  std::iota(outputs.begin(), outputs.end(), GL_COLOR_ATTACHMENT0);
  for (int i = 0; i < count; ++i)
    gl.FramebufferTextureLayer(GL_FRAMEBUFFER, outputs.at(i), layers.name().id(), 0, first + i);
  gl.DrawBuffers(count, outputs.data());
  if (format.texels == TexelFormat::Srgb) setEnabled(colors_.context(), GL_FRAMEBUFFER_SRGB, true);
  gpu::setViewport(colors_.context(), {{0, 0}, format.size});
  setEnabled(source_.context(), GL_SCISSOR_TEST, false);
}

void LayerTarget::copyColors(const TextureArray& from, const Name& to, std::optional<int> layer,
                             PixelRect texels, bool flips, int level) const {
  const GladGLContext& gl = colors_.context().gl;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source_.id());
  gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from.name().id(), level, 0);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, colors_.id());
  if (layer) {
    gl.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, to.id(), 0, *layer);
  } else {
    gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, to.id(), 0);
  }
  setEnabled(source_.context(), GL_SCISSOR_TEST, false);
  setEnabled(colors_.context(), GL_FRAMEBUFFER_SRGB, false);
  const glm::ivec2 size = glm::max(from.format().size >> level, 1);
  const glm::ivec2 high = texels.origin + texels.size;
  gl.BlitFramebuffer(0, flips ? size.y : 0, size.x, flips ? 0 : size.y, texels.origin.x, texels.origin.y,
                     high.x, high.y, GL_COLOR_BUFFER_BIT, size == texels.size ? GL_NEAREST : GL_LINEAR);
}

void LayerTarget::makeCopyOpaque() const {
  const GladGLContext& gl = colors_.context().gl;
  gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
  gl.ClearColor(0, 0, 0, 1);
  gl.Clear(GL_COLOR_BUFFER_BIT);
  gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace relief::render::gpu
