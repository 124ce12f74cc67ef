#include "cast.hpp"

#include <cmath>
#include <numbers>
#include <relief/game/app.hpp>
#include <relief/game/sheet_file.hpp>

#include "../rules/things.hpp"

namespace relief::sandbox {
namespace {

constexpr Color kPlanks{150, 108, 66, 255}, kGold{255, 200, 60, 255}, kClay{200, 120, 100, 255};
constexpr float kHeroTexels = 32 * std::numbers::sqrt2_v<float>;  // it is drawn for 64x32 diamonds
constexpr float kVanishSeconds = 0.4f;

std::string_view actionOf(sim::EntityId entity, const Instant& now) {
  const sim::Entities& entities = now.entities();
  const bool isDone = entities.find<Done>(entity) != nullptr;
  if (entities.find<Lamp>(entity) != nullptr) return isDone ? "on" : "off";
  if (entities.find<Foe>(entity) != nullptr) return isDone ? "squashed" : "walk";
  if (const auto* spring = entities.find<Spring>(entity))
    return spring->sprung != 0 && now.since(spring->sprung) < 0.4f ? "bounce" : "idle";
  if (const auto* hero = entities.find<Hero>(entity); hero != nullptr && hero->sideOn && !hero->body.ground &&
                                                      std::abs(hero->riseSpeed) > 0 && now.current.tick > 0)
    return hero->riseSpeed > 0 ? "jump" : "fall";
  const auto* gait = entities.find<Gait>(entity);
  return gait != nullptr && gait->stride > 0 ? "walk" : "idle";
}

// From 0 to 1, of a pickup that was taken or a foe that was squashed.
float shareGone(sim::EntityId entity, const Instant& now) {
  const auto* done = now.entities().find<Done>(entity);
  const bool isFoe = now.entities().find<Foe>(entity) != nullptr;
  if (done == nullptr || (!isFoe && now.entities().find<Pickup>(entity) == nullptr)) return 0;
  return std::clamp((now.since(done->at) - (isFoe ? 1.0f : 0.0f)) / kVanishSeconds, 0.0f, 1.0f);
}

}  // namespace

Result<Cast::Costume> Cast::costumeOf(const std::filesystem::path& file, float texels, render::Scene& scene) {
  if (const auto known = sheets_.find(file); known != sheets_.end()) return Costume{&known->second, texels};
  return game::loadSheet(file, scene).map([&](render::SpriteSheet&& art) {
    return Costume{&sheets_.emplace(file, Sheet{std::move(art)}).first->second, texels};
  });
}

Result<Cast> Cast::load(game::World& world, const std::filesystem::path& folder) {
  Cast cast;
  cast.cube_ = world.scene.addMesh(render::meshOf(render::Primitive::Cube));
  cast.ball_ = world.scene.addMesh(render::meshOf(render::Primitive::Sphere));
  const float texels = world.camera.pixelArt.value_or(world.camera.pixelsPerUnit);
  for (const sim::Spawn& spawn : world.spawns) {
    const std::string name = textOf(spawn, "sheet");
    Result<Costume> costume = Costume{};
    if (!name.empty() && (spawn.type == "spawn" || makerOf(spawn.type) != nullptr))
      costume = cast.costumeOf(folder / name, numberOf(spawn, "texels", texels, 0.01f), world.scene);
    if (!costume) return fail(costume.error());
    cast.costumes_.push_back(*costume);
    if (spawn.type == "spawn" && cast.hero_.sheet == nullptr) cast.hero_ = *costume;
  }
  if (cast.hero_.sheet != nullptr) return cast;
  return cast.costumeOf(game::asset("village/hero.json"), kHeroTexels, world.scene).map([&](Costume costume) {
    cast.hero_ = costume;
    return std::move(cast);
  });
}

// The facing is chosen here, from how the world heading looks through `view`.
render::Sprite Cast::act(sim::EntityId entity, const Costume& costume, const Instant& now,
                         const render::View& view, double seconds) {
  Sheet& sheet = *costume.sheet;
  const auto* gait = now.entities().find<Gait>(entity);
  const auto [found, isNew] = actors_.try_emplace(entity);
  Actor& actor = found->second;
  const auto clipFor = [&](std::string_view action) {
    auto set = sheet.facings.find(action);
    if (set == sheet.facings.end())
      set = sheet.facings.emplace(action, render::FacingSet::find(sheet.art, action)).first;
    const glm::vec2 heading = gait != nullptr ? gait->heading : Gait{}.heading;
    if (!set->second.empty()) return set->second.choose(heading, view);
    const float rightwards = gait != nullptr ? glm::dot(heading, view.groundDirection({1, 0})) : 1;
    return render::FacingSet::Choice{sheet.art.clip(action),
                                     std::abs(rightwards) > 0.1f ? rightwards < 0 : actor.mirrored};
  };
  const std::string_view action = actionOf(entity, now);
  render::FacingSet::Choice choice = clipFor(action);
  if (choice.clip == nullptr) choice = clipFor("idle");
  const render::Clip& clip = choice.clip != nullptr ? *choice.clip : sheet.art.all;
  if (action == actor.action) {
    actor.player.turnTo(clip);
  } else {
    actor.player.play(clip);
  }
  actor.action = action;
  actor.mirrored = choice.mirrored;
  actor.player.advance(isNew ? 0.37 * entity.index : seconds);  // so that no two keep time

  // The art is wider than the box that collides.
  render::Sprite sprite =
      sheet.art.sprite(actor.player.frame(), {.lighting = render::Lighting::Painted, .forward = 0.2f});
  sprite.scale.x *= choice.mirrored ? -1 : 1;
  return sprite;
}

void Cast::bindShape(sim::EntityId entity, const sim::Spawn& spawn, const Instant& now) {
  const auto bind = [&](render::MeshId mesh, float lift, glm::vec3 size, Color color, float turn = 0) {
    const sim::Transform pose{sim::kUp * (lift + (size.z / 2)), sim::turnAbout(sim::kUp, turn), size};
    looks_.bind(entity, render::MeshInstance{mesh, glm::mat4(sim::matrixOf(pose)), {.color = color}});
  };
  if (spawn.type == "platform") {
    bind(cube_, 0, spawn.size, kPlanks);
  } else if (now.entities().find<Pickup>(entity) != nullptr) {
    bind(ball_, 0.3f + shareGone(entity, now), {0.4f, 0.1f, 0.4f}, kGold, 3 * now.since(0));
  } else if (spawn.type != "block" && spawn.type != "hazard") {
    bind(ball_, 0, {0.5f, 0.5f, spawn.type == "person" || spawn.type == "lamp" ? 1.2f : 0.5f}, kClay);
  }
}

void Cast::submit(render::Scene& scene, const Instant& now, const render::View& view, double seconds) {
  const auto dress = [&](sim::EntityId entity, const Costume& costume, std::int8_t drawOrder) {
    render::Sprite sprite = act(entity, costume, now, view, seconds);
    const float gone = shareGone(entity, now);
    sprite.size = glm::vec2(scene.imageSize(sprite.image)) / costume.texels;
    sprite.color.a = static_cast<std::uint8_t>(255 * (1 - gone));
    sprite.drawOrder = drawOrder;
    sprite.cutsAway = false;
    if (now.entities().find<Pickup>(entity) != nullptr) sprite.position.z = gone * (2 - gone);
    looks_.bind(entity, sprite);
  };
  now.entities().each<Role>([&](sim::EntityId entity, const Role& role) {
    if (shareGone(entity, now) == 1) {
      looks_.unbind(entity);
    } else if (const Costume& costume = costumes_.at(role.spawn); costume.sheet != nullptr) {
      dress(entity, costume, now.entities().find<Gait>(entity) != nullptr ? 1 : 0);
    } else {
      bindShape(entity, now.spawnOf(role), now);
    }
  });
  dress(now.hero, hero_, 2);
  looks_.submit(scene, now.previous, now.current, now.alpha);
}

}  // namespace relief::sandbox
