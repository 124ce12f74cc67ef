#include "stage.hpp"

#include <algorithm>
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
  scene.submitPusher(feet);
  const auto room = std::ranges::find_if(now.course.spawns, [&](const sim::Spawn& spawn) {
    return spawn.type == "room" && holds(roomOf(spawn), feet + (sim::kUp * 0.1f));
  });
  if (room != now.course.spawns.end()) {
    sim::Aabb above = roomOf(*room);
    above.min.z = std::min(above.min.z + numberOf(*room, "cut", 1, 0), above.max.z);
    scene.submitCutaway({.box = above});
  } else if (isLight_ && now.course.first("room") == nullptr) {
    scene.submitHighlight(cast_.thingOf(now.hero), {.silhouette = {255, 240, 200, 110}});
  } else {
    scene.submitCutaway({.position = feet, .strength = 0.75f});
  }

  const auto& route = now.entities().get<Route>(now.hero);
  if (!route.isUnderWay()) return;
  const glm::vec2 size(0.8f + (0.08f * std::sin(8 * now.since(0))));
  if (isLight_) {
    scene.submit({.image = marker_,
                  .position = route.goal + (sim::kUp * 0.02f),
                  .size = size,
                  .pivot = glm::vec2(0.5f),
                  .shape = render::Shape::Flat,
                  .artView = fromAbove_,
                  .lighting = render::Lighting::Unlit,
                  .castsShadows = false});
  } else {
    scene.submitDecal({.image = marker_, .position = route.goal, .size = size, .glows = true});
  }
}

void Stage::lighten() {
  if (std::exchange(isLight_, true)) return;
  render::Environment environment = world.scene.environment();
  environment.post = {};
  environment.shadows = {.cascades = 1,
                         .resolution = std::min(environment.shadows.resolution, 2048),
                         .softness = 0,
                         .lights = 0};
  if (environment.fog) environment.fog->shafts = environment.fog->shade = 0;
  environment.ambientOcclusion.reset();
  environment.bounce.reset();
  environment.wind.reset();
  world.scene.setEnvironment(environment);
  for (const render::WaterId id : std::exchange(world.water, {})) {
    render::Water water = world.scene.water(id);
    water.mirrors = false;
    // These kinds lie over art that shows water or ground already.
    if (water.wet > 0 || water.outline || water.depth) {
      world.scene.removeWater(id);
    } else {
      world.scene.updateWater(world.water.emplace_back(id), water);
    }
  }
  world.scene.setSamples(1);
  hours_ = Hours(world.spawns, environment);
  fromAbove_ = world.scene.addArtView({.mode = render::ProjectionMode::TopDown}).value_or(fromAbove_);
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
    glow_.burst(scene, now);
    cast_.submit(scene, now, view, seconds);
    Glow::submit(scene, now, !isLight_);
    mark(now);
  }
  world.advance(seconds);
}

}  // namespace relief::sandbox
