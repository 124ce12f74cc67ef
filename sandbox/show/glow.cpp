#include "glow.hpp"

#include <cmath>

#include "hours.hpp"

namespace relief::sandbox {
namespace {

constexpr Color kFlame{255, 168, 80, 255};

render::Emitter sparks() {
  return {.life = {0.35f, 0.8f},
          .shape = render::EmitterShape::Sphere,
          .radius = 0.15f,
          .speed = render::Range(1.2f, 3),
          .gravity = {0, 0, -3},
          .drag = 2.5f,
          .size = {0.06f, 0.11f},
          .color = {255, 226, 140, 255},
          .sizeOverLife = {{0.5f, 1}, {1, 0}},
          .blend = render::Blend::Add};
}

render::Emitter rubble() {
  return {.life = {0.5f, 1},
          .shape = render::EmitterShape::Sphere,
          .radius = 0.6f,
          .speed = render::Range(1, 4),
          .gravity = {0, 0, -14},
          .size = {0.08f, 0.2f},
          .spin = {-8, 8},
          .color = {150, 144, 136, 255},
          .sizeOverLife = {{0.7f, 1}, {1, 0}},
          .lighting = render::Lighting::Painted};
}

void burstAt(render::Scene& scene, render::EmitterId id, glm::vec3 place, std::uint32_t count) {
  render::Emitter emitter = scene.emitter(id);
  emitter.position = place;
  scene.updateEmitter(id, emitter);
  scene.burst(id, count);
}

glm::vec3 flameOf(const sim::Spawn& lamp) {
  return lamp.transform.position + lamp.property("flame", sim::kUp * 1.4f);
}

}  // namespace

Glow::Glow(render::Scene& scene) : sparks_(scene.addEmitter(sparks())), rubble_(scene.addEmitter(rubble())) {}

void Glow::burst(render::Scene& scene, const Instant& now) const {
  const sim::Entities& entities = now.entities();
  entities.each<Done, Role>([&](sim::EntityId entity, Done done, const Role& role) {
    const bool isLamp = entities.find<Lamp>(entity) != nullptr;
    if (!now.isNew(done.at) || now.spawnOf(role).type == "person") return;
    burstAt(scene, sparks_, isLamp ? flameOf(now.spawnOf(role)) : now.placeOf(entity) + (sim::kUp * 0.4f),
            isLamp ? 36 : 16);
  });
  entities.each<Breach>([&](sim::EntityId, const Breach& breach) {
    if (now.isNew(breach.at)) burstAt(scene, rubble_, (breach.hole.min + breach.hole.max) / 2.0, 70);
  });
}

void Glow::submit(render::Scene& scene, const Instant& now, bool lightsFog) {
  const sim::Entities& entities = now.entities();
  // In a scene with no light, the first lamp would put out all else.
  if (!scene.environment().ambient && !scene.environment().sun && !scene.environment().sky) return;

  entities.each<Lamp, Done, Role>([&](sim::EntityId entity, Lamp, Done done, const Role& role) {
    const sim::Spawn& spawn = now.spawnOf(role);
    const float age = now.since(done.at);
    const float beat = age + static_cast<float>(entity.index);
    const float flicker = 1 + (0.07f * std::sin(11 * beat)) + (0.05f * std::sin(17.3f * beat));
    scene.submitLight({flameOf(spawn), kFlame, 1.3f * flicker * std::clamp(3 * age, 0.0f, 1.0f),
                       numberOf(spawn, "radius", 5, 0.1f), !now.course.sideOn, std::nullopt,
                       lightsFog ? numberOf(spawn, "scatter", 0, 0) : 0});
  });
  entities.each<Pickup, Role>([&](sim::EntityId entity, Pickup, const Role& role) {
    const Color color = colorOf(now.spawnOf(role), "glow", kTransparent);
    if (color.a == 0 || entities.find<Done>(entity) != nullptr) return;
    const glm::vec3 lift = now.course.sideOn ? glm::vec3(0, -0.6f, 0.4f) : sim::kUp * 0.6f;
    scene.submitLight({now.placeOf(entity) + lift, color, 0.8f, 1.9f, false});
  });
}

}  // namespace relief::sandbox
