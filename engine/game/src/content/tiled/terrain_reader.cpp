// Reads a tileset's terrain sets, in the three forms that Tiled has given them.
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "content/tiled/tiled_parts.hpp"

namespace relief::game {
namespace {

constexpr std::size_t kMostTerrains = 254;

// An item that is empty is -1, as it is in JSON.
std::vector<int> terrainNumbersOf(const XmlElement& element, const char* attribute, std::size_t count) {
  std::vector<int> numbers;
  const std::string_view text = element.text(attribute);
  for (std::size_t at = 0; at <= text.size() && numbers.size() <= count;) {
    const std::size_t end = std::min(text.find(',', at), text.size());
    const std::string_view item = trimmed(text.substr(at, end - at));
    const double number = item.empty() ? -1 : parseNumber(item).value_or(0.5);
    if (number != std::floor(number) || number < -1 || number > kMostTerrains) break;
    numbers.push_back(static_cast<int>(number));
    at = end + 1;
  }
  if (numbers.size() != count)
    element.place().refuse(fmt::format("{} must be {} numbers of terrains, with commas", attribute, count));
  return numbers;
}

// Before Tiled 1.5, XML had a hexadecimal digit for each place, with the top edge in the lowest.
std::vector<int> wangNumbersOf(const XmlElement& tile) {
  const std::string_view text = tile.text("wangid");
  if (!text.starts_with("0x")) return terrainNumbersOf(tile, "wangid", 8);
  std::uint32_t digits = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data() + 2, end, digits, 16);
  if (read.ec != std::errc() || read.ptr != end) tile.place().refuse("wangid is not a hexadecimal number");
  std::vector<int> numbers;
  for (; numbers.size() < 8; digits /= 16) numbers.push_back(static_cast<int>(digits % 16));
  return numbers;
}

std::uint8_t knownTerrain(int number, const TerrainSet& set, const XmlElement& tile) {
  if (number < 0 || number > std::ssize(set.terrains))
    tile.place().refuse(fmt::format("the set {} has no terrain {}", inQuotes(set.name), number));
  return static_cast<std::uint8_t>(number);
}

void addTerrainsOf(const XmlElement& owner, std::string_view name, TerrainSet& set) {
  for (const XmlElement& terrain : owner.children(name)) {
    if (set.terrains.size() == kMostTerrains)
      terrain.place().refuse(fmt::format("a set has at most {} terrains", kMostTerrains));
    set.terrains.push_back({std::string(terrain.text("name")),
                            static_cast<float>(terrain.number("probability", 0, kLargestNumber, 1))});
  }
}

// Before Tiled 1.5, edges and corners counted their colours apart.
TerrainSet readWangSet(const XmlElement& element) {
  TerrainSet set{std::string(element.text("name")),
                 TerrainSet::Kind(element.choice("type", {"mixed", "corner", "edge"}))};
  addTerrainsOf(element, "wangcolor", set);
  addTerrainsOf(element, "wangedgecolor", set);
  const int beforeCorners = element.child("wangcornercolor") ? static_cast<int>(set.terrains.size()) : 0;
  addTerrainsOf(element, "wangcornercolor", set);
  std::array<bool, 2> isUsed{};  // The first is for edges, and the second for corners.
  for (const XmlElement& tile : element.children("wangtile")) {
    if (tile.flag("hflip", false) || tile.flag("vflip", false) || tile.flag("dflip", false)) continue;
    WangId& id = set.tiles[tile.integer("tileid", 0, kLargestTileId)];
    for (std::size_t place = 0; const int number : wangNumbersOf(tile)) {
      id.at(place) = knownTerrain(number > 0 && place % 2 == 1 ? number + beforeCorners : number, set, tile);
      isUsed.at(place++ % 2) |= number > 0;
    }
  }
  if (!element.has("type") && isUsed[0] != isUsed[1])
    set.kind = isUsed[0] ? TerrainSet::Kind::Edge : TerrainSet::Kind::Corner;
  return set;
}

// The oldest form is one set of corners, which Tiled now opens under this name.
TerrainSet readTerrainTypes(const XmlElement& tileset, const XmlElement& types) {
  constexpr std::array<std::size_t, 4> kPlaces{7, 1, 5, 3};
  TerrainSet set{"Terrains", TerrainSet::Kind::Corner};
  addTerrainsOf(types, "terrain", set);
  for (const XmlElement& tile : tileset.children("tile")) {
    if (!tile.has("terrain") || set.terrains.empty()) continue;
    WangId& id = set.tiles[tile.integer("id", 0, kLargestTileId)];
    for (std::size_t corner = 0; const int number : terrainNumbersOf(tile, "terrain", kPlaces.size()))
      id.at(kPlaces.at(corner++)) = knownTerrain(number + 1, set, tile);
  }
  return set;
}

}  // namespace

void readTerrainSets(const XmlElement& element, Tileset& tileset) {
  std::vector<TerrainSet> sets;
  for (const XmlElement& types : element.children("terraintypes"))
    sets.push_back(readTerrainTypes(element, types));
  for (const XmlElement& list : element.children("wangsets")) {
    for (const XmlElement& set : list.children("wangset")) sets.push_back(readWangSet(set));
  }
  std::erase_if(sets, [](const TerrainSet& set) { return set.terrains.empty(); });
  if (sets.empty()) return;
  for (const XmlElement& tile : element.children("tile")) {
    tileset.tiles[tile.integer("id", 0, kLargestTileId)].probability =
        static_cast<float>(tile.number("probability", 0, kLargestNumber, 1));
  }
  if (const auto ways = element.child("transformations")) {
    tileset.transformations = {ways->flag("hflip", false), ways->flag("vflip", false),
                               ways->flag("rotate", false), ways->flag("preferuntransformed", false)};
  }
  tileset.terrainSets = std::move(sets);
}

}  // namespace relief::game
