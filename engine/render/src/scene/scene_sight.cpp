// What hides parts of a scene: its fog of war, and the masks of its views.
#include <relief/render/scene.hpp>

#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

std::optional<std::size_t> placeInGrid(const FogOfWar& fog, glm::ivec2 cell) {
  const std::int64_t x = std::int64_t{cell.x} - fog.firstCell.x;
  const std::int64_t y = std::int64_t{cell.y} - fog.firstCell.y;
  if (x < 0 || y < 0 || x >= fog.size.x || y >= fog.size.y) return std::nullopt;
  return static_cast<std::size_t>((y * fog.size.x) + x);
}

std::pair<std::size_t, std::uint64_t> maskKeyOf(const Thing& thing) {
  return {thing.index(), std::visit(
                             [](auto id) {
                               if constexpr (std::is_enum_v<decltype(id)>) {
                                 return static_cast<std::uint64_t>(id);
                               } else {
                                 return (std::uint64_t{id.index} << 32U) | id.generation;
                               }
                             },
                             thing)};
}

}  // namespace

Visibility FogOfWar::at(glm::ivec2 cell) const {
  const std::optional<std::size_t> place = placeInGrid(*this, cell);
  return place && *place < cells.size() ? cells[*place] : Visibility::Unseen;
}

Visibility FogOfWar::atPoint(glm::vec3 point) const {
  const glm::vec2 cell =
      glm::floor(glm::vec2(point.x, plane == GridPlane::XY ? point.y : point.z) / cellSize);
  return std::abs(cell.x) + std::abs(cell.y) < 1e9f ? at(glm::ivec2(cell)) : Visibility::Unseen;
}

void FogOfWar::set(glm::ivec2 cell, Visibility visibility) {
  const std::optional<std::size_t> place = placeInGrid(*this, cell);
  if (!place) return;
  cells.resize(static_cast<std::size_t>(size.x) * size.y);
  cells[*place] = visibility;
}

void FogOfWar::see(std::span<const glm::ivec2> seen) {
  std::ranges::replace(cells, Visibility::Visible, Visibility::Remembered);
  for (const glm::ivec2 cell : seen) set(cell, Visibility::Visible);
}

std::uint8_t WarFogStore::shownAt(glm::ivec2 cell, double seconds) const {
  const std::optional<std::size_t> place = placeInGrid(fog, cell);
  if (!place) return 0;
  const int goal = std::min(128 * static_cast<int>(fog.cells[*place]), 255);
  if (from.empty() || seconds - changedAt >= fog.fadeSeconds) return static_cast<std::uint8_t>(goal);
  const auto step = static_cast<int>(255 * (seconds - changedAt) / fog.fadeSeconds);
  return static_cast<std::uint8_t>(std::clamp(goal, from[*place] - step, from[*place] + step));
}

void Scene::setFogOfWar(std::optional<FogOfWar> given) {
  constexpr int kLongestSide = 2048;
  constexpr int kFarthestCell = 1 << 29;
  std::optional<WarFogStore>& store = data_->warFog;
  if (!given) {
    store.reset();
    return;
  }
  FogOfWar& fog = *given;
  expect(fog.size == glm::clamp(fog.size, 0, kLongestSide) &&
             fog.firstCell == glm::clamp(fog.firstCell, -kFarthestCell, kFarthestCell),
         "InvalidFogOfWar", "a fog of war has at most 2,048 cells a side");
  fog.cells.resize(static_cast<std::size_t>(fog.size.x) * fog.size.y);
  Repair repair = data_->repair("the fog of war");
  repair.clamp(fog.cellSize, "cellSize", 1e-3f, 1e6f, 1);
  repair.share(fog.rememberedSaturation, "rememberedSaturation", 0);
  repair.share(fog.softness, "softness", 1);
  repair.amount(fog.fadeSeconds, "fadeSeconds", 0);
  if (!store || store->fog.size != fog.size || store->fog.firstCell != fog.firstCell) {
    store.emplace();
  } else if (store->fog.cells != fog.cells) {
    std::vector<std::uint8_t> shown;
    shown.reserve(fog.cells.size());
    for (int y = 0; y < fog.size.y; ++y) {
      for (int x = 0; x < fog.size.x; ++x)
        shown.push_back(store->shownAt(fog.firstCell + glm::ivec2(x, y), data_->seconds));
    }
    store->from = std::move(shown);
    store->changedAt = data_->seconds;
  }
  store->fog = std::move(fog);
}

void Scene::setViewMask(const Thing& thing, std::uint32_t mask) {
  if (mask == kAllViews || thing == Thing(Tag::None)) {
    data_->viewMasks.erase(maskKeyOf(thing));
  } else {
    data_->viewMasks[maskKeyOf(thing)] = mask;
  }
}

bool SceneData::isMaskedOut(const Thing& thing, std::uint32_t mask) const {
  const auto found = viewMasks.find(maskKeyOf(thing));
  return found != viewMasks.end() && (found->second & mask) == 0;
}

}  // namespace relief::render
