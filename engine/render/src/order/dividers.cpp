#include "order/dividers.hpp"

#include <ranges>
#include <relief/render/light.hpp>

namespace relief::render {
namespace {

constexpr std::int64_t kHighestLevel = std::int64_t{1} << 60U;

bool standsUp(const SortEntry& entry) { return (entry.key & kUprightBit) != 0; }
bool mayDivide(const Item& item) {
  return item.isTranslucent() && (item.draw.flags & DrawItem::kMayDivide) != 0;
}
std::int64_t levelsIn(const Item& item) {
  return item.height * static_cast<std::int64_t>(kLevelsPerUnit / Item::kHeightSteps);
}

void makeDivider(Item& item) {
  if (!item.isTranslucent()) return;
  item.draw.flags |= DrawItem::kDivides;
  item.traits |= Item::kInexact;
}

}  // namespace

// This is a quick test, which spares a plain map with soft edges the survey.
bool Dividers::mayBeCrossed(std::span<const SortEntry> layer, const VisibleSet& visible,
                            const SortedItems& sorted) {
  std::int64_t highest = -1;
  std::int64_t lowestFoot = kHighestLevel;
  for (const SortEntry& entry : layer) {
    const Item& item = sorted.items[indexOf(entry)];
    if (!item.isTranslucent()) continue;
    if (item.has(Item::kStacked) || (standsUp(entry) && mayDivide(item))) return true;
    if (standsUp(entry)) lowestFoot = std::min(lowestFoot, levelOf(item.groundKey));
    if (mayDivide(item)) highest = std::max(highest, levelOf(entry.key));
  }
  return highest >= 0 && (lowestFoot < highest || !visible.points.empty());
}

void Dividers::survey(std::span<const SortEntry> layer, const VisibleSet& visible,
                      const SortedItems& sorted) {
  for (ScreenGrid* grid : {&counts_, &depths_, &levels_, &points_, &divided_}) grid->reset(sorted.cells);
  const auto countIn = [this](CellSpan span) {
    counts_.change(span, [](std::int64_t count) { return count + 1; });
  };
  for (const SortEntry& entry : layer) {
    const Item& item = sorted.items[indexOf(entry)];
    if (!item.isTranslucent()) continue;
    countIn(spanOf(entry));
    // A mesh that is ordered as a floor has the key of its top.
    const bool isThick = !standsUp(entry) && item.has(Item::kStacked) && !mayDivide(item);
    if (!standsUp(entry) && !isThick) continue;
    const std::int64_t depth = kHighestLevel - levelOf(item.groundKey) + (isThick ? levelsIn(item) : 0);
    depths_.change(spanOf(entry), [depth](std::int64_t other) { return std::max(depth, other); });
  }
  for (const auto& [itsLayer, rect] : visible.points) {
    if (itsLayer != layerOf(layer.front().key)) continue;
    countIn(sorted.cells.spanOf(rect));
    points_.mark(sorted.cells.spanOf(rect), 1);
  }
}

bool Dividers::hasOpaqueFace(std::int64_t level, const VisibleSet& visible, const SortedItems& sorted) {
  if (!std::exchange(knowsOpaqueLevels_, true)) {
    opaqueLevels_.clear();
    for (const std::vector<SortEntry>* faces : {&visible.faces, &visible.underlayFaces}) {
      for (const SortEntry& face : *faces) {
        if (sorted.items[itemOfFace(face)].has(Item::kOpaque) &&
            (opaqueLevels_.empty() || opaqueLevels_.back() != levelOf(face.key)))
          opaqueLevels_.push_back(levelOf(face.key));
      }
    }
    std::ranges::sort(opaqueLevels_);
  }
  return std::ranges::binary_search(opaqueLevels_, level);
}

// The item lies level. What reaches less than half a pixel under it counts as standing on it.
bool Dividers::isCrossed(const SortEntry& entry, const VisibleSet& visible, const SortedItems& sorted) {
  const Item& item = sorted.items[indexOf(entry)];
  const CellSpan span = spanOf(entry);
  const std::int64_t level = levelOf(entry.key);
  const double slack = sorted.view.perspective ? 0.01 : std::min(0.5 / sorted.view.pixelsPerUnit, 0.05);
  if (kHighestLevel - depths_.highest(span) < level - static_cast<std::int64_t>(slack * kLevelsPerUnit))
    return true;
  // The sides of a slab can be behind a level thing that is lower than its top.
  const std::int64_t below = levels_.highest(span);
  if (item.has(Item::kStacked) && below < level && below > level - levelsIn(item)) return true;
  // The bounds of particles reach through any floor, so art that lies on one is taken to have none beneath.
  return points_.highest(span) != 0 && (item.has(Item::kStacked) || !hasOpaqueFace(level, visible, sorted));
}

// A divider is drawn before all else in its plane, so whatever it covers there must be one too.
void Dividers::chooseAmong(std::span<const SortEntry> layer, const VisibleSet& visible, SortedItems& sorted) {
  const auto itemOf = [&](const SortEntry& entry) -> Item& { return sorted.items[indexOf(entry)]; };
  if (!mayBeCrossed(layer, visible, sorted)) return;
  survey(layer, visible, sorted);
  for (auto first = layer.begin(); first != layer.end();) {
    if (standsUp(*first)) {
      if (mayDivide(itemOf(*first)) && counts_.highest(spanOf(*first)) > 1) makeDivider(itemOf(*first));
      ++first;
      continue;
    }
    const std::span<const SortEntry> plane(first,
                                           std::find_if(first, layer.end(), [&](const SortEntry& other) {
                                             return levelOf(other.key) != levelOf(first->key);
                                           }));
    for (const SortEntry& entry : std::views::reverse(plane)) {
      Item& item = itemOf(entry);
      if (!item.isTranslucent() || (divided_.highest(spanOf(entry)) != levelOf(entry.key) &&
                                    !(mayDivide(item) && isCrossed(entry, visible, sorted))))
        continue;
      makeDivider(item);
      divided_.mark(spanOf(entry), levelOf(entry.key));
    }
    for (const SortEntry& entry : plane) {
      if (itemOf(entry).isTranslucent()) levels_.mark(spanOf(entry), levelOf(entry.key));
    }
    first += std::ssize(plane);
  }
}

// A cell has a count under the number of the last layer that touched it. Level things with one depth are one
// layer.
void Dividers::findLayers(SortedItems& sorted) {
  constexpr std::int64_t kCounts = 16;
  counts_.reset(sorted.cells);
  std::int64_t number = 0;
  std::tuple<std::int64_t, int, std::uint32_t> last;
  for (const SortEntry& entry : sorted.order) {
    const Item& item = sorted.items[indexOf(entry)];
    const std::uint8_t flags = item.draw.flags;
    if ((flags & DrawItem::kDivides) == 0) continue;
    const int few = (flags & DrawItem::kTwoLayers) != 0 ? 2 : 1;
    const int layers = (flags & DrawItem::kManyLayers) != 0 ? kMaxExactLayers : few;
    const std::tuple depth(levelOf(entry.key), int{item.draw.bias[2]},
                           item.has(Item::kUnderlay) ? item.group : ~0U);
    if (std::exchange(last, depth) != depth || standsUp(entry) || item.has(Item::kStacked) ||
        (flags & DrawItem::kSlopes) != 0)
      ++number;
    std::int64_t most = 0;
    counts_.change(spanOf(entry), [&](std::int64_t mark) {
      const std::int64_t count =
          std::min<std::int64_t>((mark % kCounts) + (mark / kCounts != number ? layers : 0), kMaxExactLayers);
      most = std::max(most, count);
      return (number * kCounts) + count;
    });
    const ScreenRect rect = sorted.cells.rectOf(spanOf(entry));
    if (most > std::ssize(sorted.dividerLayers)) sorted.dividerLayers.resize(most, rect);
    for (ScreenRect& layer : std::span(sorted.dividerLayers).first(most))
      layer = {glm::min(layer.low, rect.low), glm::max(layer.high, rect.high)};
  }
}

void Dividers::choose(const VisibleSet& visible, SortedItems& sorted, bool takesAll) {
  sorted.dividerLayers.clear();
  if (!takesAll && !visible.mayHaveDividers) return;
  knowsOpaqueLevels_ = false;
  if (takesAll) std::ranges::for_each(sorted.items, makeDivider);
  for (auto first = sorted.order.begin(); first != sorted.order.end() && !takesAll;) {
    const auto end = std::ranges::upper_bound(first, sorted.order.end(), layerOf(first->key), {},
                                              [](const SortEntry& entry) { return layerOf(entry.key); });
    chooseAmong({std::exchange(first, end), end}, visible, sorted);
  }
  findLayers(sorted);
}

}  // namespace relief::render
