#include "plan/decal_bins.hpp"

#include "scene/colors.hpp"
#include "shading/rows.hpp"
#include "view/extent.hpp"

namespace relief::render {
namespace {

constexpr std::size_t kRowsPerDecal = sizeof(DecalRecord) / sizeof(glm::uvec4);

// The first square and the one past the last, each way.
glm::ivec4 squaresOf(const Decal& decal, const ViewConstants& view) {
  const glm::dvec3 reach(glm::dvec2(glm::length(decal.size) / 2), decal.reach);
  const Bounds box{glm::dvec3(decal.position) - reach, glm::dvec3(decal.position) + reach};
  const auto [rect, nearest, farthest] = extentOfCorners(view, box.corners());
  const glm::vec2 low = glm::max(rect.low, 0.0f);
  const glm::vec2 high = glm::min(rect.high, view.size - 1.0f);
  if (!glm::all(glm::lessThanEqual(low, high)) || (view.perspective && farthest <= 0)) return glm::ivec4(0);
  return {glm::ivec2(low) >> kDecalBinShift, (glm::ivec2(high) >> kDecalBinShift) + 1};
}

DecalRecord decalRecordOf(const Decal& decal, const SceneData& scene, const ViewConstants& view) {
  const AtlasPiece& piece = scene.atlas.image(decal.image);
  const AtlasTexels& texels = scene.atlas.texels(piece.first);
  const glm::vec2 corner = texels.position + kAtlasGutter;
  const glm::vec2 perUnit = piece.imageSize / decal.size;
  const glm::vec2 right(std::cos(decal.rotation), std::sin(decal.rotation));
  return {glm::dvec3(decal.position) - view.origin,
          decal.reach,
          glm::mat2(right * perUnit.x, glm::vec2(right.y, -right.x) * perUnit.y),
          corner + piece.imageSize / 2.0f - piece.origin,
          static_cast<float>(texels.page),
          static_cast<float>(decal.glows),
          glm::vec4(corner, corner + piece.size) + glm::vec4(-0.5f, -0.5f, 0.5f, 0.5f),
          floatsOf(decal.color, scene.settings.blending == Blending::Linear)};
}

}  // namespace

void binDecals(const SceneData& scene, const ViewConstants& view, std::vector<glm::uvec4>& table) {
  table.clear();
  if (scene.decals.empty()) return;
  const glm::ivec2 squares = ((glm::ivec2(view.size) - 1) >> kDecalBinShift) + 1;
  const auto firstDecal = static_cast<std::uint32_t>(1 + (squares.x * squares.y));
  table.assign(firstDecal, glm::uvec4(0));
  table[0].x = squares.x;
  const auto forEachInView = [&](auto begin, auto visit) {
    for (const Decal& decal : scene.decals) {
      const glm::ivec4 covered = squaresOf(decal, view);
      if (covered.z == 0 || scene.atlas.image(decal.image).size.x == 0) continue;
      begin(decal);
      for (int y = covered.y; y < covered.w; ++y) {
        for (int x = covered.x; x < covered.z; ++x) visit(table[1 + (y * squares.x) + x]);
      }
    }
  };
  forEachInView([&](const Decal& decal) { appendRows(table, decalRecordOf(decal, scene, view)); },
                [](glm::uvec4& square) { ++square.y; });

  auto next = static_cast<std::uint32_t>(table.size());
  for (glm::uvec4& square : std::span(table).first(firstDecal).subspan(1)) {
    square.x = next;
    next += std::exchange(square.y, next);
  }
  table.resize(next == firstDecal ? 0 : next);
  std::uint32_t row = firstDecal - kRowsPerDecal;
  forEachInView([&](const Decal&) { row += kRowsPerDecal; },
                [&](glm::uvec4& square) { table[square.y++].x = row; });
}

}  // namespace relief::render
