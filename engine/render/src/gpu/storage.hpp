// Buffers that shaders read.
#pragma once

#include <cstddef>

#include <span>

#include "gpu/bindings.hpp"
#include "gpu/name.hpp"

namespace relief::render::gpu {

// Which shaders use a table.
enum class Stage : std::uint8_t {
  Vertex,
  Any,       // it is a buffer texture on both paths
  Computed,  // likewise, and compute shaders also write it
};
enum class Slack : std::uint8_t { Quarter, None };  // the room that a table takes for growth

// An array that shaders read by index: a buffer texture, or for a vertex shader on OpenGL 4.3 a storage
// buffer.
class Table {
 public:
  // A row is 1, 2 or 4 words of 32 bits.
  Table(Context& context, int wordsPerRow, Stage reader = Stage::Vertex);

  // Makes room, and says whether that lost the contents. Past the driver's limit it fails.
  [[nodiscard]] Result<bool> reserve(std::size_t bytes, Slack slack = Slack::Quarter);
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] const Name& name() const { return buffer_; }
  // Says that the contents are no longer needed, so that the next write need not wait for the GPU.
  void discard();
  void write(std::size_t offset, std::span<const std::byte> bytes);
  // All three of the above.
  [[nodiscard]] Result<void> replace(std::span<const std::byte> bytes);
  void bind(int slot) const;
  void bind(Unit unit) const { bind(static_cast<int>(unit)); }
  void bindAsStorage(int slot) const;
  // In the way that shaders/light_block.glsl reads it on this driver.
  void bindAsLightBlock() const;

 private:
  Name buffer_, texture_;
  int wordsPerRow_;
  bool isStorage_, isComputed_;
  std::size_t capacity_ = 0;
};

// The block named Frame of every program.
class UniformBlock {
 public:
  explicit UniformBlock(Context& context);
  void writeAndBind(std::span<const std::byte> bytes);

 private:
  Name buffer_;
};

}  // namespace relief::render::gpu
