#include "stage.hpp"

#include <algorithm>
#include <sandbox_paths.hpp>

namespace relief::sandbox {
namespace {

constexpr Color kBackdrop{22, 38, 43, 255};
constexpr Color kPlanks{150, 108, 66, 255};
constexpr Color kGold{255, 200, 60, 255};
constexpr float kEdge = 0.3f;
constexpr float kFar = 32768;

// Within the maps. With none, the floor is at 0, or under the lowest solid.
sim::Aabb boundsOf(const game::World& world) {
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

glm::mat4 standing(float lift, glm::vec3 size) {
  return glm::mat4(sim::matrixOf({.position = sim::kUp * lift, .scale = size}));
}

}  // namespace

Result<Stage> Stage::load(const std::filesystem::path& file) {
  Result<game::World> world = game::loadWorld(file, game::MapOrder::Placed);
  if (!world) return fail(world.error());
  if (world->scene.settings().background.a < 255) world->scene.setBackground(kBackdrop);
  return HeroLook::load(world->scene, std::filesystem::path(kAssetFolder) / "hero.png")
      .map([&](HeroLook&& look) { return Stage(std::move(*world), std::move(look)); });
}

Stage::Stage(game::World loaded, HeroLook hero)
    : world(std::move(loaded)),
      hero_(std::move(hero)),
      cube_(world.scene.addMesh(render::meshOf(render::Primitive::Cube))),
      ball_(world.scene.addMesh(render::meshOf(render::Primitive::Sphere))) {}

Course Stage::course() const {
  return {world.solids, world.spawns, boundsOf(world),
          !world.maps.empty() && world.maps.front().grid.plane == render::GridPlane::XZ};
}

void Stage::show(const sim::Snapshot& previous, const sim::Snapshot& current, float alpha,
                 const render::View& view) {
  const sim::Entities& entities = current.entities;
  std::size_t seen = 0;
  entities.each<Breach>([&](sim::EntityId, const Breach& breach) {
    if (++seen > breaches_) world.breach(breach.hole);
  });
  breaches_ = seen;
  entities.each<Hero>(
      [&](sim::EntityId entity, const Hero& hero) { looks_.bind(entity, hero_.sprite(hero, view)); });
  entities.each<Platform>([&](sim::EntityId entity, const Platform& platform) {
    looks_.bind(entity, render::MeshInstance{
                            cube_, standing(platform.size.z / 2, platform.size), {.color = kPlanks}});
  });
  entities.each<Coin>([&](sim::EntityId entity, Coin) {
    looks_.bind(entity, render::MeshInstance{ball_, standing(0.5f, {0.4f, 0.1f, 0.4f}), {.color = kGold}});
  });
  world.scene.clearSubmitted();
  looks_.submit(world.scene, previous, current, alpha);
}

}  // namespace relief::sandbox
