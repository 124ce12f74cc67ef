#include "plan/motes/mote_gaps.hpp"

namespace relief::render {
namespace {

constexpr float kOpenEnd = std::numeric_limits<float>::max();
constexpr std::size_t kMostBoxes = 64;  // each mote is tried against each. Further ones count as planes.
constexpr double kTieUnits = 2e-4;      // a mote this near to a plane is in it, and shows over what else is

bool overlaps(const SeenGroup& group, const ScreenRect& rect) {
  return group.low.x < rect.high.x && rect.low.x < group.high.x && group.low.y < rect.high.y &&
         rect.low.y < group.high.y;
}

float narrowed(double level) { return static_cast<float>(std::clamp(level, -1e37, 1e37)); }

bool liesLevel(const SeenGroup& group) { return group.cards.high == kBehindAll; }

MoteBox spaceBehind(const Gathered::Reach& reach) {
  MoteBox box{glm::vec3(-kOpenEnd), 0, glm::vec3(kOpenEnd)};
  for (int axis = 0; axis < 3; ++axis) {
    if (reach.sides[axis] < 0) box.low[axis] = static_cast<float>(reach.corner[axis] + kTieUnits);
    if (reach.sides[axis] > 0) box.high[axis] = static_cast<float>(reach.corner[axis] - kTieUnits);
  }
  return box;
}

bool reaches(const SeenGroup& group, const MoteBox& box) {
  return !group.centers.within({box.low, box.high}).empty();
}

// Only a see-through thing that a mote can be behind makes a cut. Any other is in its place before the next
// one.
class LayerCutter {
 public:
  LayerCutter(std::span<const SeenGroup> groups, const Gathered& gathered, MotePlan& motes,
              std::vector<std::ptrdiff_t>& places)
      : groups_(groups),
        gathered_(gathered),
        motes_(motes),
        places_(places),
        cardsAreLevel_(gathered.artViews.front().hasLevelCards()),
        partsGround_(!cardsAreLevel_ && gathered.lens.frame.axis.z <= 0 &&
                     std::ranges::any_of(groups, liesLevel) && !std::ranges::all_of(groups, liesLevel)),
        band_(motes.gaps.size()) {}

  void cutAll() {
    const auto layer = std::ranges::equal_range(gathered_.order, groups_.front().layer, {},
                                                [](const SortEntry& entry) { return layerOf(entry.key); });
    place_ = layer.begin() - gathered_.order.begin();
    for (const SortEntry& entry : layer) {
      const Item& item = gathered_.items[indexOf(entry)];
      if (item.has(Item::kSoft) && gathered_.grid.highest(spanOf(entry)) != 0) {
        const Gathered::Reach& reach = gathered_.reaches[indexOf(entry)];
        const bool upright = (reach.key & kUprightBit) != 0;
        // Water with upright things under it must end their band, which only a plane does.
        if (reach.sides != SeenSides(0) && motes_.boxes.size() < kMostBoxes &&
            (upright || lastCard() == -kOpenEnd)) {
          cutAtBox(reach, upright);
        } else if (upright) {
          cutAtCard(reach);
        } else if (item.has(Item::kGlass) || cardsAreLevel_) {
          cutAtLevel(reach);
        }
      }
      ++place_;
    }
    cut(kOpenEnd);
  }

 private:
  [[nodiscard]] float lastCard() const {
    return motes_.gaps.size() == band_ ? -kOpenEnd : motes_.gaps.back().card;
  }

  template <class PassesBehind>
  [[nodiscard]] bool anyOver(const Gathered::Reach& reach, PassesBehind passesBehind) const {
    return std::ranges::any_of(groups_, [&](const SeenGroup& group) {
      return group.needs != 0 && overlaps(group, reach.rect) && passesBehind(group);
    });
  }

  void add(float card) {
    motes_.gaps.push_back({kOpenEnd, card});
    places_.push_back(place_);
  }

  // What lies level has a gap to itself, before those of all that stand.
  void cut(float card) {
    if (partsGround_ && lastCard() == -kOpenEnd) add(kBehindAll / 2);
    add(std::max(card, lastCard()));
  }

  void cutAtBox(const Gathered::Reach& reach, bool upright) {
    MoteBox box = spaceBehind(reach);
    if (!anyOver(reach, [&](const SeenGroup& group) { return reaches(group, box); })) return;
    if (upright) {
      cut(-kOpenEnd);
    } else {
      add(-kOpenEnd);
    }
    box.gap = static_cast<std::uint32_t>(motes_.gaps.size() - 1);
    motes_.boxes.push_back(box);
  }

  void cutAtCard(const Gathered::Reach& reach) {
    const double ofLens = glm::dot(glm::dvec3(gathered_.cardNormal), gathered_.lens.origin);
    const auto level = static_cast<float>(towardsViewerOf(reach.key) - ofLens - kTieUnits);
    if (level > lastCard() && anyOver(reach, [&](const SeenGroup& group) { return group.cards.low < level; }))
      cut(level);
  }

  void cutAtLevel(const Gathered::Reach& reach) {
    const Lens& lens = gathered_.lens;
    const double ofLens = lens.perspective || lens.frame.axis.z <= 0 ? lens.origin.z : -lens.origin.z;
    const auto level = static_cast<float>(towardsViewerOf(reach.key) - ofLens - kTieUnits);
    if (level <= floor_ || (lens.perspective && level >= 0) ||
        !anyOver(reach, [&](const SeenGroup& group) { return group.heights.low < level; }))
      return;
    cut(kOpenEnd);
    for (floor_ = level; band_ < motes_.gaps.size(); ++band_) motes_.gaps[band_].height = level;
  }

  std::span<const SeenGroup> groups_;
  const Gathered& gathered_;
  MotePlan& motes_;
  std::vector<std::ptrdiff_t>& places_;
  bool cardsAreLevel_, partsGround_;
  std::size_t band_;  // its first gap
  float floor_ = -kOpenEnd;
  std::ptrdiff_t place_ = 0;
};

}  // namespace

void markMotes(const MotePlan& motes, ScreenGrid& grid) {
  for (const SeenGroup& group : motes.seen) grid.mark(grid.spanOf({group.low, group.high}), 1);
}

void MoteGaps::find(Gathered& gathered, MotePlan& motes) {
  places_.clear();
  gathered.grid.clear();
  markMotes(motes, gathered.grid);
  std::ranges::sort(motes.seen, {}, &SeenGroup::layer);
  for (auto first = motes.seen.begin(); first != motes.seen.end();) {
    const std::span<const SeenGroup> groups(
        first, std::ranges::upper_bound(first, motes.seen.end(), first->layer, {}, &SeenGroup::layer));
    const std::size_t firstGap = motes.gaps.size();
    const std::size_t firstBox = motes.boxes.size();
    LayerCutter(groups, gathered, motes, places_).cutAll();
    const std::span<const MoteGap> gaps = std::span(motes.gaps).subspan(firstGap);
    for (const SeenGroup& seen : groups) {
      MoteGroup& group = motes.groups[seen.group];
      group.layerSlot = static_cast<std::uint16_t>(slotOf(gathered, seen.layer));
      if (seen.needs == 0) continue;
      std::size_t lowest = gapOf(gaps, narrowed(seen.heights.low), narrowed(seen.cards.low));
      for (const MoteBox& box : std::span(motes.boxes).subspan(firstBox)) {
        if (reaches(seen, box)) lowest = std::min(lowest, box.gap - firstGap);
      }
      const std::size_t highest = gapOf(gaps, narrowed(seen.heights.high), narrowed(seen.cards.high));
      group.firstGap = static_cast<std::uint32_t>(firstGap + lowest);
      group.gapCount = static_cast<std::uint32_t>(highest - lowest + 1);
      for (MoteGap& gap : std::span(motes.gaps).subspan(group.firstGap, group.gapCount))
        gap.needs |= seen.needs;
    }
    first += std::ssize(groups);
  }
  addMarks(gathered, motes);
}

void MoteGaps::addMarks(Gathered& gathered, const MotePlan& motes) const {
  std::vector<SortEntry>& marked = gathered.scratch;
  marked.clear();
  auto next = gathered.order.begin();
  for (std::size_t gap = 0; gap < places_.size(); ++gap) {
    if (motes.gaps[gap].needs == 0) continue;
    const auto end = gathered.order.begin() + places_[gap];
    marked.insert(marked.end(), std::exchange(next, end), end);
    // It is of no size, and has a neighbour's key, so that the steps to come pass it by.
    marked.push_back({marked.empty() ? 0 : marked.back().key, gathered.items.size()});
    gathered.items.push_back({0, refOf(ItemKind::Motes, static_cast<std::uint32_t>(gap)),
                              partBit(Part::Whole), Item::kSoft | Item::kUnsure, 0});
    if (gathered.cropping) gathered.footprints.emplace_back();
  }
  marked.insert(marked.end(), next, gathered.order.end());
  gathered.order.swap(marked);
}

}  // namespace relief::render
