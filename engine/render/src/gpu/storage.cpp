#include "gpu/storage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gpu/context.hpp"

namespace relief::render::gpu {

Table::Table(Context& context, int wordsPerRow, Stage reader)
    : buffer_(context, ObjectKind::Buffer),
      wordsPerRow_(wordsPerRow),
      isStorage_(context.storageBuffers && reader == Stage::Vertex),
      isComputed_(reader == Stage::Computed) {
  if (!isStorage_) texture_ = Name(context, ObjectKind::Texture);
  static_cast<void>(reserve(1));
}

Result<bool> Table::reserve(std::size_t bytes, Slack slack) {
  if (bytes <= capacity_) return false;
  const Context& context = buffer_.context();
  std::size_t limit = isStorage_ ? context.maxTableBytes : context.maxTableRows * 4 * wordsPerRow_;
  if (isComputed_) limit = std::min(limit, context.maxTableBytes);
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

Result<void> Table::replace(std::span<const std::byte> bytes) {
  if (bytes.empty()) return {};
  return reserve(bytes.size()).map([&](bool lost) {
    if (!lost) discard();
    write(0, bytes);
  });
}

void Table::bind(int slot) const {
  const Context& context = buffer_.context();
  if (isStorage_) {
    bindAsStorage(slot);
  } else {
    context.gl.ActiveTexture(GL_TEXTURE0 + slot);
    context.gl.BindTexture(GL_TEXTURE_BUFFER, texture_.id());
  }
}

void Table::bindAsStorage(int slot) const {
  buffer_.context().gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, buffer_.id());
}

void Table::bindAsLightBlock() const {
  if (buffer_.context().blocksAsTables) {
    bind(Unit::LightBlock);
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
