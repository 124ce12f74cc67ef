// A level's entities, whose types and properties are the game's to understand.
#include <glm/trigonometric.hpp>

#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

std::optional<sim::Property> readEntityProperty(JsonObject& properties, const std::string& name) {
  constexpr NumberRange kFinite{-1e38, 1e38};
  if (properties.isBoolean(name)) return properties.boolean(name);
  if (properties.isText(name)) return properties.text(name);
  if (properties.isObject(name)) {
    properties.fault(name, "a property is true or false, a number, text, or a list of 3 numbers");
    return std::nullopt;
  }
  if (!properties.isList(name)) return properties.number(name, kFinite);
  const auto vector = properties.vector<3>(name, kFinite);
  return vector ? std::optional(glm::vec3(*vector)) : std::nullopt;
}

}  // namespace

sim::Spawn readEntity(JsonObject& entry) {
  const std::optional<std::string> type = entry.text("type");
  if (!type) entry.fault("", R"(an entity needs a "type")");
  const glm::vec3 angles = glm::radians(readDegrees(entry));
  sim::Spawn spawn{
      .type = type.value_or(""),
      .name = entry.text("id").value_or(""),
      .transform = {vectorOr<3>(entry, "position", kAny, {0, 0, 0}),
                    sim::turnAbout(sim::kUp, angles.z) * sim::turnAbout(sim::kForward, angles.y) *
                        sim::turnAbout(sim::kRight, angles.x),
                    *entry.numberOrVector<3>("scale", kAny, 1)},
      .size = vectorOr<3>(entry, "size", kNotNegative, {0, 0, 0})};
  entry.object("properties", [&](JsonObject& properties) {
    properties.allowOtherKeys();
    for (const std::string& name : properties.keys()) {
      if (auto value = readEntityProperty(properties, name))
        spawn.properties.emplace(name, std::move(*value));
    }
  });
  return spawn;
}

}  // namespace relief::game
