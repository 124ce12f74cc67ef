// The margin of a map in a world: the art of its neighbours that lies near it. That art is not added, but it
// takes its turn in the order of painting. So a roof finds the foot of a wall that is across the border.
#include <algorithm>
#include <relief/core/log.hpp>

#include "content/tiled/map_builder.hpp"
#include "content/tiled/map_placement.hpp"

namespace relief::game {
namespace {

// A neighbour's faults are reported when it is placed itself.
void ignoreMessage(LogLevel /*level*/, std::string_view /*message*/) {}

bool isWithin(glm::dvec2 pixel, PictureRect rect, glm::dvec2 margin) {
  return glm::clamp(pixel, rect.low - margin, rect.high + margin) == pixel;
}

}  // namespace

glm::dvec2 marginOf(const TiledMap& map) {
  constexpr int kCells = 12;
  return map.cellPixels * kCells;
}

const TiledLayer* MapBuilder::counterpartIn(const TiledMap& other, const TiledLayer& layer) const {
  const auto matches = [&](const TiledLayer& candidate) {
    return candidate.kind == layer.kind && candidate.role == layer.role && candidate.name == layer.name &&
           candidate.visible == layer.visible && candidate.offset == layer.offset &&
           candidate.parallax == layer.parallax;
  };
  // Layers that have the same name are paired in their order.
  auto before = std::count_if(map_.layers.data(), &layer, matches);
  const auto found = std::ranges::find_if(
      other.layers, [&](const TiledLayer& candidate) { return matches(candidate) && before-- == 0; });
  return found != other.layers.end() ? &*found : nullptr;
}

const TileArt* MapBuilder::findArtIn(const TiledMap& other, Gid gid) {
  const TileArt* art = art_.findIn(other, gid.id(), other.place);
  return art == nullptr || art_.framesOf(*art, other.place).empty() ? nullptr : art;
}

MapBuilder::Margin MapBuilder::marginCellsOf(const Storey& storey, bool isGround) {
  Margin margin{std::vector<CellKinds>(settings_.neighbours.size())};
  if (stackFor(storey, {}) == nullptr) return margin;
  const LogRedirect quiet(ignoreMessage);
  const PictureRect own = layout_.cellsRect();
  for (std::size_t i = 0; i < settings_.neighbours.size(); ++i) {
    const TiledMap& other = *settings_.neighbours[i].map;
    const TiledLayer* layer = counterpartIn(other, storey.layer);
    const glm::dvec2 corner = settings_.neighbours[i].shift + MapLayout(other).pixelOfPlace({0, 0});
    const glm::dvec2 shift = grid_.pixelsToCells(corner - layout_.pixelOfPlace({0, 0}));
    if (layer == nullptr || glm::distance(shift, glm::round(shift)) > 1e-6) continue;
    const WorldMap numbering{.stagger = other.stagger};
    forEachGid(*layer, [&](glm::ivec2 inOther, Gid gid) {
      const glm::dvec2 cell = numbering.gridCell(inOther);
      if (!isWithin(corner + (grid_.pixelSteps() * (cell + 0.5)), own, marginOf(map_))) return;
      const auto [entry, isNew] = margin.kinds[i].try_emplace(gid.bits);
      if (const TileArt* art = isNew ? findArtIn(other, gid) : nullptr; art != nullptr && !isLarge(*art))
        entry->second = {art, gid, standingOf(*art, {}, storey, isGround)};
      const glm::ivec2 place = cell + glm::round(shift);
      if (entry->second.art != nullptr && world_.scene.tile(made().layers.back().id, place) == render::Tile{})
        margin.cells.emplace_back(place, &entry->second);
    });
  }
  return margin;
}

std::vector<MapBuilder::MarginObject> MapBuilder::marginObjectsOf(const Storey& storey) {
  std::vector<MarginObject> objects;
  if (storey.layer.kind != TiledLayer::Kind::Objects || stackFor(storey, {}) == nullptr) return objects;
  const LogRedirect quiet(ignoreMessage);
  const glm::dmat2 objectFromPlane =
      glm::inverse(glm::dmat2(layout_.planeFromObject({1, 0}), layout_.planeFromObject({0, 1})));
  const PictureRect own = layout_.cellsRect();
  for (const MapNeighbour& neighbour : settings_.neighbours) {
    const TiledLayer* layer = counterpartIn(*neighbour.map, storey.layer);
    if (layer == nullptr) continue;
    const MapLayout layout(*neighbour.map);
    for (const TiledObject& object : layer->objects) {
      const glm::dvec2 pixel = neighbour.shift + layout.pixelOfPlace(layout.placeOfObject(object.position));
      const bool isNear = object.visible && isWithin(pixel, own, marginOf(map_));
      const TileArt* art = isNear ? findArtIn(*neighbour.map, object.gid) : nullptr;
      if (art == nullptr) continue;
      objects.push_back(
          {object, art, standingOf(*art, placingOf(object.properties), storey), neighbour.isEarlier});
      objects.back().object.position =
          objectFromPlane * (layout_.placeInPicture(pixel) - layout_.placeOfObject({0, 0}));
    }
  }
  return objects;
}

// A layer that is painted from the top down takes the margin's objects in among its own.
void MapBuilder::addObjects(const Storey& storey) {
  const std::vector<TiledObject>& own = storey.layer.objects;
  const auto rowOf = [](const TiledObject& object) { return object.position.y; };
  const bool isTopDown = std::ranges::is_sorted(own, {}, rowOf);
  const auto turnOf = [&](const MarginObject& other) {
    return std::pair(isTopDown ? rowOf(other.object) : 0, other.isEarlier ? -1 : 1);
  };
  std::vector<MarginObject> margin = marginObjectsOf(storey);
  std::ranges::stable_sort(margin, {}, turnOf);
  auto next = margin.begin();
  const auto paintMarginBefore = [&](std::pair<double, int> turn) {
    for (; next != margin.end() && turnOf(*next) < turn; ++next) {
      standOfObject(storey, next->object, next->standing,
                    objectArtOf(next->object, *next->art, next->standing),
                    art_.framesOf(*next->art, next->object.place));
    }
  };
  for (const TiledObject& object : own) {
    paintMarginBefore({isTopDown ? rowOf(object) : 0, 0});
    if (isTopDown) tieRow_ = layout_.placeOfObject(object.position).y;
    addObject(storey, object);
  }
  paintMarginBefore({HUGE_VAL, 0});
  tieRow_.reset();
}

}  // namespace relief::game
