#include "plan/war_fog_rows.hpp"

namespace relief::render {

WarFogWindow appendWarFog(const SceneData& scene, const FramePlan& plan, std::vector<glm::uvec4>& rows) {
  const WarFogStore& store = scene.warFog.value();
  const FogOfWar& fog = store.fog;
  const ViewConstants& view = plan.view;
  const auto inCells = [&](glm::dvec3 point) {
    return (glm::dvec2(point.x, fog.plane == GridPlane::XY ? point.y : point.z) / double{fog.cellSize}) - 0.5;
  };
  const glm::dvec2 lowest = fog.firstCell - 1;
  const glm::dvec2 highest = fog.firstCell + fog.size;
  glm::dvec2 low = highest;
  glm::dvec2 high = lowest;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const glm::dvec3 point =
        view.pointFromPixel() *
        glm::dvec3((corner & 1U) * double{view.size.x}, ((corner >> 1U) & 1U) * double{view.size.y}, 1);
    const double depth = plan.depths.seen[static_cast<int>(corner >> 2U)];
    const glm::dvec2 cell =
        inCells(view.origin + (view.perspective ? point * std::max(depth, 0.0)
                                                : point + (glm::dvec3(view.frame.axis) * depth)));
    low = glm::min(low, cell);
    high = glm::max(high, cell);
  }
  // A card stands up from where it is drawn, so the window has a margin.
  const double margin = 2 + (4 / fog.cellSize);
  const glm::ivec2 first = glm::floor(glm::clamp(low - margin, lowest, highest - 1.0));
  const glm::ivec2 quads =
      glm::max(glm::ivec2(glm::ceil(glm::clamp(high + margin, lowest, highest))) - first, 1);
  const auto shown = [&](int x, int y) -> std::uint32_t {
    return store.shownAt(first + glm::ivec2(x, y), scene.seconds);
  };
  for (int y = 0, lane = 0; y < quads.y; ++y) {
    std::uint32_t left = shown(0, y) | (shown(0, y + 1) << 8U);
    for (int x = 0; x < quads.x; ++x, lane = (lane + 1) % 4) {
      const std::uint32_t right = shown(x + 1, y) | (shown(x + 1, y + 1) << 8U);
      if (lane == 0) rows.emplace_back(0);
      rows.back()[lane] = std::exchange(left, right) | (right << 16U);
    }
  }
  return {inCells(view.origin) - glm::dvec2(first), quads};
}

}  // namespace relief::render
