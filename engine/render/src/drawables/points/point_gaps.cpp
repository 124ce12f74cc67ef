#include "drawables/points/point_gaps.hpp"

namespace relief::render {
namespace {

constexpr float kOpenEnd = std::numeric_limits<float>::max();
constexpr std::size_t kMostBoxes =
    64;  // Each particle or splat is tried against each. Further ones count as planes.
constexpr double kTieUnits =
    2e-4;  // A particle or splat this near to a plane is in it, and shows over what else is.

float narrowed(double level) { return static_cast<float>(std::clamp(level, -1e37, 1e37)); }

bool liesLevel(const SeenGroup& group) { return group.cards.high == kBehindAll; }

PointBox spaceBehind(const ItemDetail& detail) {
  PointBox box{glm::vec3(-kOpenEnd), 0, glm::vec3(kOpenEnd)};
  for (int axis = 0; axis < 3; ++axis) {
    if (detail.sides[axis] < 0) box.low[axis] = static_cast<float>(detail.corner[axis] + kTieUnits);
    if (detail.sides[axis] > 0) box.high[axis] = static_cast<float>(detail.corner[axis] - kTieUnits);
  }
  return box;
}

bool reaches(const SeenGroup& group, const PointBox& box) {
  return !group.centers.within({box.low, box.high}).empty();
}

// Only a see-through thing that a particle or splat can be behind makes a cut. Any other is in its place
// before the next one.
class LayerCutter {
 public:
  LayerCutter(std::span<const SeenGroup> groups, const SortedItems& sorted, const ScreenGrid& covered,
              PointPlan& points, std::vector<std::ptrdiff_t>& places)
      : groups_(groups),
        sorted_(sorted),
        covered_(covered),
        points_(points),
        places_(places),
        cardsAreLevel_(sorted.cards.isLevel),
        partsGround_(!cardsAreLevel_ && sorted.view.frame.axis.z <= 0 &&
                     std::ranges::any_of(groups, liesLevel) && !std::ranges::all_of(groups, liesLevel)),
        band_(points.gaps.size()) {}

  void cutAll() {
    const auto layer = std::ranges::equal_range(sorted_.order, groups_.front().layer, {},
                                                [](const SortEntry& entry) { return layerOf(entry.key); });
    place_ = layer.begin() - sorted_.order.begin();
    for (const SortEntry& entry : layer) {
      const Item& item = sorted_.items[indexOf(entry)];
      if (item.isTranslucent() && (item.draw.flags & DrawItem::kDivides) == 0 &&
          covered_.highest(spanOf(entry)) != 0) {
        const ItemDetail& detail = sorted_.details[indexOf(entry)];
        const bool upright = (detail.key & kUprightBit) != 0;
        // Water with upright things under it must end their band, which only a plane does.
        if (detail.sides != SeenSides(0) && points_.boxes.size() < kMostBoxes &&
            (upright || lastCard() == -kOpenEnd)) {
          cutAtBox(detail, upright);
        } else if (upright) {
          cutAtCard(detail);
        } else if (item.has(Item::kGlass) || cardsAreLevel_) {
          cutAtLevel(detail);
        }
      }
      ++place_;
    }
    cut(kOpenEnd);
  }

 private:
  [[nodiscard]] float lastCard() const {
    return points_.gaps.size() == band_ ? -kOpenEnd : points_.gaps.back().card;
  }

  template <class PassesBehind>
  [[nodiscard]] bool anyOver(const ItemDetail& detail, PassesBehind passesBehind) const {
    return std::ranges::any_of(groups_, [&](const SeenGroup& group) {
      return group.needs != 0 && group.rect.overlaps(detail.rect) && passesBehind(group);
    });
  }

  void add(float card) {
    points_.gaps.push_back({kOpenEnd, card});
    places_.push_back(place_);
  }

  // What lies level has a gap to itself, before those of all that stand.
  void cut(float card) {
    if (partsGround_ && lastCard() == -kOpenEnd) add(kBehindAll / 2);
    add(std::max(card, lastCard()));
  }

  void cutAtBox(const ItemDetail& detail, bool upright) {
    PointBox box = spaceBehind(detail);
    if (!anyOver(detail, [&](const SeenGroup& group) { return reaches(group, box); })) return;
    if (upright) {
      cut(-kOpenEnd);
    } else {
      add(-kOpenEnd);
    }
    box.gap = static_cast<std::uint32_t>(points_.gaps.size() - 1);
    points_.boxes.push_back(box);
  }

  void cutAtCard(const ItemDetail& detail) {
    const double ofOrigin = glm::dot(glm::dvec3(sorted_.cards.normal), sorted_.view.origin);
    const auto level = static_cast<float>(towardsViewerOf(detail.key) - ofOrigin - kTieUnits);
    if (level > lastCard() &&
        anyOver(detail, [&](const SeenGroup& group) { return group.cards.low < level; }))
      cut(level);
  }

  void cutAtLevel(const ItemDetail& detail) {
    const ViewConstants& view = sorted_.view;
    const double ofOrigin = view.perspective || view.frame.axis.z <= 0 ? view.origin.z : -view.origin.z;
    const auto level = static_cast<float>(towardsViewerOf(detail.key) - ofOrigin - kTieUnits);
    if (level <= floor_ || (view.perspective && level >= 0) ||
        !anyOver(detail, [&](const SeenGroup& group) { return group.heights.low < level; }))
      return;
    cut(kOpenEnd);
    for (floor_ = level; band_ < points_.gaps.size(); ++band_) points_.gaps[band_].height = level;
  }

  std::span<const SeenGroup> groups_;
  const SortedItems& sorted_;
  const ScreenGrid& covered_;
  PointPlan& points_;
  std::vector<std::ptrdiff_t>& places_;
  bool cardsAreLevel_, partsGround_;
  std::size_t band_;  // This is its first gap.
  float floor_ = -kOpenEnd;
  std::ptrdiff_t place_ = 0;
};

}  // namespace

void PointGaps::find(SortedItems& sorted, std::uint8_t drawable, PointPlan& points) {
  places_.clear();
  covered_.reset(sorted.cells);
  for (const SeenGroup& group : points.seen) covered_.mark(sorted.cells.spanOf(group.rect), 1);
  std::ranges::sort(points.seen, {}, &SeenGroup::layer);
  for (auto first = points.seen.begin(); first != points.seen.end();) {
    const std::span<const SeenGroup> groups(
        first, std::ranges::upper_bound(first, points.seen.end(), first->layer, {}, &SeenGroup::layer));
    const std::size_t firstGap = points.gaps.size();
    const std::size_t firstBox = points.boxes.size();
    LayerCutter(groups, sorted, covered_, points, places_).cutAll();
    const std::span<const PointGap> gaps = std::span(points.gaps).subspan(firstGap);
    for (const SeenGroup& seen : groups) {
      PointGroup& group = points.groups[seen.group];
      group.layerSlot = sorted.slotOf(seen.layer);
      if (seen.needs == 0) continue;
      std::size_t lowest = gapOf(gaps, narrowed(seen.heights.low), narrowed(seen.cards.low));
      for (const PointBox& box : std::span(points.boxes).subspan(firstBox)) {
        if (reaches(seen, box)) lowest = std::min(lowest, box.gap - firstGap);
      }
      const std::size_t highest = gapOf(gaps, narrowed(seen.heights.high), narrowed(seen.cards.high));
      group.firstGap = static_cast<std::uint32_t>(firstGap + lowest);
      group.gapCount = static_cast<std::uint32_t>(highest - lowest + 1);
      for (PointGap& gap : std::span(points.gaps).subspan(group.firstGap, group.gapCount))
        gap.needs |= seen.needs;
    }
    first += std::ssize(groups);
  }
  addItems(sorted, drawable, points);
}

void PointGaps::addItems(SortedItems& sorted, std::uint8_t drawable, const PointPlan& points) {
  order_.clear();
  auto next = sorted.order.begin();
  for (std::uint32_t gap = 0; gap < places_.size(); ++gap) {
    if (points.gaps[gap].needs == 0) continue;
    const auto end = sorted.order.begin() + places_[gap];
    order_.insert(order_.end(), std::exchange(next, end), end);
    // It is of no size, and has a neighbour's key, so that the stages to come pass it by.
    order_.push_back({order_.empty() ? 0 : order_.back().key, sorted.items.size()});
    sorted.items.push_back(
        {.draw = {.index = gap, .drawable = drawable}, .translucentParts = 1, .traits = Item::kInexact});
    sorted.details.emplace_back();
  }
  order_.insert(order_.end(), next, sorted.order.end());
  sorted.order = order_;
}

}  // namespace relief::render
