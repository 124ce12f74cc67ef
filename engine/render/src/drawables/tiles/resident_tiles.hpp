// Leaves the cells of large opaque layers to compute shaders, which cull and order them. Such a layer has one
// item with no parts for each kind of cell, which holds its place among the underlays.
#pragma once

#include "drawables/quads/computed_quads.hpp"
#include "drawables/tiles/tile_culling.hpp"

namespace relief::render {

class ResidentTiles {
 public:
  static constexpr std::size_t kFewest =
      65536;  // The picture and the chunks in view must hold so many cells.

  static void declare(Glsl& glsl);
  static void listVariants(VariantSet& variants);

  void clear();
  // Returns whether it takes the layer, whose chunks in view are these. It is the last of the underlays.
  [[nodiscard]] bool take(const SceneData& scene, const StoredLayer& layer, const LayerCuller& culler,
                          std::span<const std::uint32_t> chunks, std::uint8_t drawable, VisibleSet& visible);
  [[nodiscard]] bool empty() const { return chunks_.empty(); }
  void arrange(const SortedItems& sorted);
  [[nodiscard]] DrawBatch batchOf(QuadDrawable& quads) { return quads_.batchOf(quads); }
  void compute(Table& cells, int chunkShift, Uploader& uploader);
  [[nodiscard]] std::size_t chunks() const { return chunks_.size(); }

 private:
  // The shader's table has the chunks, then the layers, and then their kinds in rising order.
  struct SeenChunk {
    glm::vec2 pixel;  // This is where the middle of its first cell is.
    std::uint32_t chunk, layer;
  };
  struct SeenLayer {
    glm::vec2 perColumn, perRow;  // These are in pixels.
    glm::vec4 limits;             // A cell whose middle is outside these two corners is out of view.
    std::uint32_t firstKind, endKind, slot;
    std::int32_t layer;
  };
  struct SeenKind {
    std::uint32_t bits, parts;
    std::array<std::uint32_t, 2> unused;
  };

  [[nodiscard]] bool addKinds(const SceneData& scene, const StoredLayer& layer, const LayerCuller& culler,
                              std::uint32_t index, std::uint8_t drawable, VisibleSet& visible);

  std::vector<SeenChunk> chunks_;
  std::vector<SeenLayer> layers_;
  std::vector<SeenKind> kinds_;
  std::vector<glm::uvec4> rows_;
  Table table_{4, TableUse::Shared};
  ComputedQuads quads_;
};

}  // namespace relief::render
