// The shadows of tile layers.
#pragma once

#include "drawables/tiles/stand_ins.hpp"

namespace relief::render {

// Its functions are those of a Drawable.
class TileCasters {
 public:
  TileCasters(const SceneData& scene, QuadDrawable& quads, ArtShaper& shaper)
      : scene_(scene), quads_(quads), shaper_(shaper) {}

  bool followEdits(CasterSurvey& survey);
  void measure(CasterSurvey& survey);
  // Tells it of the layers whose effect shapes their shadow.
  void measureShaped(CasterSurvey& survey) const;
  void add(const CasterQuery& query) const;

 private:
  struct Layer {
    TileSurfaces surfaces;
    Bounds reach;         // It holds any of its tiles, about the middle of the cell.
    bool isLevel = true;  // All of its tiles are.
  };

  [[nodiscard]] ArtCaster casterOf(std::size_t layer, glm::ivec2 place, Cell cell) const;
  [[nodiscard]] StandIns standInsOf(std::size_t layer) const;
  // The box holds the cell's casters, whatever its neighbours are.
  [[nodiscard]] Bounds boundsOf(std::size_t layer, glm::ivec2 place, Cell cell, CasterSurvey& survey) const;
  void addCell(std::size_t layer, glm::ivec2 place, Cell cell, const CasterQuery& query) const;
  void widenLayer(std::size_t layer, Cell cell, CasterSurvey& survey);
  // Returns the box that holds what the layer shows.
  Bounds measureLayer(std::size_t layer, CasterSurvey& survey);
  [[nodiscard]] Bounds reachFrom(std::size_t layer, const Bounds& middles) const;
  void addLayer(std::size_t index, const CasterQuery& query) const;

  const SceneData& scene_;
  QuadDrawable& quads_;
  ArtShaper& shaper_;
  std::vector<Layer> layers_;
  std::uint64_t seenEdits_ = 0, seenLayerEdits_ = 0;
};

}  // namespace relief::render
