// A level's water.
#include <fmt/format.h>

#include <algorithm>

#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {

// The defaults here are those of render/water.hpp, spelled as a level spells them.
LevelWater readWater(JsonObject& entry) {
  entry.text("id");
  const auto min = entry.vector<2>("min", kAny);
  const auto max = entry.vector<2>("max", kAny);
  const render::Water usual;
  LevelWater read{.path = entry.pathOf(""),
                  .tiles = entry.text("tiles"),
                  .hasCorners = min && max,
                  .water = {.min = min.value_or(glm::dvec2(0)),
                            .max = max.value_or(glm::dvec2(0)),
                            .height = numberOr(entry, "height", kAny, 0),
                            .color = entry.color("color", usual.color),
                            .reflect = entry.number("reflect", kShare),
                            .waves = numberOr(entry, "waves", kShare, 0.05),
                            .clarity = numberOr(entry, "clarity", {1e-3, kLargestNumber}, 1),
                            .foam = numberOr(entry, "foam", {0, 4}, 0.15),
                            .rain = numberOr(entry, "rain", kShare, 0),
                            .wet = numberOr(entry, "wet", kShare, 0),
                            .depth = entry.number("depth", kNotNegative),
                            .mirrors = flag(entry, "mirrors", true),
                            .layer = integerOrZero<std::int16_t>(entry, "layer", kLayers),
                            .drawOrder = static_cast<std::int8_t>(
                                entry.integer("drawOrder", kDrawOrders, 1).value_or(1))}};
  if (!read.hasCorners && (min || max || !read.tiles))
    entry.fault("", R"(water needs a "min" and a "max" corner, or the name of a layer in "tiles")");
  for (int axis = 0; min && max && axis < 2; ++axis) {
    if ((*min)[axis] <= (*max)[axis]) continue;
    entry.fault("min", fmt::format(R"("min" is above "max" along {}: {} against {})", "xy"[axis],
                                   (*min)[axis], (*max)[axis]));
  }
  return read;
}

std::vector<render::Water> placedWater(const LevelWater& entry, const Level& level, const World& world) {
  if (!entry.tiles) return {entry.water};
  std::vector<render::Water> parts;
  for (const WorldMap& map : world.maps) {
    const auto layer = std::ranges::find(map.layers, *entry.tiles, &MapPart::name);
    if (layer == map.layers.end()) continue;
    render::Water& water = parts.emplace_back(entry.water);
    water.outline = layer->id;
    if (!entry.hasCorners) {
      water.min = map.bounds.min;
      water.max = map.bounds.max;
      // An upright map has no thickness, so its water gets that of its solids.
      if (water.min.y == water.max.y)
        std::tie(water.min.y, water.max.y) = std::pair(water.min.y - 0.5f, water.max.y + 0.5f);
    }
  }
  if (!parts.empty()) return parts;
  level.document->placeOf(entry.path + ".tiles")
      .refuse(fmt::format("no map that is loaded with the level has a tile layer named {}",
                          inQuotes(*entry.tiles)));
}

}  // namespace relief::game
