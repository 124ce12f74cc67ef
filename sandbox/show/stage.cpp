#include "stage.hpp"

#include <cmath>
#include <relief/game/app.hpp>

#include "../rules/folk.hpp"

namespace relief::sandbox {

Result<Stage> Stage::of(game::World world, const std::filesystem::path& file) {
  constexpr Color kBackdrop{22, 38, 43, 255};
  if (world.scene.settings().background.a < 255) world.scene.setBackground(kBackdrop);
  Result<Cast> cast = Cast::load(world, file.parent_path());
  if (!cast) return fail(cast.error());
  const Result<Hud> hud = Hud::load(world.scene);
  if (!hud) return fail(hud.error());
  return game::loadImage(game::asset("ui/marker.png"), world.scene).map([&](render::ImageId marker) {
    return Stage(std::move(world), std::move(*cast), *hud, marker);
  });
}

Stage::Stage(game::World loaded, Cast cast, Hud loadedHud, render::ImageId marker)
    : world(std::move(loaded)),
      hud(loadedHud),
      cast_(std::move(cast)),
      hours_(world.spawns, world.scene.environment()),
      glow_(world.scene),
      marker_(marker) {
  for (const game::WorldThing& thing : world.things) {
    const auto* emitter = std::get_if<render::EmitterId>(&thing.thing);
    if (emitter != nullptr && thing.id.starts_with("sky"))
      sky_.emplace_back(*emitter, world.scene.emitter(*emitter).position - glm::vec3(world.camera.center));
  }
}

void Stage::mark(const Instant& now) {
  render::Scene& scene = world.scene;
  now.entities().each<Person>([&](sim::EntityId entity, const Person& person) {
    if (person.speaksSince != 0)
      scene.submitHighlight(cast_.thingOf(entity), {.outline = {255, 240, 200, 200}});
  });
  if (now.course.sideOn) return;

  const glm::vec3 feet = now.placeOf(now.hero);
  render::Cutaway cutaway{.position = feet, .strength = 0.75f};
  for (const sim::Spawn& spawn : now.course.spawns) {
    if (spawn.type != "room" || !holds(roomOf(spawn), feet + (sim::kUp * 0.1f))) continue;
    sim::Aabb above = roomOf(spawn);
    above.min.z = std::min(above.min.z + numberOf(spawn, "cut", 1, 0), above.max.z);
    cutaway = {.box = above};
  }
  scene.submitCutaway(cutaway);

  if (const auto& route = now.entities().get<Route>(now.hero); route.isUnderWay()) {
    const float size = 0.8f + (0.08f * std::sin(8 * now.since(0)));
    scene.submitDecal({.image = marker_, .position = route.goal, .size = glm::vec2(size), .glows = true});
  }
}

void Stage::show(const Instant& now, const render::View& view, double seconds) {
  render::Scene& scene = world.scene;
  scene.clearSubmitted();
  for (const auto& [id, offset] : sky_) {
    render::Emitter emitter = scene.emitter(id);
    emitter.position = glm::vec3(view.origin) + offset;
    scene.updateEmitter(id, emitter);
  }
  if (isPlayable()) {
    world.scrollTo(view.origin);
    std::size_t seen = 0;
    now.entities().each<Breach>([&](sim::EntityId, const Breach& breach) {
      if (++seen > breaches_) world.breach(breach.hole);
    });
    breaches_ = seen;
    if (keepsHours && !hours_.empty()) {
      render::Environment environment = scene.environment();
      hours_.light(environment, now.seconds());
      scene.setEnvironment(environment);
    }
    cast_.submit(scene, now, view, seconds);
    glow_.submit(scene, now);
    mark(now);
  }
  world.advance(seconds);
}

}  // namespace relief::sandbox
