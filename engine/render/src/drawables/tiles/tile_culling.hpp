// Finds the tiles of one layer that are in view, and describes the layer to the shaders.
#pragma once

#include "drawables/quads/quad_records.hpp"
#include "drawables/tiles/stand_ins.hpp"
#include "order/visible_set.hpp"

namespace relief::render {

struct SceneData;

struct TileLayerRecord {
  static constexpr std::uint32_t kFiltered = 1, kStandsUpright = 2, kHexagonal = 4, kOrthogonal = 8;
  static constexpr std::uint32_t kLightFlagsShift = 8;

  glm::vec3 base;     // This is the middle of `baseCell`, relative to the view origin.
  std::uint32_t pbr;  // See packedPbr().
  glm::ivec2 baseCell;
  Color color;
  std::uint32_t flags;
  glm::vec2 columnStep, rowStep;  // These are in pixels of art, with y up.
  // Tiles overlap like shingles: a texel's bias is firstBias + dot(shingle, its place in the art).
  glm::vec2 shingle;
  float firstBias;
  float cardShingleTop;  // Above this, a card's bias does not grow.
  SurfaceRecord surface, cardSurface;
};

class LayerCuller {
 public:
  LayerCuller(const SceneData& scene, const StoredLayer& layer, VisibleSet& visible);

  // No cell shows farther from its middle than the first, or lies deeper or nearer than the second.
  [[nodiscard]] float radius() const;
  [[nodiscard]] float depthRadius() const;
  [[nodiscard]] bool isTurnedAway() const { return surfaces_.isTurnedAway; }
  [[nodiscard]] glm::ivec2 cellAtOrigin(const TileGrid& lattice) const;

  // Adds the chunks that may be in view.
  void findChunks(std::vector<std::uint32_t>& chunks) const;
  // Adds the indices in the pool of those of their cells that may be in view.
  void findCells(std::span<const std::uint32_t> chunks, std::vector<std::uint32_t>& found) const;
  // Adds the item of a cell that is a quad, as if it were at that place. It returns whether that is in view.
  [[nodiscard]] bool addItem(Cell cell, glm::ivec2 place, std::uint32_t index, std::uint8_t drawable,
                             std::uint32_t underlay) const;
  // Adds the cell with that index in the pool, and returns whether it is in view.
  [[nodiscard]] bool addCell(std::uint32_t index, std::uint8_t drawable, std::uint32_t underlay,
                             ArtShaper& shaper) const;
  // Returns how many steps of bias the layer's shingles take. Layers that are drawn as one share a `lattice`,
  // onto which this one is moved by `shift`, and a `reach`.
  float describe(TileLayerRecord& record, const TileGrid& lattice, glm::ivec2 shift,
                 const LayerReach& reach) const;

 private:
  [[nodiscard]] bool addStandIn(const ShapedArt& art, std::uint32_t index, std::uint32_t underlay,
                                ArtShaper& shaper) const;
  [[nodiscard]] bool isFiltered() const { return layer_.settings.sampling == Sampling::Filtered; }
  [[nodiscard]] glm::dvec3 middleOf(glm::ivec2 cell) const {
    return grid_.cellToWorld(glm::dvec2(cell) + 0.5);
  }

  const SceneData& scene_;
  const StoredLayer& layer_;
  const TileGrid& grid_;
  VisibleSet& visible_;
  TileSurfaces surfaces_;
};

}  // namespace relief::render
