#include "content/tiled/map_placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace relief::game {
namespace {

template <class Parse>
auto readProperty(const TiledProperties& properties, std::string_view name, std::string_view wanted,
                  Parse parse) {
  const TiledProperty* found = findProperty(properties, name);
  if (found == nullptr) return decltype(parse(""))();
  const TiledProperty& property = *found;
  const auto value = parse(lowerCase(trimmed(property.text)));
  if (!value)
    property.place.warn(
        fmt::format("{} is not {}, so the property is not used", inQuotes(property.text), wanted));
  return value;
}

std::optional<float> numberFrom(double least, std::string_view text) {
  const auto value = parseNumber(text);
  return value && *value >= least && *value <= kLargestNumber ? std::optional<float>(*value) : std::nullopt;
}

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view text) {
  const auto index = std::ranges::find(names, text) - names.begin();
  return index < std::ssize(names) ? std::optional(static_cast<Enum>(index)) : std::nullopt;
}

bool isCollisionName(std::string_view name) {
  const std::string lower = lowerCase(trimmed(name));
  return lower == "collision" || lower == "collisions";
}

}  // namespace

Placing placingOf(const TiledProperties& properties) {
  const auto shape = [](std::string_view text) { return named<render::Shape>(kShapeNames, text); };
  const auto lighting = [](std::string_view text) { return named<render::Lighting>(kLightingNames, text); };
  const auto truth = [](std::string_view text) {
    const bool yes = text == "true" || text == "1";
    return yes || text == "false" || text == "0" ? std::optional(yes) : std::nullopt;
  };
  const auto bits = [](std::string_view text) {
    // Tiled's whole numbers have a sign, so the highest bit makes one negative.
    const auto value = parseNumber(text);
    const bool fits =
        value && *value == std::floor(*value) && *value >= -0x1p31 && *value < 0x1p32 && *value != 0;
    return fits ? std::optional(static_cast<sim::Layers>(static_cast<std::int64_t>(*value))) : std::nullopt;
  };
  const auto upTo = [](float most) {
    return [most](std::string_view text) {
      const std::optional<float> value = numberFrom(0, text);
      return value <= most ? value : std::nullopt;
    };
  };
  return {readProperty(properties, "shape", "card, flat, box, depth or ramp", shape),
          readProperty(properties, "height", "a number of 0 or more",
                       [](std::string_view text) { return numberFrom(0, text); }),
          readProperty(properties, "elevation", "a number",
                       [](std::string_view text) { return numberFrom(-kLargestNumber, text); }),
          readProperty(properties, "solid", "true or false", truth),
          readProperty(properties, "oneway", "true or false", truth),
          readProperty(properties, "lighting", "shaded, painted or unlit", lighting),
          readProperty(properties, "castsshadows", "true or false", truth),
          readProperty(properties, "receivesshadows", "true or false", truth),
          readProperty(properties, "cutsaway", "true or false", truth),
          readProperty(properties, "collisionlayers", "a whole number with a bit for each layer", bits),
          std::nullopt,
          readProperty(properties, "rise", "+x, -x, +y or -y",
                       [](std::string_view text) { return named<std::size_t>(kRiseNames, text); }),
          readProperty(properties, "facesviewer", "true or false", truth),
          {readProperty(properties, "roughness", "a number from 0 to 1", upTo(1)),
           readProperty(properties, "metalness", "a number from 0 to 1", upTo(1))},
          readProperty(properties, "sway", "a number from 0 to 100", upTo(kLargestSway))};
}

std::vector<Placing> placingOfLayers(const TiledMap& map, const PlacingByLayer& fromLevel) {
  std::vector<Placing> result;
  for (const TiledLayer& layer : map.layers) {
    Placing placing = placingOf(layer.properties);
    if (const auto given = fromLevel.find(layer.name); given != fromLevel.end())
      placing = given->second.over(placing);
    if (layer.parent) placing = placing.inside(result[*layer.parent]);
    if (!placing.solid && isCollisionName(layer.name)) placing.solid = true;
    result.push_back(placing);
  }
  return result;
}

float riseOf(const TileArt& art, const MapLayout& layout) {
  const glm::vec2 cell = layout.tilePixels();
  const glm::vec2 size = art.rect.size;
  const glm::vec2 offset = art.offset();
  const bool iso = layout.grid().orientation == render::GridOrientation::Isometric;
  // The far edge of the ground at x, above the bottom of the image. On an isometric grid that is the cell's
  // diamond, or the larger one of a tile that is drawn to cover several cells.
  const auto groundAt = [&](float x) {
    if (!iso) return cell.y + offset.y;
    const auto diamond = [&](float middle, float width) {
      return (width - std::abs(x - middle)) * cell.y / cell.x;
    };
    return std::max(diamond((cell.x / 2) - offset.x, cell.x) + offset.y, diamond(size.x / 2, size.x));
  };
  float rise = 0;
  for (int x = 0; x < art.rect.size.x; ++x) {
    int y = 0;
    while (y < art.rect.size.y && art.sheet().at(art.rect.origin.x + x, art.rect.origin.y + y).a < 128) ++y;
    if (y < art.rect.size.y)
      rise = std::max(rise, size.y - static_cast<float>(y) - groundAt(static_cast<float>(x) + 0.5f));
  }
  return rise;
}

render::Shape flippedShape(render::Shape shape, render::Flips flips, render::GridOrientation orientation) {
  if (!render::isRamp(shape)) return shape;
  // This has columns and rows, which on an isometric grid trade places in a mirror.
  glm::vec2 way = render::uphillOf(shape) * glm::vec2(1, -1);
  if (orientation == render::GridOrientation::Isometric) {
    if (flips.x) way = {way.y, way.x};
  } else {
    if (flips.diagonal) way = {way.y, way.x};
    way *= glm::vec2(flips.x ? -1 : 1, flips.y ? -1 : 1);
  }
  if (way.x != 0) return withRise(shape, way.x > 0 ? 0 : 1);
  return withRise(shape, way.y < 0 ? 2 : 3);
}

bool isTall(float rise, const MapLayout& layout) { return rise > layout.tilePixels().y / 4; }

}  // namespace relief::game
