#include "gpu/textures.hpp"

#include <algorithm>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

// Has the next write read that part of the pixels, and returns its start.
const Color* unpackPart(const Context& context, const Pixels& pixels, PixelRect part) {
  resetUnpacking(context);
  context.gl.PixelStorei(GL_UNPACK_ROW_LENGTH, pixels.width());
  return &pixels.at(part.origin.x, part.origin.y);
}

}  // namespace

int storageOf(TexelFormat format) {
  constexpr std::array kFormats{GL_RGBA8, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT32F, GL_RGBA16F, GL_RGBA32F};
  return kFormats.at(static_cast<std::size_t>(format));
}

bool canHold(const Context& context, const LayersFormat& format) {
  if (!context.caps.proxyTextures) {
    constexpr std::int64_t kMostTexels = std::int64_t{1}
                                         << 28;  // A browser is apt to refuse more than a gigabyte.
    return std::max(format.size.x, format.size.y) <= context.maxTextureSide &&
           format.layers <= context.maxLayers &&
           std::int64_t{format.size.x} * format.size.y * format.layers <= kMostTexels;
  }
  const bool depth = format.texels == TexelFormat::Depth;
  context.gl.TexImage3D(GL_PROXY_TEXTURE_2D_ARRAY, 0, storageOf(format.texels), format.size.x, format.size.y,
                        format.layers, 0, depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                        depth ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
  GLint width = 0;
  context.gl.GetTexLevelParameteriv(GL_PROXY_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &width);
  return width == format.size.x;
}

TextureArray::TextureArray(Context& context, const LayersFormat& format)
    : format_(format), texture_(context, ObjectKind::Texture) {
  const GladGLContext& gl = context.gl;
  editTexture(context, GL_TEXTURE_2D_ARRAY, texture_.id());
  const GLint storage = storageOf(format.texels);
  if (context.caps.immutableTextures) {
    gl.TexStorage3D(GL_TEXTURE_2D_ARRAY, format.levels, storage, format.size.x, format.size.y, format.layers);
  } else {
    resetUnpacking(context);
    const bool depth = format.texels == TexelFormat::Depth;
    gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, storage, format.size.x, format.size.y, format.layers, 0,
                  depth ? GL_DEPTH_COMPONENT : GL_RGBA, depth ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
  }
  gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, format.levels - 1);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, filter, format.smooth ? GL_LINEAR : GL_NEAREST);
  if (format.compares)
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, wrap,
                     format.texels != TexelFormat::Depth ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

void TextureArray::write(int layer, glm::ivec2 position, const Pixels& pixels, PixelRect part) {
  const GladGLContext& gl = texture_.context().gl;
  editTexture(texture_.context(), GL_TEXTURE_2D_ARRAY, texture_.id());
  gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, position.x, position.y, layer, part.size.x, part.size.y, 1,
                   GL_RGBA, GL_UNSIGNED_BYTE, unpackPart(texture_.context(), pixels, part));
  gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void TextureArray::copyLayers(const TextureArray& from) {
  Context& context = texture_.context();
  const GladGLContext& gl = context.gl;
  const Name source(context, ObjectKind::Framebuffer);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source.id());
  setEnabled(context, GL_FRAMEBUFFER_SRGB, false);
  editTexture(context, GL_TEXTURE_2D_ARRAY, texture_.id());
  for (int layer = 0; layer < std::min(format_.layers, from.format_.layers); ++layer) {
    gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from.texture_.id(), 0, layer);
    gl.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, 0, 0, format_.size.x, format_.size.y);
  }
}

void TextureArray::makeMipmaps() const {
  editTexture(texture_.context(), GL_TEXTURE_2D_ARRAY, texture_.id());
  texture_.context().gl.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

const Name& TextureArray::depthFramebuffer(int layer) {
  framebuffers_.resize(format_.layers);
  Name& framebuffer = framebuffers_.at(layer);
  if (framebuffer.id() != 0) return framebuffer;
  const GladGLContext& gl = texture_.context().gl;
  GLint drawn = 0;
  GLint read = 0;
  gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
  gl.GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
  framebuffer = Name(texture_.context(), ObjectKind::Framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  gl.FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.id(), 0, layer);
  // A strict driver finds a framebuffer incomplete if either of these names a colour that it lacks.
  constexpr GLenum kNone = GL_NONE;
  gl.DrawBuffers(1, &kNone);
  gl.ReadBuffer(GL_NONE);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, read);
  return framebuffer;
}

void TextureArray::bind(Unit unit) const {
  if (format_.layers > 0) bindTexture(texture_.context(), unit, GL_TEXTURE_2D_ARRAY, texture_.id());
}

Texture::Texture(Context& context, const Pixels& pixels, TexelFormat format)
    : texture_(context, ObjectKind::Texture) {
  const GladGLContext& gl = context.gl;
  editTexture(context, GL_TEXTURE_2D, texture_.id());
  resetUnpacking(context);
  gl.TexImage2D(GL_TEXTURE_2D, 0, storageOf(format), pixels.width(), pixels.height(), 0, GL_RGBA,
                GL_UNSIGNED_BYTE, pixels.data().data());
  gl.GenerateMipmap(GL_TEXTURE_2D);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void Texture::write(const Pixels& pixels, PixelRect part) {
  const GladGLContext& gl = texture_.context().gl;
  editTexture(texture_.context(), GL_TEXTURE_2D, texture_.id());
  gl.TexSubImage2D(GL_TEXTURE_2D, 0, part.origin.x, part.origin.y, part.size.x, part.size.y, GL_RGBA,
                   GL_UNSIGNED_BYTE, unpackPart(texture_.context(), pixels, part));
  gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Texture::makeMipmaps() const {
  editTexture(texture_.context(), GL_TEXTURE_2D, texture_.id());
  texture_.context().gl.GenerateMipmap(GL_TEXTURE_2D);
}

void Texture::bind(Unit unit, bool smooth, Wrap across, Wrap down) {
  const Context& context = texture_.context();
  bindTexture(context, unit, GL_TEXTURE_2D, texture_.id());
  if (wraps_ == std::pair(across, down) && smooth_ == smooth) return;
  wraps_ = {across, down};
  smooth_ = smooth;
  constexpr std::array<GLint, 3> kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  const GladGLContext& gl = context.gl;
  editTexture(context, GL_TEXTURE_2D, texture_.id());
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kWraps.at(static_cast<std::size_t>(across)));
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kWraps.at(static_cast<std::size_t>(down)));
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
}

}  // namespace relief::render::gpu
