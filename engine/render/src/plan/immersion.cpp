#include "plan/immersion.hpp"

namespace relief::render {

std::optional<ScreenRect> findImmersion(const VisibleSet& visible, const SortedItems& sorted) {
  // What reaches less far than this under a surface, or stops as near above it, stands on it.
  constexpr double kStanding = 0.02;
  std::optional<ScreenRect> found;
  const auto add = [&](ScreenRect rect, const Liquid& liquid) {
    rect = {glm::max(rect.low, liquid.rect.low), glm::min(rect.high, liquid.rect.high)};
    found = found ? ScreenRect{glm::min(found->low, rect.low), glm::max(found->high, rect.high)} : rect;
  };
  for (const Liquid& liquid : visible.liquids) {
    for (const auto& [rect, lowest] : visible.pointFeet) {
      if (lowest < liquid.height - kStanding && rect.overlaps(liquid.rect)) add(rect, liquid);
    }
    const CellSpan span = sorted.cells.spanOf(liquid.rect);
    for (const SortEntry& entry : sorted.order) {
      const Item& item = sorted.items[indexOf(entry)];
      if (!item.isTranslucent() || item.draw.drawable == liquid.drawable ||
          !spansOverlap(span, spanOf(entry)))
        continue;
      // A mesh that is ordered as a floor has the key of its top.
      const bool isLevel = (entry.key & kUprightBit) == 0;
      const double height = item.height / Item::kHeightSteps;
      const double foot =
          towardsViewerOf(item.groundKey) - (isLevel && item.has(Item::kStacked) ? height : 0);
      // A thing with only a soft edge gets its foam from the opaque rest of it.
      const bool needsFoam = liquid.foams && (!isLevel || height > 0) && item.has(Item::kGlass);
      if (foot < liquid.height + (needsFoam ? kStanding : -kStanding))
        add(sorted.cells.rectOf(spanOf(entry)), liquid);
    }
  }
  return found;
}

}  // namespace relief::render
