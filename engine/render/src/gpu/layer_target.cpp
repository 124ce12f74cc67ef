#include "gpu/layer_target.hpp"

#include <numeric>

#include "gpu/context.hpp"

namespace relief::render::gpu {

LayerTarget::LayerTarget(Context& context)
    : depth_(context, ObjectKind::Framebuffer),
      source_(context, ObjectKind::Framebuffer),
      colors_(context, ObjectKind::Framebuffer) {}

void LayerTarget::beginDepth(const TextureArray& maps, int layer, PixelRect texels) const {
  const GladGLContext& gl = depth_.context().gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, depth_.id());
  gl.FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps.name().id(), 0, layer);
  gl.DrawBuffer(GL_NONE);
  gl.ReadBuffer(GL_NONE);
  const glm::ivec2 size = maps.format().size;
  gl.Viewport(0, 0, size.x, size.y);
  gl.Scissor(texels.origin.x, texels.origin.y, texels.size.x, texels.size.y);
  setEnabled(gl, GL_SCISSOR_TEST, texels.size != size);
  gl.Enable(GL_DEPTH_CLAMP);
}

void LayerTarget::clearDepth() const {
  const GladGLContext& gl = depth_.context().gl;
  gl.DepthMask(GL_TRUE);
  gl.Clear(GL_DEPTH_BUFFER_BIT);
}

void LayerTarget::copyDepth(const TextureArray& from, int layer, PixelRect texels) const {
  const GladGLContext& gl = depth_.context().gl;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source_.id());
  gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, from.name().id(), 0, layer);
  gl.ReadBuffer(GL_NONE);
  gl.Disable(GL_SCISSOR_TEST);  // with it, Mesa draws the copy pixel by pixel
  const glm::ivec2 low = texels.origin;
  const glm::ivec2 high = low + texels.size;
  gl.BlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, GL_DEPTH_BUFFER_BIT,
                     GL_NEAREST);
}

void LayerTarget::beginColors(const TextureArray& layers) const {
  const GladGLContext& gl = colors_.context().gl;
  const LayersFormat& format = layers.format();
  gl.BindFramebuffer(GL_FRAMEBUFFER, colors_.id());
  std::array<GLenum, 8> outputs{};  // the fewest that OpenGL promises
  std::iota(outputs.begin(), outputs.end(), GL_COLOR_ATTACHMENT0);
  for (int layer = 0; layer < format.layers; ++layer)
    gl.FramebufferTextureLayer(GL_FRAMEBUFFER, outputs.at(layer), layers.name().id(), 0, layer);
  gl.DrawBuffers(format.layers, outputs.data());
  gl.Viewport(0, 0, format.size.x, format.size.y);
  gl.Disable(GL_SCISSOR_TEST);
}

void LayerTarget::copyColors(const TextureArray& from, const Name& to, std::optional<int> layer,
                             PixelRect texels, bool flips) const {
  const GladGLContext& gl = colors_.context().gl;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source_.id());
  gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from.name().id(), 0, 0);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, colors_.id());
  if (layer) {
    gl.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, to.id(), 0, *layer);
  } else {
    gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, to.id(), 0);
  }
  gl.Disable(GL_SCISSOR_TEST);
  gl.Disable(GL_FRAMEBUFFER_SRGB);
  const glm::ivec2 size = from.format().size;
  const glm::ivec2 high = texels.origin + texels.size;
  gl.BlitFramebuffer(0, flips ? size.y : 0, size.x, flips ? 0 : size.y, texels.origin.x, texels.origin.y,
                     high.x, high.y, GL_COLOR_BUFFER_BIT, size == texels.size ? GL_NEAREST : GL_LINEAR);
}

}  // namespace relief::render::gpu
