#include "plan/immersion.hpp"

namespace relief::render {

// It takes in all that could show any difference, so that no thing's look depends on what else is in the
// water.
std::optional<ScreenRect> findImmersion(const VisibleSet& visible, const SortedItems& sorted) {
  constexpr double kLyingOn = 0.02;  // What is level and this near to a surface is not under it.
  std::optional<ScreenRect> found;
  const auto add = [&](ScreenRect rect, const Liquid& liquid) {
    rect = {glm::max(rect.low, liquid.rect.low), glm::min(rect.high, liquid.rect.high)};
    found = found ? ScreenRect{glm::min(found->low, rect.low), glm::max(found->high, rect.high)} : rect;
  };
  for (const Liquid& liquid : visible.liquids) {
    for (const auto& [rect, lowest] : visible.pointFeet) {
      if (lowest < liquid.height && rect.overlaps(liquid.rect)) add(rect, liquid);
    }
    const CellSpan span = sorted.cells.spanOf(liquid.rect);
    for (const SortEntry& entry : sorted.order) {
      const Item& item = sorted.items[indexOf(entry)];
      if (!item.isTranslucent() || item.draw.drawable == liquid.drawable ||
          !spansOverlap(span, spanOf(entry)))
        continue;
      // A mesh that is ordered as a floor has the key of its top.
      const bool isLevel = (entry.key & kUprightBit) == 0;
      const double foot = towardsViewerOf(item.groundKey) -
                          (isLevel && item.has(Item::kStacked) ? item.height / Item::kHeightSteps : 0);
      const bool isFlatArt =
          isLevel && !sorted.cards.isLevel && item.height == 0 && !item.has(Item::kStacked);
      if (foot < liquid.height + (isFlatArt ? -kLyingOn : liquid.foamHeight))
        add(sorted.cells.rectOf(spanOf(entry)), liquid);
    }
  }
  return found;
}

}  // namespace relief::render
