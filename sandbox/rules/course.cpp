#include "course.hpp"

#include <algorithm>
#include <relief/game/world.hpp>

namespace relief::sandbox {
namespace {

// Within the maps. With none, the floor is at 0, or under the lowest solid.
sim::Aabb walkableIn(const game::World& world) {
  constexpr float kEdge = 0.3f;
  constexpr float kFar = 32768;
  sim::Aabb bounds{glm::vec3(kFar), glm::vec3(-kFar)};
  for (const game::WorldMap& map : world.maps) {
    const glm::vec3 edge = glm::min((map.bounds.max - map.bounds.min) / 2.0f, kEdge);
    bounds = {glm::min(bounds.min, map.bounds.min + edge), glm::max(bounds.max, map.bounds.max - edge)};
  }
  bounds.max.z += kFar;
  if (!world.maps.empty()) return bounds;
  float floor = 0;
  for (const sim::Collider& solid : world.solids) floor = std::min(floor, sim::boundsOf(solid.box).min.z);
  return {{-kFar, -kFar, floor}, glm::vec3(kFar)};
}

}  // namespace

Course Course::of(const game::World& world) {
  Course course{.solids = world.solids,
                .spawns = world.spawns,
                .start = world.camera.center,
                .bounds = walkableIn(world),
                .sideOn = !world.maps.empty() && world.maps.front().grid.plane == render::GridPlane::XZ};
  // A map's collision layers are named for its own game. Here, all that is solid stops all who walk.
  for (sim::Collider& solid : course.solids) solid.layers = sim::kLevelLayer;
  if (const sim::Spawn* spawn = course.first("spawn")) {
    course.start = spawn->transform.position;
    course.bounds.min.z = std::min(numberOf(*spawn, "floor", course.bounds.min.z), course.bounds.max.z);
  }
  for (const sim::Spawn& spawn : course.spawns) {
    if (spawn.type != "errand") continue;
    course.errands.push_back({textOf(spawn, "text"), kindNamed(textOf(spawn, "kind")),
                              static_cast<int>(numberOf(spawn, "count", 1, 1))});
  }
  return course;
}

const sim::Spawn* Course::first(std::string_view type) const {
  const auto found = std::ranges::find(spawns, type, &sim::Spawn::type);
  return found != spawns.end() ? &*found : nullptr;
}

float numberOf(const sim::Spawn& spawn, const char* name, float fallback, float least) {
  return static_cast<float>(std::clamp<double>(spawn.property<double>(name, fallback), least, 1e6));
}

std::string textOf(const sim::Spawn& spawn, const char* name) { return spawn.property(name, std::string()); }

sim::Aabb roomOf(const sim::Spawn& spawn) {
  const sim::Obb box = spawn.box();
  const glm::vec3 middle = spawn.transform.position + box.center;
  return {middle - box.halfExtents, middle + box.halfExtents};
}

bool holds(const sim::Aabb& box, glm::vec3 point) { return sim::overlaps(box, sim::Aabb{point, point}); }

}  // namespace relief::sandbox
