#include "plan/ranks.hpp"

#include <bit>
#include <cmath>

namespace relief::render {
namespace {

// Room for ranks at both ends of the depth range, in units.
constexpr float kRankRoom = 4;
// How many overlapping sprites of negative drawOrder are sure to stay under the tiles in their plane.
constexpr int kMostRanksUnderTiles = 64;

void findLayers(Gathered& gathered) {
  gathered.layers.clear();
  const auto layerOfEntry = [](const SortEntry& entry) { return layerOf(entry.key); };
  for (auto entry = gathered.order.begin(); entry != gathered.order.end();) {
    gathered.layers.push_back(layerOfEntry(*entry));
    entry = std::ranges::upper_bound(entry, gathered.order.end(), gathered.layers.back(), {}, layerOfEntry);
  }
}

std::size_t slotOf(const Gathered& gathered, int layer) {
  return std::ranges::lower_bound(gathered.layers, layer) - gathered.layers.begin();
}

void fitDepthRange(const Gathered& gathered, FramePlan& plan) {
  const Lens& lens = gathered.lens;
  const float nearest = std::max(gathered.nearest, lens.nearClip.value_or(gathered.nearest));
  const float farthest =
      std::max(nearest, std::min(gathered.farthest, lens.farClip.value_or(gathered.farthest)));
  const float room = kRankRoom + (0.125f * (farthest - nearest));
  plan.farDepth = farthest + room;
  plan.nearDepth = nearest - room;
  if (lens.perspective) {
    // Precision is lost as far / near grows, so unless told otherwise the near plane keeps its distance.
    plan.farDepth = 2 * std::max(plan.farDepth, kRankRoom);
    plan.nearDepth = std::max(nearest / 2, lens.nearClip ? 0.0f : std::min(plan.farDepth / 8192, 0.05f));
  }
  plan.layerSlots = static_cast<int>(gathered.layers.size());
}

// At least the distance that one rank moves any plane along its normal.
double rankUnits(const FramePlan& plan) {
  const Lens& lens = plan.lens;
  const double far = plan.farDepth;
  const double pixel = (lens.perspective ? far : 1) / lens.pixelsPerUnit;
  const double wholeRange = lens.perspective ? far * far / plan.nearDepth : far - plan.nearDepth;
  return std::min((kRankPixels * pixel) + kRankUnits + (kRankDepth * wholeRange * plan.layerSlots), 1.0);
}

// Tile layers take the ranks below 0, the last added uppermost. Returns how many they take.
float stackTileLayers(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  gathered.ranksUnder.assign(gathered.layers.size(), 0);
  for (std::size_t i = plan.tileLayers.size(); i-- > 0;) {
    if (gathered.tileLayerRanks[i] == 0) continue;
    const std::size_t slot = slotOf(gathered, scene.tiles.layers()[i].settings.layer);
    gathered.ranksUnder[slot] += gathered.tileLayerRanks[i];
    plan.tileLayers[i].firstRank -= gathered.ranksUnder[slot];
    plan.tileLayers[i].layerSlot = static_cast<std::uint32_t>(slot);
  }
  return std::ranges::max(gathered.ranksUnder);
}

// Takes faces from far to near. Each cell of the grid remembers how near its last face came out, and the next
// face there gets the lowest rank that clears it by one. So ranks stay dense, and faces that nearly coincide
// are parted as surely as those that do.
class Skyline {
 public:
  // A rank is at most 2 to the power `rankShift` levels of the key.
  Skyline(ScreenGrid& grid, int rankShift, std::int64_t rankUnderTiles)
      : grid_(grid), shift_(rankShift), underTiles_(rankUnderTiles) {
    grid_.clear();
  }

  [[gnu::always_inline]] std::int16_t place(const SortEntry& face) {
    const auto level = static_cast<std::int64_t>(face.key >> kTieBits);
    const std::int64_t lowest = hasNegativeDrawOrder(face.key) ? underTiles_ : 0;
    std::int64_t rank = 0;
    grid_.raise(spanOf(face), [&](std::int64_t top) {
      rank = std::min<std::int64_t>(std::max(1 - ((level - top) >> shift_), lowest),
                                    std::numeric_limits<std::int16_t>::max());
      return level + (rank << shift_);
    });
    highest_ = std::max(highest_, rank);
    return static_cast<std::int16_t>(rank);
  }

  [[nodiscard]] std::int64_t highest() const { return highest_; }

 private:
  ScreenGrid& grid_;
  int shift_;
  std::int64_t underTiles_;
  std::int64_t highest_ = 0;
};

// Gives each sprite its layer's slot, and ranks the cards that need no sorting of their own. Returns the
// highest rank.
std::int64_t rankInOrder(Gathered& gathered, Skyline skyline, std::span<SpriteRanks> ranks) {
  const std::span<const SortEntry> order = gathered.order;
  const std::span<const Item> items = gathered.items;
  std::uint16_t slot = 0;
  int layer = gathered.layers.front();
  for (std::size_t i = 0; i < order.size(); ++i) {
    __builtin_prefetch(&items[indexOf(ahead(order, i, 2))]);
    if (const QuadRef ref = items[indexOf(ahead(order, i))].ref; kindOf(ref) == ItemKind::Sprite) {
      __builtin_prefetch(&ranks[ref & kRefIndexMask], 1);
    }
    const SortEntry entry = order[i];
    const Item item = items[indexOf(entry)];
    if (layerOf(entry.key) != layer) layer = gathered.layers[++slot];
    if (kindOf(item.ref) != ItemKind::Sprite) continue;
    const std::uint32_t sprite = item.ref & kRefIndexMask;
    ranks[sprite].layerSlot = slot;
    if (item.has(Item::kRankInOrder)) ranks[sprite].faces[0] = skyline.place(entry);
    // Listed here, so that skirts overlap in the order of their cards.
    if (item.has(Item::kRankSkirt)) gathered.addFace(item.groundKey | kSkirtTie, spanOf(entry), sprite, 2);
  }
  return skyline.highest();
}

}  // namespace

void assignRanks(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  findLayers(gathered);
  fitDepthRange(gathered, plan);
  const float tileRanks = std::min(stackTileLayers(scene, gathered, plan), 16384.0f);
  const std::int64_t underTiles = tileRanks > 0
                                      ? -static_cast<std::int64_t>(std::ceil(tileRanks)) -
                                            std::min(gathered.negativeDrawOrders, kMostRanksUnderTiles)
                                      : 0;
  const double units = rankUnits(plan);
  const auto shift = static_cast<int>(std::bit_width(static_cast<unsigned>(units * kLevelsPerUnit) + 1));

  const std::int64_t highest = rankInOrder(gathered, Skyline(gathered.grid, shift, underTiles), plan.ranks);

  // Faces across different axes share the skyline. If their levels happen to meet, that only costs a rank.
  radixSort(gathered.faces, gathered.scratch);
  Skyline others(gathered.grid, shift, underTiles);
  for (const SortEntry& face : gathered.faces) {
    plan.ranks[indexOf(face) >> 2U].faces[indexOf(face) & 3U] = others.place(face);
  }
  gathered.rankReach = units * static_cast<double>(std::max(highest, others.highest()) - underTiles + 1);
}

}  // namespace relief::render
