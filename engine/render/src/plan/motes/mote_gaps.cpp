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

}  // namespace

void markMotes(const MotePlan& motes, ScreenGrid& grid) {
  for (const SeenGroup& group : motes.seen) grid.mark(grid.spanOf({group.low, group.high}), 1);
}

// Only a see-through thing that a mote can be behind makes a cut. Any other is in its place before the next
// one.
void MoteGaps::cutLayer(std::span<const SeenGroup> groups, const Gathered& gathered, MotePlan& motes) {
  std::vector<MoteGap>& gaps = motes.gaps;
  const Lens& lens = gathered.lens;
  const bool cardsAreLevel = gathered.artViews.front().hasLevelCards();
  const double lensHeight = lens.perspective || lens.frame.axis.z <= 0 ? lens.origin.z : -lens.origin.z;
  const double lensCard = glm::dot(glm::dvec3(gathered.cardNormal), lens.origin);
  const auto layer = std::ranges::equal_range(gathered.order, groups.front().layer, {},
                                              [](const SortEntry& entry) { return layerOf(entry.key); });
  const bool partsGround = !cardsAreLevel && lens.frame.axis.z <= 0 &&
                           std::ranges::any_of(groups, liesLevel) && !std::ranges::all_of(groups, liesLevel);

  std::size_t band = gaps.size();
  float floor = -kOpenEnd;
  const auto lastCard = [&] { return gaps.size() == band ? -kOpenEnd : gaps.back().card; };
  const auto add = [&](const auto& entry, float card) {
    gaps.push_back({kOpenEnd, card});
    places_.push_back(entry - gathered.order.begin());
  };
  // What lies level has a gap to itself, before those of all that stand.
  const auto cut = [&](const auto& entry, float card) {
    if (partsGround && lastCard() == -kOpenEnd) add(entry, kBehindAll / 2);
    add(entry, std::max(card, lastCard()));
  };
  for (auto entry = layer.begin(); entry != layer.end(); ++entry) {
    const Item& item = gathered.items[indexOf(*entry)];
    if (!item.has(Item::kSoft) || gathered.grid.highest(spanOf(*entry)) == 0) continue;
    const Gathered::Reach& reach = gathered.reaches[indexOf(*entry)];
    const bool upright = (reach.key & kUprightBit) != 0;
    const auto anyOverIt = [&](const auto& passesBehind) {
      return std::ranges::any_of(groups, [&](const SeenGroup& group) {
        return group.needs != 0 && overlaps(group, reach.rect) && passesBehind(group);
      });
    };

    // Water with upright things under it must end their band, which only a plane does.
    if (reach.sides != SeenSides(0) && motes.boxes.size() < kMostBoxes &&
        (upright || lastCard() == -kOpenEnd)) {
      MoteBox box = spaceBehind(reach);
      if (!anyOverIt([&](const SeenGroup& group) { return reaches(group, box); })) continue;
      if (upright) {
        cut(entry, -kOpenEnd);
      } else {
        add(entry, -kOpenEnd);
      }
      box.gap = static_cast<std::uint32_t>(gaps.size() - 1);
      motes.boxes.push_back(box);
      continue;
    }

    const auto level =
        static_cast<float>(towardsViewerOf(reach.key) - (upright ? lensCard : lensHeight) - kTieUnits);
    const bool counts = upright ? level > lastCard()
                                : level > floor && (item.has(Item::kGlass) || cardsAreLevel) &&
                                      (!lens.perspective || level < 0);
    if (!counts || !anyOverIt([&](const SeenGroup& group) {
          return (upright ? group.cards : group.heights).low < level;
        }))
      continue;
    cut(entry, upright ? level : kOpenEnd);
    if (upright) continue;
    for (floor = level; band < gaps.size(); ++band) gaps[band].height = level;
  }
  cut(layer.end(), kOpenEnd);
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
    cutLayer(groups, gathered, motes);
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
