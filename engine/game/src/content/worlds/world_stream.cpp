// Decides which maps are loaded, which are in the scene and which are in the simulation. Each of the three
// includes the next.
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/loading.hpp>
#include <relief/game/world_stream.hpp>
#include <set>

#include "content/level/level.hpp"
#include "content/world_solids.hpp"
#include "content/worlds/repainted_cells.hpp"
#include "content/worlds/resident_map.hpp"
#include "content/worlds/streamed_solids.hpp"

namespace relief::game {
namespace {

using MapIndices = std::set<std::size_t>;

// What is wanted of each set: some rectangles of its picture.
using Regions = std::vector<std::vector<PictureRect>>;

// Returns the part of the picture's plane that the view shows, as far as the horizon.
PictureRect footprintOf(const render::View& view, const SetPicture& picture, double horizon) {
  const glm::dvec2 centre = picture.pixelOf(view.origin);
  const PictureRect most = grown({centre, centre}, picture.pixelsPerUnit() * horizon);
  const glm::dvec3 normal = picture.grid.lift();
  const render::Plane plane{normal, static_cast<float>(glm::dot(normal, picture.grid.position))};
  PictureRect seen{centre, centre};
  for (const glm::ivec2 corner : {glm::ivec2(0), view.size, {view.size.x, 0}, {0, view.size.y}}) {
    const Result<glm::dvec3> point = view.pixelToWorld(corner, plane);
    if (!point) return most;
    seen = {glm::min(seen.low, picture.pixelOf(*point)), glm::max(seen.high, picture.pixelOf(*point))};
  }
  return {glm::max(seen.low, most.low), glm::min(seen.high, most.high)};
}

bool isFinite(PictureRect rect) { return std::isfinite(rect.low.x + rect.low.y + rect.high.x + rect.high.y); }

}  // namespace

struct WorldStream::State {
  [[nodiscard]] MapIndices mapsNear(const Regions& regions, double distance) const {
    MapIndices maps;
    for (std::size_t i = 0; i < regions.size(); ++i) {
      const MapPlacer& placer = sets[i].placer;
      for (const PictureRect rect : regions[i]) {
        if (!isFinite(rect)) continue;
        placer.rects().find(grown(rect, placer.picture().pixelsPerUnit() * distance), [&](std::size_t entry) {
          maps.insert(sets[i].firstMap + entry);
          return true;
        });
      }
    }
    return maps;
  }

  // Returns the maps that the view or the places would need, if they were so much nearer.
  [[nodiscard]] MapIndices mapsAhead(double distance) const {
    MapIndices maps = mapsNear(viewed, settings.margin + distance);
    maps.merge(mapsNear(visited, settings.reach + distance));
    return maps;
  }

  void beginLoad(std::size_t map) {
    StreamedSet& set = *std::prev(std::ranges::upper_bound(sets, map, {}, &StreamedSet::firstMap));
    loading = map;
    isAwaited = false;
    load.emplace([this, &set, map, store = world.scene.assets().share()]() -> Result<ResidentMap> {
      const GivingWay givingWay(isAwaited);
      return ResidentMap(set, map - set.firstMap, store);
    });
  }

  // A map's warnings are logged once, however often it comes back.
  void finishLoad() {
    if (!load) return;
    isAwaited = true;
    const ResidentMap& map = resident.emplace(loading, load->take().value()).first->second;
    load.reset();
    if (map.warnings().empty() || !warnedOf.insert(loading).second) return;
    for (const std::string& warning : map.warnings()) log(LogLevel::Warning, warning);
  }

  ResidentMap& shown(std::size_t map) {
    if (!resident.contains(map)) finishLoad();
    if (!resident.contains(map)) {
      beginLoad(map);
      finishLoad();
    }
    ResidentMap& found = resident.at(map);
    if (found.isShown()) return found;
    found.show(world);
    repainted.showIn(world, map);
    if (arrival) arrival(map);
    return found;
  }

  // A map stays a little past where it came, so that pacing to and fro does not repeat the work.
  void settle() {
    constexpr std::int64_t kCellsPerCall = 1024;
    constexpr double kSlack = 2;
    const MapIndices kept = mapsAhead(settings.lookahead + kSlack);
    const MapIndices seen = mapsNear(viewed, settings.margin + kSlack);
    for (auto entry = resident.begin(); entry != resident.end();) {
      auto& [index, map] = *entry;
      const bool isSimulated = simulated.contains(index);
      const bool stays = isSimulated || kept.contains(index);
      if (!stays || (map.isShown() && !isSimulated && !seen.contains(index))) map.withdraw(world);
      entry = stays ? std::next(entry) : resident.erase(entry);
    }
    if (load && load->isDone()) finishLoad();
    // The nearest maps are loaded and prepared first. One that has been shown is taken to lie behind.
    bool hasPrepared = false;
    for (const double share : {0.25, 0.5, 1.0}) {
      for (const std::size_t index : mapsAhead(settings.lookahead * share)) {
        const auto map = resident.find(index);
        if (map == resident.end()) {
          if (!load) beginLoad(index);
        } else if (!hasPrepared && !map->second.hasBeenShown() && !map->second.prepare(world.scene, 0)) {
          map->second.prepare(world.scene, kCellsPerCall);
          hasPrepared = true;
        }
      }
    }
  }

  StreamSettings settings;
  World world;
  std::vector<StreamedSet> sets;
  std::function<void(std::size_t)> arrival;
  Regions viewed, visited;
  MapIndices simulated, warnedOf;
  RepaintedCells repainted;
  std::map<std::size_t, ResidentMap> resident;
  std::size_t loading = 0;
  std::atomic<bool> isAwaited = false;
  // One map loads at a time, since a set's readers share a cache. This is destroyed before the sets.
  std::optional<BackgroundLoad<ResidentMap>> load;
};

Result<WorldStream> WorldStream::open(const std::filesystem::path& file, const StreamSettings& settings,
                                      const render::Assets& store) {
  for (const float distance : {settings.reach, settings.margin, settings.lookahead, settings.horizon})
    expect(distance >= 0 && std::isfinite(distance), "InvalidStream", "a stream's distances are 0 or more");
  expect(settings.order != MapOrder::Painted, "InvalidStream", "only placed maps can be streamed");
  return guardedLoad(file, [&]() -> Result<WorldStream> {
    const Source source(file, valueOf(readFile(file)));
    auto state = std::make_unique<State>();
    state->settings = settings;
    if (std::optional<MapSet> set = readMapSet(source, {settings.order, settings.ldtkLevel, {file, ""}})) {
      state->sets.push_back({MapPlacer(std::move(*set), settingsOfSetAlone(settings.order))});
      state->world = emptyWorldOf(state->sets[0].placer, settings.order, store);
      state->world.wholeSize.reset();
      addOutlines(state->world, state->sets[0].placer);
    } else {
      state->world = levelWorld(readLevel(source), store, &state->sets);
      sortSolids(state->world);
    }
    return WorldStream(std::move(state));
  });
}

WorldStream::WorldStream(std::unique_ptr<State> state) : state_(std::move(state)) {}
WorldStream::WorldStream(WorldStream&&) noexcept = default;
WorldStream& WorldStream::operator=(WorldStream&&) noexcept = default;
WorldStream::~WorldStream() = default;

sim::SaveFormat WorldStream::saveFormat() {
  sim::SaveFormat format;
  nameStreamedComponents(format);
  namePaintedComponents(format);
  return format;
}

World& WorldStream::world() { return state_->world; }
void WorldStream::onArrival(std::function<void(std::size_t)> call) { state_->arrival = std::move(call); }

void WorldStream::step(sim::Simulation& simulation, const sim::Spawner& spawner,
                       std::span<const glm::vec3> places) {
  State& state = *state_;
  state.visited.assign(state.sets.size(), {});
  for (std::size_t i = 0; i < state.sets.size(); ++i) {
    for (const glm::vec3 place : places) {
      const glm::dvec2 pixel = state.sets[i].placer.picture().pixelOf(place);
      state.visited[i].push_back({pixel, pixel});
    }
  }
  const bool hasOtherCells = state.repainted.follow(simulation);
  for (const auto& [index, map] : state.resident) {
    // A stroke may have been made, and then undone by going back to a copy, since the last step.
    const MapTerrains* terrains = state.world.maps[index].terrains.get();
    if (terrains != nullptr &&
        (hasOtherCells || terrains->repainted.size() != state.repainted.cellsOf(index).size()))
      state.repainted.showIn(state.world, index);
  }
  const MapIndices kept = state.mapsNear(state.visited, 1.5 * state.settings.reach);
  state.simulated.clear();
  for (const std::size_t map : mapsIn(simulation)) {
    if (!kept.contains(map)) {
      leaveMap(simulation, map);
      continue;
    }
    state.simulated.insert(map);
    state.shown(map);  // The simulation may be an earlier copy, which has a map that the scene has lost.
  }
  for (const std::size_t index : state.mapsNear(state.visited, state.settings.reach)) {
    if (!state.simulated.insert(index).second) continue;
    const ResidentMap& map = state.shown(index);
    enterMap(simulation, index, map.solids());
    state.repainted.replaceSolidsIn(simulation, state.world, index);
    spawnEntitiesOf(simulation, index, spawner, map.spawns());
  }
  state.settle();
}

void WorldStream::show(const render::View& view) {
  State& state = *state_;
  // Tall art reaches into the view from afar, and a map that is shown may have taller art than any before.
  for (bool hasShownAny = true; std::exchange(hasShownAny, false);) {
    state.viewed.clear();
    for (const StreamedSet& set : state.sets) {
      const PictureRect seen = footprintOf(view, set.placer.picture(), state.settings.horizon);
      state.viewed.push_back({grown(seen, glm::dvec2(set.largestArt))});
    }
    for (const std::size_t map : state.mapsNear(state.viewed, state.settings.margin)) {
      hasShownAny = hasShownAny || !isInScene(map);
      state.shown(map);
    }
  }
  state.settle();
}

bool WorldStream::isInScene(std::size_t map) const {
  const auto found = state_->resident.find(map);
  return found != state_->resident.end() && found->second.isShown();
}

std::optional<SolidSource> WorldStream::sourceOf(const sim::Collider& solid) const {
  for (const auto& [index, map] : state_->resident) {
    if (const std::optional<SolidSource> source = map.isShown() ? map.sourceOf(solid) : std::nullopt)
      return source;
  }
  return state_->world.sourceOf(solid);
}

std::span<const sim::Spawn> WorldStream::spawnsOf(std::size_t map) const {
  return isInScene(map) ? state_->resident.at(map).spawns() : std::span<const sim::Spawn>();
}

}  // namespace relief::game
