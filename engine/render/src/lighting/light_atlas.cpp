#include "lighting/light_atlas.hpp"

#include <algorithm>
#include <cmath>

namespace relief::render {
namespace {

constexpr int kUsualPageSide = 512;
constexpr int kUsualPages = 60;  // They take 63 MB.
// Up to so many lights each get the resolution that was asked for, whatever that takes.
constexpr int kFewLights = 16;

}  // namespace

std::pair<int, PixelRect> LightPlace::mapOf(int face, int pageSide) const {
  const auto cell = static_cast<unsigned>(firstCell + (face * mapCells()));
  const glm::uvec2 bits(cell, cell >> 1U);
  const glm::ivec2 corner = (bits & 1U) | ((bits >> 1U) & 2U) | ((bits >> 2U) & 4U);
  return {static_cast<int>(cell) / kCellsPerPage, {corner * pageSide / 8, glm::ivec2(mapSide(pageSide))}};
}

LightAtlas::LightAtlas(const ShadowSettings& settings) : pageSide(settings.lightResolution) {
  for (; settings.lights > kFewLights && 2 * pageSide <= kUsualPageSide; pageSide *= 2) --largestSize;
  const int side = std::min(pageSide, kUsualPageSide);
  mostPages = kUsualPages * kUsualPageSide * kUsualPageSide / (side * side);
  if (settings.lights <= kFewLights) mostPages = std::max(settings.lights, 1) * kCubeFaces;
}

void LightAtlas::chooseSizes(std::span<const float> pixels, std::span<LightPlace> places) const {
  constexpr float kFewestPixels = 1e-3f;
  constexpr float kMostPixels = 1e9f;
  const auto octaveOf = [&](float radius) {
    return std::ilogb(std::clamp(radius, kFewestPixels, kMostPixels));
  };
  // The sizes step by whole octaves, so that they seldom change in a zoom or a pan.
  for (int shift = pixels.empty() ? 0 : octaveOf(std::ranges::min(pixels)) - largestSize;; ++shift) {
    int cells = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
      places[i].size = std::clamp(octaveOf(pixels[i]) - shift, 0, largestSize);
      cells += kCubeFaces * places[i].mapCells();
    }
    if (cells <= mostPages * kCellsPerPage) return;
  }
}

void LightAtlas::pack(std::span<LightPlace> places) {
  taken_.clear();
  for (const LightPlace& place : places) {
    if (place.firstCell >= 0)
      taken_.emplace_back(place.firstCell, place.firstCell + (kCubeFaces * place.mapCells()));
  }
  std::ranges::sort(taken_);
  // From the largest down, an empty atlas is filled with no gap.
  for (int size = largestSize; size >= 0; --size) {
    for (LightPlace& place : places) {
      if (place.size != size || place.firstCell >= 0) continue;
      const int cells = place.mapCells();
      int first = 0;
      auto next = taken_.begin();
      for (; next != taken_.end() && next->first < first + (kCubeFaces * cells); ++next)
        first = (next->second + cells - 1) / cells * cells;
      place.firstCell = first;
      taken_.emplace(next, first, first + (kCubeFaces * cells));
    }
  }
  usedPages = taken_.empty() ? 0 : (taken_.back().second + kCellsPerPage - 1) / kCellsPerPage;
  if (usedPages <= mostPages) return;
  for (LightPlace& place : places) place.firstCell = -1;
  pack(places);
}

}  // namespace relief::render
