#include "order/repaint.hpp"

#include <cstdlib>
#include <utility>

namespace relief::render {
namespace {

// Moves one face of an item to a place of its own in the order.
void addToOrder(const SortEntry& face, std::uint64_t key, bool paintsOpaque, SortedItems& sorted) {
  Item& item = sorted.items[itemOfFace(face)];
  Item copy = item;
  copy.translucentParts = item.draw.partsIn(numberOfFace(face));
  item.translucentParts &= static_cast<std::uint8_t>(~copy.translucentParts);
  copy.draw.bias.at(numberOfFace(face)) += 2;
  if (paintsOpaque) copy.draw.flags |= DrawItem::kAllTexels;
  copy.traits &= Item::kInexact | Item::kGlass;
  sorted.order.push_back({key, entryValue(spanOf(face), sorted.items.size())});
  sorted.items.push_back(copy);
  if (sorted.details.empty()) return;
  ItemDetail detail = sorted.details[itemOfFace(face)];
  detail.key = key;
  sorted.details.push_back(detail);
}

// Level things come before upright ones in the order. That is wrong for a map's upper floor once a card
// tile's level part has joined them, or its opaque texels are repainted after them. Depth peeling mends it.
void letLevelThingsDivide(SortedItems& sorted) {
  for (const SortEntry& entry : sorted.order) {
    Item& item = sorted.items[indexOf(entry)];
    if ((entry.key & kUprightBit) == 0 && !item.has(Item::kStacked)) item.draw.flags |= DrawItem::kMayDivide;
  }
}

}  // namespace

bool Repainter::plan(std::span<const SortEntry> overflow, SortedItems& sorted) {
  sorted.repaints.clear();
  if (overflow.empty()) return false;
  bool crossesFloors = false;
  keys_.assign(sorted.items.size(), 0);
  for (const SortEntry& entry : sorted.order) keys_[indexOf(entry)] = entry.key;
  translucentLevels_.reset(sorted.cells);
  const auto reach = static_cast<std::int64_t>(sorted.biasReach * kLevelsPerUnit) + 1;
  std::int64_t lastLevel = 0;
  std::uint64_t lastKey = 0;  // The faces of a plane keep their order in the translucent pass too.

  for (const SortEntry& face : overflow) {
    Item& item = sorted.items[itemOfFace(face)];
    const unsigned number = numberOfFace(face);
    const std::uint8_t parts = item.draw.partsIn(number);
    const std::int64_t level = levelOf(face.key);
    // The level falls where the planes across the next axis begin.
    if (std::abs(level - std::exchange(lastLevel, level)) > reach) lastKey = 0;
    const bool coversTranslucent = level - translucentLevels_.highest(spanOf(face)) <= reach;
    item.traits |= Item::kInexact;
    if (item.has(Item::kOpaque) && !coversTranslucent) {
      DrawItem& repaint = sorted.repaints.emplace_back(item.draw.halfStepBack(parts));
      repaint.bias.at(number) += 2;
    }
    if ((item.translucentParts & parts) == 0 && !coversTranslucent) continue;

    translucentLevels_.mark(spanOf(face), level);
    // A level face that sank lies under the rest of its plane, so it cannot wait for its item's upright
    // faces.
    const bool isLevel = axisOf(face.key) == 2;
    // Only the top of a glass box does, since what is behind the box shows through it.
    const bool isGlassTop = item.has(Item::kGlass) && level != levelOf(item.groundKey);
    const bool sank = isLevel && item.draw.bias.at(number) < 0 && !isGlassTop;
    lastKey = std::max({lastKey, isLevel ? face.key : 0, sank ? 0 : keys_[itemOfFace(face)]});
    if (item.has(Item::kStacked) && item.isTranslucent()) {
      item.draw.bias.at(number) += 2;  // A mesh cannot be drawn face by face, so it keeps its place.
    } else if (parts != 0) {
      const bool paintsOpaque = item.has(Item::kOpaque) && coversTranslucent;
      const bool isUpright = (lastKey & kUprightBit) != 0;
      if (item.has(Item::kUnderlay) &&
          (isUpright ? paintsOpaque : (keys_[itemOfFace(face)] & kUprightBit) != 0))
        crossesFloors = true;
      addToOrder(face, lastKey, paintsOpaque, sorted);
    }
  }
  radixSort(sorted.order, scratch_);
  if (crossesFloors) letLevelThingsDivide(sorted);
  return crossesFloors;
}

}  // namespace relief::render
