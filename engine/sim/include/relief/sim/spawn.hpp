// What a level says of an entity, as plain data, and the game's functions that make each type.
#pragma once

#include <functional>
#include <map>
#include <relief/sim/simulation.hpp>
#include <string>
#include <variant>

namespace relief::sim {

using Property = std::variant<bool, double, std::string, glm::vec3>;
using Properties = std::map<std::string, Property, std::less<>>;

// The fallback, unless there is a property of that name and type.
template <class Value>
[[nodiscard]] Value propertyOf(const Properties& properties, std::string_view name, const Value& fallback) {
  const auto found = properties.find(name);
  const Value* value = found != properties.end() ? std::get_if<Value>(&found->second) : nullptr;
  return value != nullptr ? *value : fallback;
}

struct Spawn {
  std::string type, name;
  Transform transform;
  glm::vec3 size{0.0f};  // of a box whose base is centred on the position
  Properties properties;
  // A Tiled object has the number by which properties name it, and the corners of a polygon or line, in the
  // world.
  std::uint32_t id = 0;
  std::vector<glm::vec3> points;

  template <class Value>
  [[nodiscard]] Value property(std::string_view key, const Value& fallback) const {
    return propertyOf(properties, key, fallback);
  }
  // That box, in the entity's own space.
  [[nodiscard]] Obb box() const { return {.center = kUp * (size.z / 2), .halfExtents = size / 2.0f}; }
  friend bool operator==(const Spawn&, const Spawn&) = default;
};

class Spawner {
 public:
  // It is given a new entity that already stands in its place.
  using Make = std::function<void(Simulation&, EntityId, const Spawn&)>;
  void on(std::string type, Make make) { makers_[std::move(type)] = std::move(make); }

  // Returns an entity for each, in order. A type that has no function gets none, and one warning unless it is
  // empty.
  std::vector<EntityId> spawnAll(Simulation& simulation, std::span<const Spawn> spawns) const;

 private:
  std::map<std::string, Make, std::less<>> makers_;
};

}  // namespace relief::sim
