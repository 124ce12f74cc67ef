// A stroke fixes the terrain at some corners and edges. Each cell that touches one then takes the tile that
// has those, and is otherwise nearest to what it had. Where that changes another corner or edge, the cells
// beyond it follow, so two terrains with no tile between them get a band of a third.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <relief/game/terrain.hpp>
#include <relief/sim/state_hash.hpp>

#include "content/optional_readers.hpp"
#include "content/tiled/map_layout.hpp"
#include "content/tiled/map_shapes.hpp"
#include "content/tiled/map_terrains.hpp"
#include "content/world_solids.hpp"
#include "content/worlds/repainted_cells.hpp"
#include "content/worlds/streamed_solids.hpp"

namespace relief::game {
namespace {

// These lead from a cell to the one beyond each place of a WangId.
constexpr std::array<glm::ivec2, 8> kWangSteps{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr int kNoWay = 1000;  // This is the distance between two terrains that no tiles join.

using GridPoint = std::pair<int, int>;
GridPoint gridPointOf(glm::ivec2 point) { return {point.x, point.y}; }

// Returns the map's first set of which that holds, or null.
template <class Wanted>
const MapTerrains::Set* terrainSetWhere(const WorldMap& map, Wanted wanted) {
  if (!map.terrains) return nullptr;
  const auto set = std::ranges::find_if(map.terrains->sets, wanted);
  return set != map.terrains->sets.end() ? &*set : nullptr;
}

bool hasCell(const WorldMap& map, glm::ivec2 cell) {
  return glm::clamp(cell, map.firstCell, map.firstCell + map.cells - 1) == cell;
}

glm::ivec2 gridCellAt(const render::TileGrid& grid, glm::dvec3 point) {
  const glm::dvec3 offset = point - grid.position;
  const glm::dvec2 onPlane(offset.x, grid.plane == render::GridPlane::XY ? -offset.y : -offset.z);
  return glm::clamp(glm::floor(glm::inverse(grid.planeSteps()) * onPlane), -1e9, 1e9);
}

// A tile that is not the map's has the key of an empty cell.
MapTerrains::TileKey keyOfTile(const WorldMap& map, render::Tile tile) {
  const auto told = map.tiles.find(tile.type);
  if (told == map.tiles.end()) return {};
  return {told->second.tileset, Gid::of(told->second.index, tile.flips).bits};
}

// Returns how many tiles lie between each two terrains, the number 0 among them.
std::vector<std::vector<int>> terrainDistances(const MapTerrains::Set& set,
                                               std::span<const std::size_t> places) {
  const std::size_t count = set.terrains.size() + 1;
  std::vector distances(count, std::vector(count, kNoWay));
  for (const MapTerrains::Pattern& pattern : set.patterns) {
    for (const std::size_t one : places) {
      for (const std::size_t other : places)
        distances[pattern.terrains.at(one)][pattern.terrains.at(other)] = 1;
    }
  }
  for (std::size_t via = 0; via < count; ++via) {
    distances[via][via] = 0;
    for (std::vector<int>& from : distances) {
      for (std::size_t to = 0; to < count; ++to)
        from[to] = std::min(from[to], from[via] + distances[via][to]);
    }
  }
  return distances;
}

class TerrainPainter {
 public:
  TerrainPainter(World& world, const TerrainStroke& stroke, const MapTerrains::Set& set,
                 sim::Simulation* simulation)
      : world_(world), stroke_(stroke), set_(set), simulation_(simulation) {
    if (simulation != nullptr) entered_ = mapsIn(*simulation);
    for (std::size_t place = 0; place < kWangSteps.size(); ++place) {
      if (set.kind != (place % 2 == 0 ? TerrainSet::Kind::Corner : TerrainSet::Kind::Edge))
        places_.push_back(place);
    }
    distances_ = terrainDistances(set, places_);
  }

  // Which other maps of a stream are in the scene depends on the view, so only the simulation's count.
  [[nodiscard]] bool canPaint(std::size_t map) const {
    return !world_.maps[map].terrains->isStreamed || std::ranges::binary_search(entered_, map);
  }

  std::vector<TileEdit> paint(std::uint8_t terrain) {
    const glm::ivec2 start = world_.maps[stroke_.map].gridCell(stroke_.cell);
    cellAt(start)->terrain = terrain;
    cellAt(start)->isPainted = true;
    for (const std::size_t place : places_)
      fix(start, place, set_.kind == TerrainSet::Kind::Corner ? terrain : joinedAt(start, place));
    for (; !due_.empty(); due_.pop_front()) fit(due_.front());
    std::vector<TileEdit> edits;
    for (const auto& [point, cell] : cells_) {
      if (cell && cell->chosen) edits.push_back(apply(*cell));
    }
    return edits;
  }

 private:
  struct Cell {
    std::size_t map = 0, layer = 0;
    glm::ivec2 place{0};  // This is on its map's grid.
    const MapTerrains::Set* set = nullptr;
    MapTerrains::TileKey key;
    WangId terrains{};
    bool isOfSet = true;  // It is empty, or has a tile of the set.
    // In a set with edges a cell counts as of one terrain, the last in the set that it has.
    std::uint8_t terrain = 0;
    bool isPainted = false;
    std::optional<const MapTerrains::Pattern*> chosen;  // Null empties it.
  };

  [[nodiscard]] Cell describe(std::size_t index, std::size_t layer, glm::ivec2 place,
                              const MapTerrains::Set& set) const {
    const WorldMap& map = world_.maps[index];
    Cell cell{index, layer, place, &set};
    const render::Tile tile = world_.scene.tile(map.layers[layer].id, place);
    cell.isOfSet = tile.type == render::TileTypeId::None;
    cell.key = keyOfTile(map, tile);
    if (cell.key == MapTerrains::TileKey{}) return cell;
    const auto pattern = std::ranges::lower_bound(
        cell.set->patterns, cell.key.bits, {}, [](const MapTerrains::Pattern& one) { return one.tile.bits; });
    cell.isOfSet = cell.key.tileset == cell.set->tileset && pattern != cell.set->patterns.end() &&
                   pattern->tile.bits == cell.key.bits;
    if (cell.isOfSet) cell.terrains = pattern->terrains;
    cell.terrain = std::ranges::max(cell.terrains);
    return cell;
  }

  // Past the map's border, a cell is that of a map which has a layer and a set of the same names there.
  [[nodiscard]] std::optional<Cell> find(glm::ivec2 point) const {
    const WorldMap& own = world_.maps[stroke_.map];
    if (hasCell(own, own.mapCell(point))) return describe(stroke_.map, stroke_.layer, point, set_);
    const glm::dvec3 middle = own.grid.cellToWorld(glm::dvec2(point) + 0.5);
    for (std::size_t index = 0; index < world_.maps.size(); ++index) {
      const WorldMap& map = world_.maps[index];
      const MapTerrains::Set* set = terrainSetWhere(map, [&](const MapTerrains::Set& other) {
        constexpr auto kName = &TerrainSet::Terrain::name;
        return other.name == set_.name && std::ranges::equal(other.terrains, set_.terrains, {}, kName, kName);
      });
      if (set == nullptr || !canPaint(index)) continue;
      const glm::ivec2 place = gridCellAt(map.grid, middle);
      const auto layer =
          std::ranges::find(map.layers, own.layers[stroke_.layer].name, &WorldMap::Layer::name);
      if (layer != map.layers.end() && world_.scene.contains(layer->id) && hasCell(map, map.mapCell(place)) &&
          glm::distance(map.grid.cellToWorld(glm::dvec2(place) + 0.5), middle) < 1e-3)
        return describe(index, layer - map.layers.begin(), place, *set);
    }
    return std::nullopt;
  }

  // Returns null where there is no map.
  Cell* cellAt(glm::ivec2 point) {
    const auto [entry, isNew] = cells_.try_emplace(gridPointOf(point));
    if (isNew) entry->second = find(point);
    return entry->second ? &*entry->second : nullptr;
  }

  // Visits the two cells that have an edge, or the four that have a corner.
  template <class Visit>
  void forEachCellAt(glm::ivec2 point, std::size_t place, Visit visit) {
    const glm::ivec2 step = kWangSteps.at(place);
    for (int y = std::min(step.y, 0); y <= std::max(step.y, 0); ++y) {
      for (int x = std::min(step.x, 0); x <= std::max(step.x, 0); ++x) {
        if (const Cell* cell = cellAt(point + glm::ivec2(x, y))) visit(point + glm::ivec2(x, y), *cell);
      }
    }
  }

  // Returns the terrain that a place has if the cells which share it are joined. An area runs on past the
  // end of the maps, and a line does not.
  std::uint8_t joinedAt(glm::ivec2 point, std::size_t place) {
    if (set_.kind == TerrainSet::Kind::Edge && cellAt(point + kWangSteps.at(place)) == nullptr) return 0;
    std::uint8_t least = UINT8_MAX;
    forEachCellAt(point, place, [&](glm::ivec2, const Cell& cell) { least = std::min(least, cell.terrain); });
    return least;
  }

  // Corners and edges are counted in half cells, so each has one name from all the cells that share it.
  static GridPoint placeOf(glm::ivec2 point, std::size_t place) {
    return gridPointOf((2 * point) + kWangSteps.at(place));
  }

  void fix(glm::ivec2 point, std::size_t place, std::uint8_t terrain) {
    constexpr std::size_t kMostFixed = 4096;
    if (fixed_.size() == kMostFixed || !fixed_.try_emplace(placeOf(point, place), terrain).second) return;
    forEachCellAt(point, place, [&](glm::ivec2 other, const Cell&) { due_.push_back(other); });
  }

  // The least is the best. It counts what a tile has wrong, and then how far it is from what the cell had.
  [[nodiscard]] std::pair<int, int> costOf(const WangId& terrains, glm::ivec2 point, const Cell& cell) const {
    const bool losesTerrain =
        set_.kind != TerrainSet::Kind::Corner && std::ranges::max(terrains) != cell.terrain;
    std::pair<int, int> cost(losesTerrain ? 100 : 0, 0);
    for (const std::size_t place : places_) {
      if (const auto wanted = fixed_.find(placeOf(point, place)); wanted != fixed_.end()) {
        cost.first += wanted->second != terrains.at(place) ? 1 : 0;
      } else {
        cost.second += distances_[cell.terrains.at(place)][terrains.at(place)];
      }
    }
    return cost;
  }

  void fit(glm::ivec2 point) {
    Cell& cell = *cellAt(point);
    if (!cell.isOfSet && !cell.isPainted) return;
    // A cell that had no tile to fit it may still reach towards a neighbour that is not there.
    for (const std::size_t place : places_) {
      if (set_.kind != TerrainSet::Kind::Corner && cell.terrains.at(place) > joinedAt(point, place))
        fixed_.try_emplace(placeOf(point, place), joinedAt(point, place));
    }
    const MapTerrains::Pattern* best = nullptr;
    std::pair<int, int> least = costOf({}, point, cell);
    double weights = 0;
    for (const MapTerrains::Pattern& pattern : cell.set->patterns) {
      if (pattern.weight == 0) continue;
      const std::pair<int, int> cost = costOf(pattern.terrains, point, cell);
      if (cost > least || (cost == least && best == nullptr)) continue;
      weights = (std::exchange(least, cost) == cost ? weights : 0) + pattern.weight;
      const std::uint64_t roll = sim::StateHash().add(cell.place).add(pattern.tile.bits).value() >> 11U;
      if (static_cast<double>(roll) * 0x1p-53 * weights < pattern.weight) best = &pattern;
    }
    if (cell.isOfSet && costOf(cell.terrains, point, cell) <= least) {
      cell.chosen.reset();
      return;
    }
    // Where no tiles lead from a cell's terrain to the new one, the cell is left as it is.
    if (!cell.isPainted && least.second >= kNoWay) return;
    cell.chosen = best;
    const WangId terrains = best != nullptr ? best->terrains : WangId{};
    for (const std::size_t place : places_) {
      if (set_.kind == TerrainSet::Kind::Corner && terrains.at(place) != cell.terrains.at(place))
        fix(point, place, terrains.at(place));
    }
  }

  TileEdit apply(const Cell& cell) {
    const WorldMap& map = world_.maps[cell.map];
    const MapTerrains::Layer& layer = map.terrains->layers[cell.layer];
    const MapTerrains::Pattern* pattern = cell.chosen.value_or(nullptr);
    const auto after = pattern != nullptr ? MapTerrains::TileKey{cell.set->tileset, pattern->tile.bits}
                                          : MapTerrains::TileKey{};
    const render::TileLayerId id = map.layers[cell.layer].id;
    const TileEdit edit{cell.map, cell.layer, map.mapCell(cell.place), world_.scene.tile(id, cell.place),
                        layer.tileOf(after)};
    world_.scene.setTile(id, cell.place, edit.after);
    if (simulation_ == nullptr) return edit;
    replaceSolids(*simulation_, cell.map, layer.solidsOf(cell.key, cell.place),
                  layer.solidsOf(after, cell.place));
    if (map.terrains->isStreamed) {
      const RepaintedCell repainted{static_cast<std::uint32_t>(cell.map),
                                    static_cast<std::uint32_t>(cell.layer), cell.place, cell.key, after};
      noteRepainted(*simulation_, repainted);
      map.terrains->repainted.push_back(repainted);
    }
    return edit;
  }

  World& world_;
  const TerrainStroke& stroke_;
  const MapTerrains::Set& set_;
  sim::Simulation* simulation_;
  std::vector<std::size_t> entered_;
  std::vector<std::size_t> places_;  // These are the places of a WangId that the set uses.
  std::vector<std::vector<int>> distances_;
  std::map<GridPoint, std::optional<Cell>> cells_;  // The keys are on the grid of the stroke's map.
  std::map<GridPoint, std::uint8_t> fixed_;
  std::deque<glm::ivec2> due_;
};

}  // namespace

// Each solid of each kind of tile names the one cell that could have put it there, so no record of the
// strokes is needed.
std::optional<SolidSource> paintedSourceOf(const World& world, const sim::Collider& solid) {
  for (std::uint32_t index = 0; index < world.maps.size(); ++index) {
    const WorldMap& map = world.maps[index];
    for (std::uint32_t layer = 0; map.terrains && layer < map.terrains->layers.size(); ++layer) {
      const MapTerrains::Layer& painted = map.terrains->layers[layer];
      if (!world.scene.contains(map.layers[layer].id)) continue;
      for (const auto& [key, kind] : painted.tiles) {
        for (const sim::Collider& own : kind.solids) {
          const glm::ivec2 place = gridCellAt(painted.grid, solid.box.center - own.box.center);
          if (hasCell(map, map.mapCell(place)) && solidInCell(own, painted.grid, place) == solid &&
              keyOfTile(map, world.scene.tile(map.layers[layer].id, place)) == key)
            return SolidSource{SolidSource::Kind::Tile, index, layer, map.mapCell(place), kind.tile.type};
        }
      }
    }
  }
  return std::nullopt;
}

Result<std::vector<TileEdit>> paintTerrain(World& world, const TerrainStroke& stroke,
                                           sim::Simulation* simulation) {
  expect(stroke.map < world.maps.size(), "UnknownMap", "a stroke's map is one of World::maps");
  const WorldMap& map = world.maps[stroke.map];
  const auto lacking = [&](const std::string& what) {
    return fail(ErrorCode::InvalidArgument, map.name, "", "the map has no " + what);
  };
  if (!kReadsTerrains)
    return fail(ErrorCode::Unsupported, map.name, "",
                "painting it needs a build with RELIEF_WITH_TERRAINS on");
  if (stroke.layer >= map.layers.size()) return lacking(fmt::format("tile layer {}", stroke.layer));
  if (!hasCell(map, stroke.cell))
    return lacking(fmt::format("column {}, row {}", stroke.cell.x, stroke.cell.y));
  const auto isNamed = [&](const MapTerrains::Set& set) { return set.name == stroke.set; };
  if (terrainSetWhere(map, isNamed) == nullptr) return lacking("terrain set named " + inQuotes(stroke.set));
  const auto numberIn = [&](const MapTerrains::Set& set) -> std::size_t {
    const auto terrain = std::ranges::find(set.terrains, stroke.terrain, &TerrainSet::Terrain::name);
    return stroke.terrain.empty() ? 0 : 1 + (terrain - set.terrains.begin());
  };
  const MapTerrains::Set* set = terrainSetWhere(
      map, [&](const MapTerrains::Set& one) { return isNamed(one) && numberIn(one) <= one.terrains.size(); });
  if (set == nullptr)
    return lacking(
        fmt::format("terrain named {} in its set {}", inQuotes(stroke.terrain), inQuotes(stroke.set)));
  TerrainPainter painter(world, stroke, *set, simulation);
  if (!painter.canPaint(stroke.map))
    return fail(ErrorCode::InvalidArgument, map.name, "",
                "a streamed map is painted with a simulation that has it");
  return painter.paint(static_cast<std::uint8_t>(numberIn(*set)));
}

}  // namespace relief::game
