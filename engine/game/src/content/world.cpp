#include <algorithm>
#include <relief/game/world.hpp>

namespace relief::game {

std::optional<WorldThing> World::describe(const render::Thing& thing) const {
  if (const auto* id = std::get_if<render::BrushId>(&thing)) {
    const auto brush = std::ranges::find(brushes, *id, &WorldBrush::id);
    if (brush != brushes.end())
      return WorldThing{thing, brush->name, "", LevelEntry{"brushes", brush->index}};
  }
  const auto found = std::ranges::find(things, thing, &WorldThing::thing);
  return found != things.end() ? std::optional(*found) : std::nullopt;
}

glm::ivec2 World::cellOf(const render::Pick& pick) const {
  constexpr double kJustInside = 0.01;
  const auto* layer = std::get_if<render::TileLayerId>(&pick.thing);
  if (!pick.cell || layer == nullptr) {
    const glm::dvec3 inside = pick.point - glm::dvec3(pick.normal) * kJustInside;
    return glm::floor(glm::dvec2(inside.x, -inside.y));
  }
  for (const WorldMap& map : maps) {
    if (std::ranges::find(map.layers, *layer, &WorldMap::Layer::id) != map.layers.end())
      return map.mapCell(*pick.cell);
  }
  return *pick.cell;
}

Result<render::View> World::view(std::optional<glm::ivec2> size) const {
  constexpr glm::ivec2 kDefaultSize{1280, 720};
  if (!wholeSize || !size) return camera.view(size.value_or(wholeSize.value_or(kDefaultSize)));
  render::Camera fitted = camera;
  const glm::vec2 room = glm::vec2(glm::max(*size, 1)) / glm::vec2(*wholeSize);
  fitted.pixelsPerUnit *=
      std::min({room.x, room.y, kind == FileKind::Splats || kind == FileKind::Model ? room.x : 1.0f});
  return fitted.view(*size);
}

}  // namespace relief::game
