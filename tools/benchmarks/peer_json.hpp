// Workloads as JSON, for the peers that run in another process.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lit_workload.hpp"
#include "workload.hpp"

namespace relief::bench {

inline std::string jsonOf(glm::dvec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); }
inline std::string jsonOf(Color color) {
  return fmt::format(R"("{:02x}{:02x}{:02x}")", color.r, color.g, color.b);
}
inline std::string jsonOf(const render::Brush& brush) {
  return fmt::format("[{}, {}, {}]", jsonOf(brush.min), jsonOf(brush.max), jsonOf(brush.finish.color));
}
inline std::string jsonOf(const render::Light& light) {
  return fmt::format("[{}, {}, {}, {}]", jsonOf(light.position), jsonOf(light.color), light.intensity,
                     light.radius);
}
inline std::string jsonOf(const Actor& actor) {
  return fmt::format("[{}, {}, {}, {}, {}]", actor.foot.x, actor.foot.y, actor.velocity.x, actor.velocity.y,
                     actor.image);
}

template <class Thing>
std::string jsonOf(const std::vector<Thing>& things) {
  std::vector<std::string> texts;
  texts.reserve(things.size());
  for (const Thing& thing : things) texts.push_back(jsonOf(thing));
  return fmt::format("[{}]", fmt::join(texts, ","));
}

// Returns what does not change in the town, as the fields of an object.
inline std::string fieldsOf(const LitWorkload& town) {
  const render::Sun sun = town.environment.sun.value();
  return fmt::format(R"("size": [{}, {}], "pixelsPerUnit": {}, "ambient": {}, "sun": [{}, {}, {}], )"
                     R"("floor": {}, "still": {}, "lights": {})",
                     kPicture.x, kPicture.y, town.camera.pixelsPerUnit,
                     jsonOf(town.environment.ambient.value()), jsonOf(sun.direction), jsonOf(sun.color),
                     sun.intensity, jsonOf(town.floor), jsonOf(town.still), jsonOf(town.lights));
}

}  // namespace relief::bench
