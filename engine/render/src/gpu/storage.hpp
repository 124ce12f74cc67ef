// Memory on the GPU that shaders read.
#pragma once

#include <cstddef>
#include <relief/core/pixels.hpp>
#include <span>

#include "gpu/name.hpp"

namespace relief::render::gpu {

inline constexpr int kTableSlots = 8;
inline constexpr int kAtlasUnit = kTableSlots;  // the texture unit after the tables'

// An array that vertex shaders read by index: a storage buffer, or on OpenGL 4.1 a buffer texture.
class Table {
 public:
  // A row is 1, 2 or 4 words of 32 bits.
  Table(Context& context, int wordsPerRow);

  // Makes room, and says whether that lost the contents. Past the driver's limit it fails.
  [[nodiscard]] Result<bool> reserve(std::size_t bytes);
  // Says that the contents are no longer needed, so that the next write need not wait for the GPU.
  void discard();
  void write(std::size_t offset, std::span<const std::byte> bytes);
  void bind(int slot) const;

 private:
  Name buffer_, texture_;
  int wordsPerRow_;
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

// Square pages of 8-bit RGBA, read by whole texels.
class TextureArray {
 public:
  TextureArray() = default;
  // `srgb` has reads turned into linear light.
  TextureArray(Context& context, int side, int pages, bool srgb);
  void write(int page, glm::ivec2 position, const Pixels& pixels);
  void bind() const;

 private:
  Name texture_;
};

}  // namespace relief::render::gpu
