#include "drawables/water/water_outline.hpp"

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

constexpr int kFinestTexelsPerCell = 16;
constexpr double kMostTexels = 1 << 21;

// Returns whether the layer has art at that column and row, which need not be whole.
bool hasArtAt(const SceneData& scene, const StoredLayer& layer, glm::dvec2 place) {
  const Cell cell = scene.tiles.cellOf(layer, glm::floor(place));
  if (cell.bits == 0) return false;
  const TileGrid& grid = layer.settings.grid;
  // The rim of a diamond may round to either tile, so it reads from a little further in.
  const glm::vec2 pixels = grid.pixelSteps() * glm::clamp(glm::fract(place) - 0.5, -0.42, 0.42);
  const ArtPlacement art = scene.tiles.placementOf(cell, layer.settings);
  const glm::vec2 texel = glm::inverse(art.artFromTexel) * (glm::vec2(pixels.x, -pixels.y) - art.origin);
  const Pixels& texels = scene.atlas.texels(scene.tiles.types()[cell.type()].piece).pixels;
  const glm::ivec2 at = glm::ivec2(glm::floor(texel)) + kAtlasGutter;
  return texels.contains({at, {1, 1}}) && texels.at(at.x, at.y).a >= 64;
}

// Two sweeps give each texel its distance from the nearest one that is 0, by steps to its eight neighbours.
void measureDistances(std::vector<float>& distances, glm::ivec2 size) {
  for (const int way : {1, -1}) {
    for (int i = 0; i < size.x * size.y; ++i) {
      const int own = way > 0 ? i : (size.x * size.y) - 1 - i;
      for (const glm::ivec2 step : {glm::ivec2(1, 0), {1, 1}, {0, 1}, {-1, 1}}) {
        const glm::ivec2 other = glm::ivec2(own % size.x, own / size.x) - step * way;
        if (other != glm::clamp(other, glm::ivec2(0), size - 1)) continue;
        const float length = step.x * step.y == 0 ? 1 : 1.4142f;
        distances[own] = std::min(distances[own], distances[(other.y * size.x) + other.x] + length);
      }
    }
  }
}

}  // namespace

WaterOutline::WaterOutline(const SceneData& scene, TileLayerId layer, const Bounds& box) {
  const StoredLayer& stored = scene.tiles.layer(layer);
  const TileGrid& grid = stored.settings.grid;
  const glm::dvec3 column = grid.cellToWorld({1, 0}) - grid.position;
  const glm::dvec3 row = grid.cellToWorld({0, 1}) - grid.position;
  const glm::dmat3x2 cellOf(glm::inverse(glm::dmat3(column, row, grid.lift())));
  glm::dvec2 first(Bounds::kNone);
  glm::dvec2 end(-Bounds::kNone);
  for (const glm::dvec3 corner : box.corners()) {
    first = glm::min(first, glm::floor(cellOf * (corner - grid.position)));
    end = glm::max(end, glm::ceil(cellOf * (corner - grid.position)));
  }
  // A rim of one cell lets the outermost ones have a shore.
  first = glm::max(first, glm::dvec2(stored.firstCell)) - 1.0;
  const glm::dvec2 cells = glm::max(glm::min(end, glm::dvec2(stored.lastCell) + 1.0) + 1.0 - first, 1.0);
  double perCell = kFinestTexelsPerCell;
  while (cells.x * cells.y * perCell * perCell > kMostTexels) perCell /= 2;
  size = glm::ceil(cells * perCell);
  texelOf = glm::dmat4x2(cellOf[0], cellOf[1], cellOf[2], -(cellOf * grid.position) - first) * perCell;

  const int across = grid.plane == GridPlane::XY ? 2 : 1;
  for (int y = 0; y < cells.y; ++y) {
    bool isInRun = false;
    for (int x = 0; x < cells.x; ++x) {
      const glm::dvec2 cell = first + glm::dvec2(x, y);
      const bool wasInRun = std::exchange(isInRun, scene.tiles.cellOf(stored, cell).bits != 0);
      if (!isInRun) continue;
      // The runs overlap a little, so that no pixel falls between two.
      Bounds own;
      for (const double reach : {-0.02, 1.02})
        own.add(grid.position + column * (cell.x + reach) + row * (cell.y + reach));
      own.low[across] = box.low[across];
      own.high[across] = box.high[across];
      if (!wasInRun) runs.emplace_back();
      runs.back().add(own);
    }
  }

  constexpr float kFar = 1e9f;
  std::vector<float> inwards;
  std::vector<float> outwards;
  for (int i = 0; i < size.x * size.y; ++i) {
    const bool isWater =
        hasArtAt(scene, stored, first + (glm::dvec2(i % size.x, i / size.x) + 0.5) / perCell);
    inwards.push_back(isWater ? kFar : 0);
    outwards.push_back(isWater ? 0 : kFar);
  }
  measureDistances(inwards, size);
  measureDistances(outwards, size);
  const auto steps = static_cast<float>(kShoreStepsPerUnit * glm::length(column) / perCell);
  bytes.resize((inwards.size() + 3) / 4 * 4);
  for (std::size_t i = 0; i < inwards.size(); ++i) {
    const float texels = inwards[i] > 0 ? inwards[i] - 0.5f : 0.5f - outwards[i];
    bytes[i] = static_cast<std::uint8_t>(std::clamp(std::round(kShoreByte + (texels * steps)), 0.0f, 255.0f));
  }
}

}  // namespace relief::render
