// Shares out the atlas of the lights' shadow maps. A page has 8 by 8 cells, which are numbered in Z order and
// on through the pages. A light's six maps follow each other, and each takes 1, 4, 16 or 64 cells.
#pragma once

#include <relief/core/pixels.hpp>
#include <relief/render/light.hpp>
#include <span>
#include <vector>

namespace relief::render {

inline constexpr int kCubeFaces = 6;
inline constexpr int kCellsPerPage = 64;

struct LightPlace {
  // Returns the page of one of its maps, and the texels that it has there.
  [[nodiscard]] std::pair<int, PixelRect> mapOf(int face, int pageSide) const;
  [[nodiscard]] int mapCells() const { return 1 << (2 * size); }
  [[nodiscard]] int mapSide(int pageSide) const { return pageSide >> (3 - size); }

  int firstCell = -1;
  int size = 0;  // A map is 2 to this power cells across.
};

struct LightAtlas {
  explicit LightAtlas(const ShadowSettings& settings);

  // Gives each light a size. All get the largest if that fits, and otherwise those that have more texels to a
  // pixel give way first. `pixels` has the radius of each on the screen.
  void chooseSizes(std::span<const float> pixels, std::span<LightPlace> places) const;
  // Finds room for those that have none. If what is left is in too small pieces, it moves them all.
  void pack(std::span<LightPlace> places);

  int pageSide = 0, mostPages = 0;
  int largestSize = 3;
  int usedPages = 0;

 private:
  std::vector<std::pair<int, int>> taken_;  // These are runs of cells, in order.
};

}  // namespace relief::render
