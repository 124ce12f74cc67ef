#include "gpu/storage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gpu/context.hpp"

namespace relief::render::gpu {

TableBuffer::TableBuffer(Context& context, TableFormat format)
    : buffer_(context, ObjectKind::Buffer),
      format_(format),
      isStorage_(context.caps.storageBuffers && format.use == TableUse::Vertex) {
  if (!isStorage_) texture_ = Name(context, ObjectKind::Texture);
  static_cast<void>(reserve(1));
}

Result<bool> TableBuffer::reserve(std::size_t bytes, Slack slack) {
  if (bytes <= capacity_) return false;
  const Context& context = buffer_.context();
  std::size_t limit = isStorage_ ? context.maxTableBytes : context.maxTableRows * 4 * format_.wordsPerRow;
  if (format_.use == TableUse::Computed) limit = std::min(limit, context.maxTableBytes);
  if (bytes > limit) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("the scene needs a buffer of {} bytes, and this driver allows {}", bytes, limit));
  }
  constexpr std::size_t kGrain = 4096;
  capacity_ =
      std::min(limit, slack == Slack::None ? bytes : (bytes + (bytes / 4) + kGrain) / kGrain * kGrain);
  discard();
  if (!isStorage_) {
    constexpr std::array<GLenum, 3> kFormats{GL_R32UI, GL_RG32UI, GL_RGBA32UI};
    useSpareUnit(context);
    context.gl.BindTexture(GL_TEXTURE_BUFFER, texture_.id());
    context.gl.TexBuffer(GL_TEXTURE_BUFFER, kFormats.at(format_.wordsPerRow / 2), buffer_.id());
  }
  return true;
}

void TableBuffer::discard() {
  mayBeInUse_ = false;
  const GladGLContext& gl = buffer_.context().gl;
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  gl.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, GL_DYNAMIC_DRAW);
}

void TableBuffer::write(std::size_t offset, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  Context& context = buffer_.context();
  const GladGLContext& gl = context.gl;
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  if (!mayBeInUse_ || !context.caps.stagesWrites) {
    gl.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
    return;
  }
  if (staging_.id() == 0) staging_ = Name(context, ObjectKind::Buffer);
  gl.BindBuffer(GL_COPY_READ_BUFFER, staging_.id());
  gl.BufferData(GL_COPY_READ_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
  gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, static_cast<GLintptr>(offset),
                       std::ssize(bytes));
}

void TableBuffer::bind(int slot) {
  const Context& context = buffer_.context();
  mayBeInUse_ = true;
  if (isStorage_) {
    bindAsStorage(slot);
  } else {
    context.gl.ActiveTexture(GL_TEXTURE0 + slot);
    context.gl.BindTexture(GL_TEXTURE_BUFFER, texture_.id());
  }
}

void TableBuffer::bindAsStorage(int slot) {
  mayBeInUse_ = true;
  buffer_.context().gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, buffer_.id());
}

void TableBuffer::bindAsLightBlock() {
  if (buffer_.context().caps.blocksAsTables) {
    bind(static_cast<int>(Unit::LightBlock));
  } else {
    buffer_.context().gl.BindBufferBase(GL_UNIFORM_BUFFER, kLightBlock, buffer_.id());
  }
}

UniformBlock::UniformBlock(Context& context) : buffer_(context, ObjectKind::Buffer) {}

void UniformBlock::writeAndBind(std::span<const std::byte> bytes) {
  const GladGLContext& gl = buffer_.context().gl;
  gl.BindBufferBase(GL_UNIFORM_BUFFER, kFrameBlock, buffer_.id());
  gl.BufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
}

}  // namespace relief::render::gpu
