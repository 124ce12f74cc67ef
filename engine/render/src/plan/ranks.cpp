#include "plan/ranks.hpp"

#include <bit>
#include <cmath>

#include "plan/skyline.hpp"

namespace relief::render {
namespace {

// Room for ranks at both ends of the depth range, in units.
constexpr float kRankRoom = 4;
// How many overlapping bodies, and sprites of negative drawOrder, are sure to stay under the tiles in their
// plane.
constexpr int kMostRanksUnderTiles = 64;
constexpr float kMostTileRanks = 16384;

void findLayers(Gathered& gathered, const MotePlan& motes) {
  gathered.layers.clear();
  const auto layerOfEntry = [](const SortEntry& entry) { return layerOf(entry.key); };
  for (auto entry = gathered.order.begin(); entry != gathered.order.end();) {
    gathered.layers.push_back(layerOfEntry(*entry));
    entry = std::ranges::upper_bound(entry, gathered.order.end(), gathered.layers.back(), {}, layerOfEntry);
  }
  const auto add = [&](int layer) {
    const auto place = std::ranges::lower_bound(gathered.layers, layer);
    if (place == gathered.layers.end() || *place != layer) gathered.layers.insert(place, layer);
  };
  for (const SeenBody& seen : gathered.bodies) add(seen.body->finish.layer);
  for (const SeenGroup& seen : motes.seen) add(seen.layer);
}

void fitDepthRange(const Gathered& gathered, FramePlan& plan) {
  const Lens& lens = gathered.lens;
  float farthest = gathered.farthest;
  for (const SeenBody& seen : gathered.bodies) farthest = std::max(farthest, seen.farthest);
  const float nearest = std::max(gathered.nearest, lens.nearClip.value_or(gathered.nearest));
  farthest = std::max(nearest, std::min(farthest, lens.farClip.value_or(farthest)));
  plan.seenDepths = {nearest, farthest};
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

// At least the distance that one rank moves any plane along its normal, anywhere up to that depth.
double rankUnits(const FramePlan& plan, double depth) {
  const Lens& lens = plan.lens;
  const double pixel = (lens.perspective ? depth : 1) / lens.pixelsPerUnit;
  const double wholeRange =
      lens.perspective ? depth * depth / plan.nearDepth : plan.farDepth - plan.nearDepth;
  return std::clamp(
      (kRankPixels * pixel) + kRankUnits + plan.rankSlack + (kRankDepth * wholeRange * plan.layerSlots), 0.0,
      1.0);
}

// The power of two at or above that many levels of the key.
int shiftOf(double units) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(units * kLevelsPerUnit) + 1));
}

// Ranks the faces of the sprites under one tile layer among themselves, and then moves them all below the
// ranks that are `taken`. Returns how many more they take.
float stackSprites(std::span<SortEntry> faces, float taken, int shift, Gathered& gathered, FramePlan& plan) {
  const auto rankOf = [&](const SortEntry& face) -> std::int16_t& {
    return plan.ranks[indexOf(face) >> 2U].faces.at(indexOf(face) & 3U);
  };
  // The second key is the sprite's index, so this is a stable sort that allocates nothing.
  std::ranges::sort(faces, {}, [](const SortEntry& face) { return std::pair(face.key, indexOf(face)); });
  Skyline skyline(gathered.grid, shift, 0);
  for (const SortEntry& face : faces) rankOf(face) = skyline.place(face);
  const float lowest = std::ceil(taken) + static_cast<float>(skyline.highest() + 1);
  for (const SortEntry& face : faces)
    rankOf(face) =
        static_cast<std::int16_t>(rankOf(face) - static_cast<int>(std::min(lowest, kMostTileRanks)));
  return lowest - taken;
}

// Tile layers, and the sprites that were put under them, take the ranks below 0, the last added uppermost.
// Returns how many they take.
float stackTileLayers(const SceneData& scene, int shift, Gathered& gathered, FramePlan& plan) {
  gathered.ranksUnder.assign(gathered.layers.size(), 0);
  std::span<SortEntry> faces = gathered.facesAmongTiles;
  for (std::size_t i = plan.tileLayers.size(); i-- > 0;) {
    const std::span<SortEntry> under = faces.subspan(gathered.firstFaceUnder[i]);
    faces = faces.first(gathered.firstFaceUnder[i]);
    if (gathered.tileLayerRanks[i] == 0 && under.empty()) continue;
    const std::size_t slot = slotOf(gathered, scene.tiles.layers()[i].settings.layer);
    float& taken = gathered.ranksUnder[slot];
    taken += gathered.tileLayerRanks[i];
    plan.tileLayers[i].firstRank -= taken;
    plan.tileLayers[i].layerSlot = static_cast<std::uint32_t>(slot);
    if (!under.empty()) taken += stackSprites(under, taken, shift, gathered, plan);
  }
  return std::ranges::max(gathered.ranksUnder);
}

SeenBody& bodyOf(const SortEntry& face, Gathered& gathered) { return gathered.bodies[indexOf(face) >> 2U]; }

// At most how many ranks the things under the tiles of one plane take.
int ranksUnderTiles(const Gathered& gathered) {
  int negative = gathered.negativeDrawOrders;
  int ties = 0;
  for (const SeenBody& seen : gathered.bodies) {
    negative += seen.body->finish.drawOrder < 0 ? 1 : 0;
    ties = std::max(ties, 1 + seen.body->tieRank + seen.orderRank);
  }
  return std::min(negative + ties, kMostRanksUnderTiles);
}

// Places bodies' faces that have one key and one tie rank. No pixel depends on their order, so they do not
// raise each other, and a floor of many brushes takes one rank.
void rankTogether(std::span<const SortEntry> faces, Skyline& skyline, Gathered& gathered,
                  const FramePlan& plan) {
  const std::int64_t level = levelOf(faces.front().key);
  const auto tile = std::ranges::lower_bound(gathered.tileLevels, level);
  for (const SortEntry& face : faces) {
    SeenBody& seen = bodyOf(face, gathered);
    const int shift = shiftOf(rankUnits(plan, seen.farthest));
    // Only a face in a tile's plane, or just behind it, sinks to stay under the tiles.
    const bool underTile = tile != gathered.tileLevels.end() &&
                           *tile - level <= -skyline.underTiles() << shift &&
                           (*tile > level || seen.body->finish.drawOrder <= 0);
    seen.ranks.at(indexOf(face) & 3U) =
        skyline.rankFor(face, shift, (underTile ? skyline.underTiles() : 0) + seen.orderRank);
  }
  for (const SortEntry& face : faces) skyline.add(face, bodyOf(face, gathered).ranks.at(indexOf(face) & 3U));
}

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
    while (layerOf(entry.key) != layer) layer = gathered.layers[++slot];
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
  findLayers(gathered, plan.motes);
  fitDepthRange(gathered, plan);
  const double units = rankUnits(plan, 2 * std::max(gathered.farthest, 0.0f));
  const int shift = shiftOf(units);
  const float tileRanks = std::min(stackTileLayers(scene, shift, gathered, plan), kMostTileRanks);
  const std::int64_t underTiles =
      tileRanks > 0 ? -static_cast<std::int64_t>(std::ceil(tileRanks)) - ranksUnderTiles(gathered) : 0;

  const std::int64_t highest = rankInOrder(gathered, Skyline(gathered.grid, shift, underTiles), plan.ranks);

  radixSort(gathered.faces, gathered.scratch);
  Skyline others(gathered.grid, shift, underTiles);
  std::ranges::sort(gathered.tileLevels);
  for (auto face = gathered.faces.begin(); face != gathered.faces.end();) {
    if (!isBodyKey(face->key)) {
      plan.ranks[indexOf(*face) >> 2U].faces[indexOf(*face) & 3U] = others.place(*face);
      ++face;
      continue;
    }
    const auto end = std::find_if(face, gathered.faces.end(), [&](const SortEntry& other) {
      return other.key != face->key ||
             bodyOf(other, gathered).body->tieRank != bodyOf(*face, gathered).body->tieRank;
    });
    rankTogether({face, end}, others, gathered, plan);
    face = end;
  }
  plan.highestRank = std::max(highest, others.highest());
  gathered.rankReach = units * static_cast<double>(plan.highestRank - underTiles + 1);
}

}  // namespace relief::render
