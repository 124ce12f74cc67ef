#include "gpu/storage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gpu/context.hpp"

namespace relief::render::gpu {

Table::Table(Context& context, int wordsPerRow)
    : buffer_(context, ObjectKind::Buffer), wordsPerRow_(wordsPerRow) {
  if (!context.storageBuffers) texture_ = Name(context, ObjectKind::Texture);
  static_cast<void>(reserve(1));
}

Result<bool> Table::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return false;
  const Context& context = buffer_.context();
  const std::size_t limit =
      context.storageBuffers ? context.maxTableBytes : context.maxTableRows * 4 * wordsPerRow_;
  if (bytes > limit) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("the scene needs a buffer of {} bytes, and this driver allows {}", bytes, limit));
  }
  constexpr std::size_t kGrain = 4096;
  capacity_ = std::min(limit, (bytes + (bytes / 4) + kGrain) / kGrain * kGrain);
  discard();
  if (!context.storageBuffers) {
    constexpr std::array<GLenum, 3> kFormats{GL_R32UI, GL_RG32UI, GL_RGBA32UI};
    context.gl.BindTexture(GL_TEXTURE_BUFFER, texture_.id());
    context.gl.TexBuffer(GL_TEXTURE_BUFFER, kFormats.at(wordsPerRow_ / 2), buffer_.id());
  }
  return true;
}

void Table::discard() {
  const GladGLContext& gl = buffer_.context().gl;
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  gl.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, GL_DYNAMIC_DRAW);
}

void Table::write(std::size_t offset, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  const GladGLContext& gl = buffer_.context().gl;
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  gl.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
}

void Table::bind(int slot) const {
  const Context& context = buffer_.context();
  if (context.storageBuffers) {
    context.gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, buffer_.id());
  } else {
    context.gl.ActiveTexture(GL_TEXTURE0 + slot);
    context.gl.BindTexture(GL_TEXTURE_BUFFER, texture_.id());
  }
}

UniformBlock::UniformBlock(Context& context) : buffer_(context, ObjectKind::Buffer) {}

void UniformBlock::writeAndBind(std::span<const std::byte> bytes) {
  const GladGLContext& gl = buffer_.context().gl;
  gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, buffer_.id());
  gl.BufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
}

TextureArray::TextureArray(Context& context, int side, int pages, bool srgb)
    : texture_(context, ObjectKind::Texture) {
  const GladGLContext& gl = context.gl;
  bind();
  const GLenum format = srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
  if (context.path == GlPath::Gl43) {
    gl.TexStorage3D(GL_TEXTURE_2D_ARRAY, 1, format, side, side, pages);
  } else {
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, static_cast<GLint>(format), side, side, pages, 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, nullptr);
  }
  gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
  gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void TextureArray::write(int page, glm::ivec2 position, const Pixels& pixels) {
  if (pixels.data().empty()) return;
  const GladGLContext& gl = texture_.context().gl;
  bind();
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (const GLenum setting :
       {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES}) {
    gl.PixelStorei(setting, 0);
  }
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
  gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, position.x, position.y, page, pixels.width(), pixels.height(), 1,
                   GL_RGBA, GL_UNSIGNED_BYTE, pixels.data().data());
}

void TextureArray::bind() const {
  const GladGLContext& gl = texture_.context().gl;
  gl.ActiveTexture(GL_TEXTURE0 + kAtlasUnit);
  gl.BindTexture(GL_TEXTURE_2D_ARRAY, texture_.id());
  gl.BindSampler(kAtlasUnit, 0);
}

}  // namespace relief::render::gpu
