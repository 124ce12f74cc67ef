// The part of Scene that holds particles and splats.
#include <relief/core/assert.hpp>

#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

constexpr float kMost = 1e9f;  // Times a life's square, it is still far inside a float.

void repairVector(Repair& repair, glm::vec3& vector, const char* field, float least, glm::vec3 before) {
  repair.finite(vector, field, before);
  for (int axis = 0; axis < 3; ++axis) repair.clamp(vector[axis], field, least, kMost, 0);
}

void repairRange(Repair& repair, Range& range, const char* field, float least, Range before) {
  repair.clamp(range.low, field, least, kMost, before.low);
  repair.clamp(range.high, field, range.low, kMost, std::max(before.high, range.low));
}

template <class Value>
void repairTimes(Repair& repair, std::vector<CurveKey<Value>>& keys, const char* field) {
  float last = 0;
  for (CurveKey<Value>& key : keys) {
    repair.clamp(key.time, field, last, 1, last);
    last = key.time;
  }
}

Emitter repaired(const SceneData& data, Emitter emitter, const Emitter& before, Repair& repair) {
  for (const ImageId frame : emitter.frames)
    expect(data.atlas.image(frame).count == 1, "InvalidEmitter",
           "a particle's image is at most 2,046 texels a side");
  if (emitter.mesh) {
    static_cast<void>(data.library.mesh(emitter.mesh->mesh));
    static_cast<void>(data.library.material(emitter.mesh->material));
  }
  if (emitter.trail) {
    expect(data.atlas.image(emitter.trail->image).count == 1, "InvalidEmitter",
           "a trail's image is at most 2,046 texels a side");
    repair.clamp(emitter.trail->seconds, "trail's seconds", 0, kMaxTrailSeconds, 0);
    repair.clamp(emitter.trail->width, "trail's width", 0, kMost, 1);
  }
  if (emitter.splash) {
    expect(data.atlas.image(emitter.splash->image.value_or(ImageId::White)).count == 1, "InvalidEmitter",
           "a splash's image is at most 2,046 texels a side");
    repair.clamp(emitter.splash->size, "splash's size", 0, kMost, 0);
    repair.clamp(emitter.splash->seconds, "splash's seconds", 0, kMost, 0);
  }
  data.effects.expectKnown(emitter.effect);
  using E = Emitter;
  for (const auto& [member, field] : {std::pair(&E::position, "position"),
                                      {&E::velocity, "velocity"},
                                      {&E::gravity, "gravity"},
                                      {&E::wind, "wind"}})
    repairVector(repair, emitter.*member, field, -kMost, before.*member);
  repairVector(repair, emitter.box, "box", 0, before.box);
  repairDirection(repair, emitter.rotation, "rotation", before.rotation);
  for (const auto& [member, field] : {std::pair(&E::rate, "rate"),
                                      {&E::burstEvery, "burstEvery"},
                                      {&E::warmup, "warmup"},
                                      {&E::radius, "radius"},
                                      {&E::drag, "drag"},
                                      {&E::turbulence, "turbulence"},
                                      {&E::frameRate, "frameRate"},
                                      {&E::stretch, "stretch"},
                                      {&E::softness, "softness"}})
    repair.clamp(emitter.*member, field, 0, kMost, before.*member);
  repair.clamp(emitter.spreadDegrees, "spread", 0, 180, before.spreadDegrees);
  repair.clamp(emitter.turbulenceScale, "turbulenceScale", 1e-3f, kMost, before.turbulenceScale);
  repair.share(emitter.bounce, "bounce", before.bounce);
  repair.share(emitter.friction, "friction", before.friction);
  repair.clamp(emitter.burst, "burst", 0, kMaxParticles, 0);
  if (emitter.duration)
    repair.clamp(*emitter.duration, "duration", 0, kMost, before.duration.value_or(kMost));
  if (emitter.ground) repair.clamp(*emitter.ground, "ground", -kMost, kMost, before.ground.value_or(-kMost));
  if (emitter.speed) repairRange(repair, *emitter.speed, "speed", -kMost, launchSpeedOf(before));
  repairRange(repair, emitter.life, "life", 0, before.life);
  repairRange(repair, emitter.size, "size", 0, before.size);
  repairRange(repair, emitter.angle, "angle", -kMost, before.angle);
  repairRange(repair, emitter.spin, "spin", -kMost, before.spin);
  repairTimes(repair, emitter.colorOverLife, "colorOverLife");
  repairTimes(repair, emitter.sizeOverLife, "sizeOverLife");
  for (CurveKey<float>& key : emitter.sizeOverLife) repair.clamp(key.value, "sizeOverLife", 0, kMost, 1);
  return emitter;
}

SplatCloud repaired(SplatCloud cloud, const SplatCloud& before, Repair& repair) {
  repair.finite(cloud.position, "position", before.position);
  repairDirection(repair, cloud.rotation, "rotation", before.rotation);
  repair.finite(cloud.scale, "scale", before.scale);
  return cloud;
}

std::uint32_t emitterIndex(const SceneData& data, EmitterId id) {
  expect(data.emitters.all().contains(id), "StaleEmitter",
         "the emitter was removed, or is not of this scene");
  return id.index;
}

std::uint32_t cloudIndex(const SceneData& data, CloudId id) {
  expect(data.clouds.all().contains(id), "StaleCloud", "the cloud was removed, or is not of this scene");
  return id.index;
}

}  // namespace

EmitterId Scene::addEmitter(const Emitter& emitter) {
  Repair repair = data_->repair("an emitter");
  Emitter added = repaired(*data_, emitter, {}, repair);
  if (repair.hasRejected()) {
    added.rate = 0;
    added.burst = 0;
  }
  return data_->emitters.all().idOf<EmitterId>(data_->emitters.add(added));
}
void Scene::updateEmitter(EmitterId id, const Emitter& emitter) {
  const std::uint32_t index = emitterIndex(*data_, id);
  Repair repair = data_->repair("an emitter");
  // The scratch copy keeps its lists' memory, so a frame allocates nothing.
  Emitter& updated = data_->emitters.scratch = emitter;
  updated = repaired(*data_, std::move(updated), data_->emitters.all()[index].settings(), repair);
  data_->emitters.update(index, updated);
}
void Scene::teleportEmitter(EmitterId id, glm::vec3 position) {
  const std::uint32_t index = emitterIndex(*data_, id);
  Repair repair = data_->repair("an emitter");
  repairVector(repair, position, "position", -kMost, data_->emitters.all()[index].settings().position);
  data_->emitters.teleport(index, position);
}
void Scene::removeEmitter(EmitterId id) {
  data_->emitters.remove(emitterIndex(*data_, id));
  setViewMask(id, kAllViews);
}
const Emitter& Scene::emitter(EmitterId id) const {
  return data_->emitters.all()[emitterIndex(*data_, id)].settings();
}
void Scene::burst(EmitterId id, std::uint32_t count) {
  data_->emitters.burst(emitterIndex(*data_, id), count);
}
std::size_t Scene::particleCount(EmitterId id) const {
  return data_->emitters.all()[emitterIndex(*data_, id)].countAlive();
}
void Scene::advanceParticles(double seconds) {
  seconds = detail::repairedSeconds(seconds, data_->warned, "a scene");
  data_->seconds += seconds;
  data_->emitters.advance(seconds);
}

void Scene::setObstacles(std::span<const sim::Obb> boxes) {
  data_->obstacles.assign(boxes.begin(), boxes.end());
  std::erase_if(data_->obstacles, [this](const sim::Obb& box) {
    const auto& [center, axes, half] = box;
    if (isFinite(center + half + axes[0] + axes[1] + axes[2])) return false;
    data_->repair("an obstacle").reject("box", "is not finite");
    return true;
  });
  ++data_->obstacleRevision;
}

CloudId Scene::addCloud(const SplatCloud& cloud) {
  Repair repair = data_->repair("a cloud");
  SplatCloud added = repaired(cloud, {}, repair);
  if (repair.hasRejected()) added.color.a = 0;
  return data_->clouds.all().idOf<CloudId>(data_->clouds.add(added));
}
void Scene::updateCloud(CloudId id, const SplatCloud& cloud) {
  const std::uint32_t index = cloudIndex(*data_, id);
  Repair repair = data_->repair("a cloud");
  data_->clouds.update(index, repaired(cloud, data_->clouds.all()[index].settings, repair));
}
void Scene::removeCloud(CloudId id) {
  data_->clouds.remove(cloudIndex(*data_, id));
  setViewMask(id, kAllViews);
}

}  // namespace relief::render
