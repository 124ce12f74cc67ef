// Buffers that shaders read.
#pragma once

#include <cstddef>

#include <span>

#include "gpu/bindings.hpp"
#include "gpu/name.hpp"

namespace relief::render::gpu {

enum class Stage : std::uint8_t { Vertex, Fragment };

// An array that shaders read by index: a buffer texture, or for a vertex shader on OpenGL 4.3 a storage
// buffer.
class Table {
 public:
  // A row is 1, 2 or 4 words of 32 bits.
  Table(Context& context, int wordsPerRow, Stage reader = Stage::Vertex);

  // Makes room, and says whether that lost the contents. Past the driver's limit it fails.
  [[nodiscard]] Result<bool> reserve(std::size_t bytes);
  // Says that the contents are no longer needed, so that the next write need not wait for the GPU.
  void discard();
  void write(std::size_t offset, std::span<const std::byte> bytes);
  // All three of the above.
  [[nodiscard]] Result<void> replace(std::span<const std::byte> bytes);
  void bind(int slot) const;
  void bind(Unit unit) const { bind(static_cast<int>(unit)); }
  // In the way that shaders/light_block.glsl reads it on this driver.
  void bindAsLightBlock() const;

 private:
  Name buffer_, texture_;
  int wordsPerRow_;
  bool isStorage_;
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
