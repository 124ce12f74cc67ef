#include "plan/sure_order.hpp"

#include "plan/motes/mote_gaps.hpp"

namespace relief::render {
namespace {

// Marks, in the grid too, the soft things that may be in the wrong place in the translucent list. Returns
// whether any item has both kinds of texel.
bool markUnsure(Gathered& gathered) {
  gathered.grid.clear();
  bool anyMixed = false;
  const auto reach = static_cast<std::int64_t>(gathered.rankReach * kLevelsPerUnit) + 1;
  const bool anyTiles = std::ranges::any_of(gathered.tileLayerRanks, [](float ranks) { return ranks > 0; });
  // Ranks keep sprites in the order of their keys, but can carry a thing past a tile that it nearly touches.
  std::int64_t tileLevel = std::numeric_limits<std::int64_t>::max();
  forEachFromNearest(gathered, [&](const SortEntry& entry) {
    Item& item = gathered.items[indexOf(entry)];
    const auto level = static_cast<std::int64_t>(entry.key >> kTieBits);
    const bool nearTile =
        (level < tileLevel && tileLevel - level <= reach) || (anyTiles && hasNegativeDrawOrder(entry.key));
    const bool masked = gathered.footprints[indexOf(entry)].mask != 0;
    if (nearTile || (!masked && (entry.key & kUprightBit) != 0)) item.flags |= Item::kUnsure;
    if (item.has(Item::kUnsure | Item::kSoft)) gathered.grid.mark(spanOf(entry), 1);
    if (kindOf(item.ref) == ItemKind::Tile && !nearTile) tileLevel = level;
    anyMixed = anyMixed || item.has(Item::kSolid | Item::kSoft);
  });
  return anyMixed;
}

}  // namespace

void markSureItems(Gathered& gathered, const MotePlan& motes) {
  if (!markUnsure(gathered)) return;
  markMotes(motes, gathered.grid);  // they need the depth of all that is solid
  // Soft art on a level above a card's feet can be in front of it, though it comes earlier.
  std::uint64_t highestSoftLevel = 0;
  for (const SortEntry& entry : gathered.order) {
    Item& item = gathered.items[indexOf(entry)];
    if (!item.has(Item::kSoft)) continue;
    const bool upright = (entry.key & kUprightBit) != 0;
    if (upright && item.has(Item::kSolid) && item.groundKey >= highestSoftLevel &&
        gathered.grid.highest(spanOf(entry)) == 0) {
      item.flags |= Item::kPainted;
    }
    if (!upright || item.parts != partBit(Part::Whole))
      highestSoftLevel = std::max(highestSoftLevel, item.groundKey);
  }
}

}  // namespace relief::render
