// A table is an array on the GPU that shaders read by index. This header names tables without OpenGL, so that
// drawables can own them. An Uploader fills them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace relief::render {

// A draw batch binds a table to each slot that its shader reads. The first slots are for TableUse::Vertex,
// which GLSL declares with TABLE. The rest are for the other uses, which it declares with SHARED_TABLE.
inline constexpr int kVertexTableSlots = 8, kTableSlots = 14;

// A table that is a 2D texture has so many rows in each line of texels. It is the least that WebGL 2
// promises.
inline constexpr int kTableTextureShift = 11;
inline constexpr std::size_t kTableTextureWidth = std::size_t{1} << kTableTextureShift;

enum class TableUse : std::uint8_t {
  Vertex,    // Only vertex shaders read it.
  Shared,    // Any stage reads it.
  Computed,  // Any stage reads it, and compute shaders write it.
  Block,     // Shaders read it as a uniform block.
};

struct TableFormat {
  int wordsPerRow = 4;  // A row has 1, 2 or 4 words of 32 bits.
  TableUse use = TableUse::Vertex;
};

// The room that a table takes for growth.
enum class Slack : std::uint8_t { Quarter, None };

class TableStorage {
 public:
  TableStorage() = default;
  TableStorage(const TableStorage&) = delete;
  TableStorage& operator=(const TableStorage&) = delete;
  virtual ~TableStorage() = default;
  [[nodiscard]] virtual std::size_t capacity() const = 0;
};

struct Table {
  explicit Table(int wordsPerRow, TableUse use = TableUse::Vertex) : format{wordsPerRow, use} {}
  [[nodiscard]] std::size_t capacity() const { return storage ? storage->capacity() : 0; }

  TableFormat format;
  std::unique_ptr<TableStorage> storage;  // The uploader makes it on first use.
};

// The table of each slot, or null.
using TableSet = std::array<Table*, kTableSlots>;

}  // namespace relief::render
