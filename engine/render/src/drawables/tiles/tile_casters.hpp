// The shadows of tile layers.
#pragma once

#include "drawables/quads/quad_drawable.hpp"
#include "drawables/tiles/tile_surfaces.hpp"

namespace relief::render {

// Its functions are those of a Drawable.
class TileCasters {
 public:
  explicit TileCasters(const SceneData& scene) : scene_(scene) {}

  bool followEdits(CasterSurvey& survey);
  void measure(CasterSurvey& survey);
  void add(const CasterQuery& query, QuadDrawable& quads) const;

 private:
  struct Layer {
    TileSurfaces surfaces;
    Bounds reach;         // It holds any of its tiles, about the middle of the cell.
    bool isLevel = true;  // All of its tiles are.
  };

  [[nodiscard]] ArtCaster casterOf(std::size_t layer, glm::ivec2 place, Cell cell) const;
  void widenLayer(std::size_t layer, Cell cell, CasterSurvey& survey);
  // Returns the box that holds what the layer shows.
  Bounds measureLayer(std::size_t layer, CasterSurvey& survey);
  [[nodiscard]] Bounds reachFrom(std::size_t layer, const Bounds& middles) const;
  void addLayer(std::size_t index, const CasterQuery& query, QuadDrawable& quads) const;

  const SceneData& scene_;
  std::vector<Layer> layers_;
  std::uint64_t seenEdits_ = 0, seenLayerEdits_ = 0;
};

}  // namespace relief::render
