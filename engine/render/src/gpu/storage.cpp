#include "gpu/storage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <relief/core/assert.hpp>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

// These are for rows of 1, 2 and 4 words.
constexpr std::array<GLenum, 3> kRowStorage{GL_R32UI, GL_RG32UI, GL_RGBA32UI};
constexpr std::array<GLenum, 3> kRowChannels{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER};

}  // namespace

TableBuffer::Kind TableBuffer::kindFor(const Caps& caps, TableUse use) {
  if (use == TableUse::Block && !caps.blocksAsTables) return Kind::UniformBuffer;
  if (use == TableUse::Vertex && caps.storageBuffers) return Kind::StorageBuffer;
  return caps.bufferTextures ? Kind::BufferTexture : Kind::Texture2D;
}

TableBuffer::TableBuffer(Context& context, TableFormat format)
    : context_(context), format_(format), kind_(kindFor(context.caps, format.use)) {
  if (kind_ != Kind::Texture2D) buffer_ = Name(context, ObjectKind::Buffer);
  static_cast<void>(reserve(1));
}

Result<bool> TableBuffer::reserve(std::size_t bytes, Slack slack) {
  if (bytes <= capacity_) return false;
  std::size_t limit =
      kind_ == Kind::StorageBuffer ? context_.maxTableBytes : context_.maxTableRows * rowBytes();
  if (format_.use == TableUse::Computed) limit = std::min(limit, context_.maxTableBytes);
  if (bytes > limit) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("the scene needs a buffer of {} bytes, and this driver allows {}", bytes, limit));
  }
  constexpr std::size_t kGrain = 4096;
  capacity_ =
      std::min(limit, slack == Slack::None ? bytes : (bytes + (bytes / 4) + kGrain) / kGrain * kGrain);
  allocate();
  if (kind_ == Kind::BufferTexture || kind_ == Kind::Texture2D) makeTexture();
  return true;
}

void TableBuffer::makeTexture() {
  const GladGLContext& gl = context_.gl;
  const GLenum storage = kRowStorage.at(format_.wordsPerRow / 2);
  if (kind_ == Kind::BufferTexture) {
    if (texture_.id() == 0) texture_ = Name(context_, ObjectKind::Texture);
    editTexture(context_, GL_TEXTURE_BUFFER, texture_.id());
    gl.TexBuffer(GL_TEXTURE_BUFFER, storage, buffer_.id());
    return;
  }
  const std::size_t lineBytes = kTableTextureWidth * rowBytes();
  const std::size_t lines = (capacity_ + lineBytes - 1) / lineBytes;
  capacity_ = lines * lineBytes;
  head_.clear();
  texture_ = Name(context_, ObjectKind::Texture);
  editTexture(context_, GL_TEXTURE_2D, texture_.id());
  gl.TexStorage2D(GL_TEXTURE_2D, 1, storage, kTableTextureWidth, static_cast<GLsizei>(lines));
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl.TexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
}

// NVIDIA's driver can give an orphaned storage buffer's memory to the next write while a draw has still to
// read it. So such a buffer is kept, and writes to it go through the staging buffer.
void TableBuffer::discard() {
  if (!isStorage_ || !context_.caps.stagesWrites) allocate();
}

void TableBuffer::allocate() {
  mayBeInUse_ = false;
  if (kind_ == Kind::Texture2D) return;
  const GladGLContext& gl = context_.gl;
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  gl.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, GL_DYNAMIC_DRAW);
}

// It sends at most three rectangles: the end of a line, whole lines, and the start of one.
void TableBuffer::writeTexels(std::size_t firstRow, std::span<const std::byte> bytes) {
  constexpr std::size_t kLongestHead = 4096;
  if (firstRow == 0 && bytes.size() <= kLongestHead) {
    if (std::ranges::equal(bytes, head_)) return;
    head_.assign(bytes.begin(), bytes.end());
  } else if (firstRow * rowBytes() < head_.size()) {
    head_.clear();
  }
  const GladGLContext& gl = context_.gl;
  editTexture(context_, GL_TEXTURE_2D, texture_.id());
  resetUnpacking(context_);
  for (std::size_t row = firstRow, end = row + (bytes.size() / rowBytes()); row < end;) {
    const std::size_t column = row % kTableTextureWidth;
    const std::size_t width = std::min(end - row, kTableTextureWidth - column);
    const std::size_t lines = width == kTableTextureWidth ? (end - row) / width : 1;
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(column),
                     static_cast<GLint>(row / kTableTextureWidth), static_cast<GLsizei>(width),
                     static_cast<GLsizei>(lines), kRowChannels.at(format_.wordsPerRow / 2), GL_UNSIGNED_INT,
                     &bytes[(row - firstRow) * rowBytes()]);
    row += width * lines;
  }
}

void TableBuffer::write(std::size_t offset, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  expect(offset % rowBytes() == 0 && bytes.size() % rowBytes() == 0, "InvalidLayout",
         "a table takes whole rows");
  if (kind_ == Kind::Texture2D) {
    writeTexels(offset / rowBytes(), bytes);
    return;
  }
  const GladGLContext& gl = context_.gl;
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  if (!mayBeInUse_ || !context_.caps.stagesWrites) {
    gl.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
    return;
  }
  if (staging_.id() == 0) staging_ = Name(context_, ObjectKind::Buffer);
  gl.BindBuffer(GL_COPY_READ_BUFFER, staging_.id());
  gl.BufferData(GL_COPY_READ_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
  gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, static_cast<GLintptr>(offset),
                       std::ssize(bytes));
}

void TableBuffer::bind(int slot) {
  mayBeInUse_ = true;
  if (kind_ == Kind::StorageBuffer) {
    bindAsStorage(slot);
    return;
  }
  bindTexture(context_, static_cast<Unit>(slot), kind_ == Kind::Texture2D ? GL_TEXTURE_2D : GL_TEXTURE_BUFFER,
              texture_.id());
}

void TableBuffer::bindAsStorage(int slot) {
  mayBeInUse_ = isStorage_ = true;
  context_.gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, buffer_.id());
}

void TableBuffer::bindAsLightBlock() {
  if (kind_ == Kind::UniformBuffer) {
    bindUniformBlock(context_, kLightBlock, buffer_.id());
  } else {
    bind(static_cast<int>(Unit::LightBlock));
  }
}

UniformBlock::UniformBlock(Context& context) : buffer_(context, ObjectKind::Buffer) {}

void UniformBlock::writeAndBind(std::span<const std::byte> bytes) {
  const Context& context = buffer_.context();
  bindUniformBlock(context, kFrameBlock, buffer_.id());
  if (std::ranges::equal(bytes, held_)) return;
  held_.assign(bytes.begin(), bytes.end());
  context.gl.BindBuffer(GL_UNIFORM_BUFFER, buffer_.id());
  context.gl.BufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
}

}  // namespace relief::render::gpu
