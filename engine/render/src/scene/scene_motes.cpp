// The part of Scene that holds particles and splats.
#include <relief/core/assert.hpp>

#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

constexpr float kMost = 1e9f;  // times a life's square, it is still far inside a float

bool isValue(float value) { return isWithin(value, -kMost, kMost); }
bool isValue(glm::vec3 vector) { return isValue(vector.x) && isValue(vector.y) && isValue(vector.z); }
bool isRange(Range range, float least) {
  return isWithin(range.low, least, range.high) && range.high <= kMost;
}

template <class Value>
bool isCurve(const std::vector<CurveKey<Value>>& keys) {
  return std::ranges::all_of(keys, [](const auto& key) { return isWithin(key.time, 0.0f, 1.0f); }) &&
         std::ranges::is_sorted(keys, {}, &CurveKey<Value>::time);
}

void expectSound(const SceneData& data, const Emitter& emitter) {
  const auto require = [](bool condition, const char* explanation) {
    expect(condition, "InvalidEmitter", explanation);
  };
  for (const glm::vec3 vector : {emitter.position, emitter.velocity, emitter.gravity, emitter.wind})
    require(isValue(vector) && isValue(emitter.ground.value_or(0)),
            "an emitter's numbers must lie within 1e9");
  require(isWithin(glm::length(emitter.rotation), 1e-9f, kMost), "an emitter's rotation must have a length");
  for (const float amount : {emitter.rate, emitter.burstEvery, emitter.duration.value_or(0), emitter.warmup,
                             emitter.box.x, emitter.box.y, emitter.box.z, emitter.radius, emitter.drag,
                             emitter.turbulence, emitter.frameRate, emitter.stretch, emitter.softness}) {
    require(isWithin(amount, 0.0f, kMost), "an emitter's rates, times and sizes run from 0 to 1e9");
  }
  require(isRange(emitter.life, 0) && isRange(emitter.size, 0) &&
              isRange(emitter.speed.value_or(0), -kMost) && isRange(emitter.angle, -kMost) &&
              isRange(emitter.spin, -kMost),
          "a range must not run backwards, nor one of lives or sizes below 0");
  require(isWithin(emitter.spreadDegrees, 0.0f, 180.0f) && isWithin(emitter.bounce, 0.0f, 1.0f) &&
              isWithin(emitter.friction, 0.0f, 1.0f) && isWithin(emitter.turbulenceScale, 1e-3f, kMost),
          "spreadDegrees is 0 to 180, bounce and friction are 0 to 1, and turbulenceScale is at least 0.001");
  require(emitter.burst <= kMaxParticles, "a burst is at most kMaxParticles");
  require(isCurve(emitter.colorOverLife) && isCurve(emitter.sizeOverLife) &&
              std::ranges::all_of(emitter.sizeOverLife,
                                  [](CurveKey<float> key) { return isRange(key.value, 0); }),
          "a curve's times rise from 0 to 1, and no size is negative");
  for (const ImageId frame : emitter.frames)
    require(data.atlas.image(frame).count == 1, "a particle's image is at most 2,046 texels a side");
  if (emitter.mesh) {
    static_cast<void>(data.library.mesh(emitter.mesh->mesh));
    static_cast<void>(data.library.material(emitter.mesh->material));
  }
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
  expectSound(*data_, emitter);
  // A copy, since it may be one of this scene's, which adding can move.
  return data_->emitters.all().idOf<EmitterId>(data_->emitters.add(Emitter(emitter)));
}
void Scene::updateEmitter(EmitterId id, const Emitter& emitter) {
  expectSound(*data_, emitter);
  data_->emitters.update(emitterIndex(*data_, id), emitter);
}
void Scene::removeEmitter(EmitterId id) { data_->emitters.remove(emitterIndex(*data_, id)); }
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
  expect(isWithin<double>(seconds, 0, kMost), "InvalidTime", "particles advance by 0 to 1e9 seconds");
  data_->emitters.advance(seconds);
}

Result<SplatSetId> Scene::addSplatSet(const SplatSet& set) { return data_->clouds.addSet(set); }
CloudId Scene::addCloud(const SplatCloud& cloud) {
  return data_->clouds.all().idOf<CloudId>(data_->clouds.add(cloud));
}
void Scene::updateCloud(CloudId id, const SplatCloud& cloud) {
  data_->clouds.update(cloudIndex(*data_, id), cloud);
}
void Scene::removeCloud(CloudId id) { data_->clouds.remove(cloudIndex(*data_, id)); }

}  // namespace relief::render
