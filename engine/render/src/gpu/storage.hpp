// Buffers that shaders read.
#pragma once

#include <cstddef>
#include <relief/core/result.hpp>
#include <span>
#include <vector>

#include "gpu/bindings.hpp"
#include "gpu/caps.hpp"
#include "gpu/name.hpp"
#include "shading/table.hpp"

namespace relief::render::gpu {

// The memory behind a Table. It is a buffer texture, or for a vertex shader a storage buffer if the driver
// has those. A driver with neither gets a 2D texture, whose lines hold the rows one after another.
class TableBuffer final : public TableStorage {
 public:
  TableBuffer(Context& context, TableFormat format);

  // Makes room, and returns whether that lost the contents. Past the driver's limit it fails.
  [[nodiscard]] Result<bool> reserve(std::size_t bytes, Slack slack = Slack::Quarter);
  [[nodiscard]] std::size_t capacity() const override { return capacity_; }
  [[nodiscard]] const Name& name() const { return buffer_; }
  // Gives up the contents. The next write does not wait for the GPU.
  void discard();
  // A write to contents that a draw may be reading is queued behind that draw, so it does not wait either.
  void write(std::size_t offset, std::span<const std::byte> bytes);
  void bind(int slot);
  void bindAsStorage(int slot);
  // Binds it in the way that shaders/lighting/light_block.glsl reads it on this driver.
  void bindAsLightBlock();

 private:
  enum class Kind : std::uint8_t { StorageBuffer, UniformBuffer, BufferTexture, Texture2D };
  static Kind kindFor(const Caps& caps, TableUse use);
  [[nodiscard]] std::size_t rowBytes() const { return 4 * static_cast<std::size_t>(format_.wordsPerRow); }
  void allocate();
  void makeTexture();
  void writeTexels(std::size_t firstRow, std::span<const std::byte> bytes);

  Context& context_;
  Name buffer_, texture_, staging_;
  TableFormat format_;
  Kind kind_;
  bool isStorage_ = false;  // It has been bound as a storage buffer.
  bool mayBeInUse_ = false;
  std::size_t capacity_ = 0;
  // A 2D texture starts with these bytes. Many small tables are the same in each frame, and a browser checks
  // and forwards every call, so those are not sent again.
  std::vector<std::byte> head_;
};

// The uniform block named Frame, which every program shares.
class UniformBlock {
 public:
  explicit UniformBlock(Context& context);
  // It sends nothing if the buffer holds those bytes.
  void writeAndBind(std::span<const std::byte> bytes);

 private:
  Name buffer_;
  std::vector<std::byte> held_;
};

}  // namespace relief::render::gpu
