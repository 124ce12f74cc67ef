#include "content/worlds/whole_set.hpp"

#include <fmt/format.h>

namespace relief::game {
namespace {

PictureRect joined(PictureRect a, PictureRect b) {
  return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

void frame(World& world, const SetPicture& picture, PictureRect rect) {
  rect.high = glm::max(rect.high, rect.low + 1.0);
  world.camera.center = picture.pointAt((rect.low + rect.high) / 2.0);
  world.wholeSize = glm::min(rect.high - rect.low, double{std::numeric_limits<int>::max()});
}

}  // namespace

std::optional<PictureRect> placeAll(World& world, MapPlacer& placer) {
  constexpr std::size_t kMostTypes = 1 << 22;
  const MapSet& set = placer.set();
  std::optional<PictureRect> covered;
  std::int64_t cells = 0;
  std::size_t types = 0;
  LoadSteps steps(set.entries.size());
  for (std::size_t entry = 0; entry < set.entries.size(); ++entry) {
    steps.next();
    const PlacedMap placed = placer.place(world, entry);
    if (placed.rect) covered = joined(covered.value_or(*placed.rect), *placed.rect);
    cells += placed.read->cells;
    types += world.maps.back().tiles.size();
    if (cells > kMaxMapCells || types > kMostTypes) {
      set.entries[entry].place.refuse(
          fmt::format("with {}, the maps have over {} cells or {} tile types together; a larger world can "
                      "only be streamed",
                      set.entries[entry].name, kMaxMapCells, kMostTypes),
          ErrorCode::Unsupported);
    }
  }
  return covered;
}

void addOutlines(World& world, const MapPlacer& placer) {
  for (std::size_t entry = 0; entry < placer.set().entries.size(); ++entry)
    world.maps.push_back(placer.outlineOf(entry));
}

MapSettings settingsOfSetAlone(MapOrder order) {
  return {.plane = order == MapOrder::SideOn ? render::GridPlane::XZ : render::GridPlane::XY,
          .order = order,
          .tieBand = -1};
}

World emptyWorldOf(const MapPlacer& placer, MapOrder order, const render::Assets& store) {
  const MapSet& set = placer.set();
  World world = emptyMapWorld(placer.picture().grid, order, store);
  world.kind = set.kind;
  world.summary = fmt::format("{} of {}", set.what, counted(set.entries.size(), set.noun));
  PictureRect all = placer.rects()[0];
  for (std::size_t entry = 1; entry < set.entries.size(); ++entry) all = joined(all, placer.rects()[entry]);
  frame(world, placer.picture(), all);
  return world;
}

World mapSetWorld(MapSet set, MapOrder order, const render::Assets& store) {
  LoadSteps steps(2);
  steps.next();
  MapPlacer placer(std::move(set), settingsOfSetAlone(order));
  World world = emptyWorldOf(placer, order, store);
  steps.next();
  if (const std::optional<PictureRect> covered = placeAll(world, placer))
    frame(world, placer.picture(), *covered);
  world.scrollTo(world.camera.center);
  world.summary += ", with " + counted(world.spawns.size(), "object");
  return world;
}

}  // namespace relief::game
