// The outline that a tile layer gives to water, as a picture of the distance to its shore.
#pragma once

#include <relief/render/water.hpp>
#include <vector>

#include "scene/bounds.hpp"

namespace relief::render {

struct SceneData;

struct WaterOutline {
  static constexpr float kShoreByte = 16, kShoreStepsPerUnit = 64;

  // It covers the cells that touch `box`.
  WaterOutline(const SceneData& scene, TileLayerId layer, const Bounds& box);

  glm::ivec2 size{0};
  glm::dmat4x2 texelOf{0};          // It takes a point of the world to a texel.
  std::vector<std::uint8_t> bytes;  // They go row by row, and fill whole words.
  std::vector<Bounds> runs;         // Each holds a row of neighbouring cells that have tiles.
};

}  // namespace relief::render
