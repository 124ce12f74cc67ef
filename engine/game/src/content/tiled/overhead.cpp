#include "content/tiled/overhead.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace relief::game {
namespace {

class Patches {
 public:
  Patches(std::span<FlatCell> cells, const render::TileGrid& grid)
      : cells_(cells), grid_(grid), isInPatch_(cells.size()) {}

  void raiseAll() {
    for (FlatCell& seed : cells_) {
      if (!seed.foot || !enter(seed)) continue;
      patch_ = {&seed};
      spread([this](const FlatCell&, FlatCell& next) { return enter(next); });
      if (isOverhead()) raise();
    }
  }

 private:
  // Returns false if the cell is in a patch already.
  bool enter(const FlatCell& cell) {
    auto flag = isInPatch_[&cell - cells_.data()];
    return !flag && (flag = true);
  }

  [[nodiscard]] FlatCell* find(glm::ivec2 cell) const {
    const auto found = std::ranges::lower_bound(
        cells_, grid_.paintKey(cell), {}, [&](const FlatCell& other) { return grid_.paintKey(other.cell); });
    return found != cells_.end() && found->cell == cell ? &*found : nullptr;
  }

  // Grows the patch breadth first, by the neighbours for which takes(from, neighbour) holds.
  template <class Takes>
  void spread(Takes takes) {
    constexpr std::array<glm::ivec2, 4> kSteps{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};
    for (std::size_t i = 0; i < patch_.size(); ++i) {
      for (const glm::ivec2 step : kSteps) {
        FlatCell* next = find(patch_[i]->cell + step);
        if (next != nullptr && takes(*patch_[i], *next)) patch_.push_back(next);
      }
    }
  }

  [[nodiscard]] bool isOverhead() const {
    double bottom = -HUGE_VAL;
    double foot = -HUGE_VAL;
    for (const FlatCell* cell : patch_) {
      bottom = std::max(bottom, cell->middleRow + (grid_.cellPixels.y / 2.0));
      foot = std::max(foot, cell->foot.value_or(foot));
    }
    return bottom < foot;
  }

  void raise() {
    const glm::ivec2 down(grid_.orientation == render::GridOrientation::Orthogonal ? 0 : 1, 1);
    std::ranges::stable_sort(patch_, std::greater{},
                             [&](const FlatCell* cell) { return (cell->cell.x * down.x) + cell->cell.y; });
    for (FlatCell* cell : patch_) {
      if (const FlatCell* below = find(cell->cell + down)) cell->foot = std::max(cell->foot, below->foot);
    }
    std::erase_if(patch_, [](const FlatCell* cell) { return !cell->foot; });
    spread([](const FlatCell& from, FlatCell& next) { return !next.foot && (next.foot = from.foot); });
  }

  std::span<FlatCell> cells_;
  const render::TileGrid& grid_;
  std::vector<bool> isInPatch_;
  std::vector<FlatCell*> patch_;
};

}  // namespace

void raiseOverheadPatches(std::span<FlatCell> cells, const render::TileGrid& grid) {
  Patches(cells, grid).raiseAll();
}

}  // namespace relief::game
