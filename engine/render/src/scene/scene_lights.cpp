// The part of Scene that holds light and fog.
#include <relief/core/assert.hpp>
#include <utility>

#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

Light repaired(Light light, const Light& before, Repair& repair) {
  repair.finite(light.position, "position", before.position);
  repair.amount(light.intensity, "intensity", before.intensity);
  repair.amount(light.radius, "radius", before.radius);
  if (!light.spot) return light;
  const Spot earlier = before.spot.value_or(Spot{});
  repairDirection(repair, light.spot->direction, "direction", earlier.direction);
  repair.clamp(light.spot->angleDegrees, "angle", 0, 180, earlier.angleDegrees);
  repair.share(light.spot->softness, "softness", earlier.softness);
  return light;
}

void repairSun(Sun& sun, const Sun& before, Repair repair) {
  repairDirection(repair, sun.direction, "direction", before.direction);
  repair.amount(sun.intensity, "intensity", before.intensity);
}

void repairFog(Fog& fog, const Fog& before, Repair repair) {
  repair.amount(fog.density, "density", before.density);
  repair.finite(fog.falloff, "falloff", before.falloff);
  repair.finite(fog.height, "height", before.height);
  repair.finite(fog.start, "start", before.start);
  repair.amount(fog.shafts, "shafts", before.shafts);
  repair.share(fog.shade, "shade", before.shade);
}

void repairShadows(ShadowSettings& shadows, const ShadowSettings& before, Repair repair) {
  repair.clamp(shadows.cascades, "cascades", 1, kMaxCascades, 0);
  repair.clamp(shadows.resolution, "resolution", kMinShadowResolution, kMaxShadowResolution, 0);
  repair.clamp(shadows.lightResolution, "lightResolution", kMinShadowResolution, kMaxLightShadowResolution,
               0);
  repair.clamp(shadows.softness, "softness", 0, 3, 0);
  repair.clamp(shadows.lights, "lights", 0, kMaxShadowedLights, 0);
  const float distance = shadows.viewDistance.value_or(1);
  if (std::isnan(distance) || distance <= 0 || distance > Repair::kLargest) {
    repair.reject("viewDistance", "is not a finite number above 0");
    shadows.viewDistance = before.viewDistance;
  }
}

void repairPost(Post& post, const Post& before, Repair repair) {
  if (post.bloom) {
    const Bloom earlier = before.bloom.value_or(Bloom{});
    repair.amount(post.bloom->threshold, "bloom threshold", earlier.threshold);
    repair.amount(post.bloom->intensity, "bloom intensity", earlier.intensity);
    repair.share(post.bloom->spread, "bloom spread", earlier.spread);
  }
  if (post.focus) {
    const Focus earlier = before.focus.value_or(Focus{});
    repair.finite(post.focus->offset, "focus offset", earlier.offset);
    repair.amount(post.focus->range, "focus range", earlier.range);
    repair.amount(post.focus->fade, "focus fade", earlier.fade);
    repair.clamp(post.focus->blur, "focus blur", 0, 0.05f, earlier.blur);
    repair.share(post.focus->tilt, "focus tilt", earlier.tilt);
  }
  repair.amount(post.grade.exposure, "exposure", before.grade.exposure);
  repair.amount(post.grade.contrast, "contrast", before.grade.contrast);
  repair.amount(post.grade.saturation, "saturation", before.grade.saturation);
  repair.share(post.grade.vignette, "vignette", before.grade.vignette);
}

void expectTable(const Grade& grade, const MeshLibrary& library) {
  if (!library.has(grade.table)) return;
  const glm::ivec2 size = library.texture(*grade.table).size();
  expect(size.y > 1 && size.x == size.y * size.y, "InvalidPost",
         "a look-up table is N squares of N by N in a row");
}

std::uint32_t lightIndex(const SceneData& data, LightId id) {
  expect(data.lights.contains(id), "StaleLight", "the light was removed, or is not of this scene");
  return id.index;
}

}  // namespace

const Environment& Scene::environment() const { return data_->environment; }

void Scene::setEnvironment(const Environment& environment) {
  expectTable(environment.post.grade, data_->library);
  const Environment before = std::exchange(data_->environment, Environment(environment));
  auto& [ambient, sun, fog, shadows, post, transparency] = data_->environment;
  if (sun) repairSun(*sun, before.sun.value_or(Sun{}), data_->repair("the sun"));
  if (fog) repairFog(*fog, before.fog.value_or(Fog{}), data_->repair("the fog"));
  repairShadows(shadows, before.shadows, data_->repair("a shadow map"));
  repairPost(post, before.post, data_->repair("the picture"));
}

LightId Scene::addLight(const Light& light) {
  Repair repair = data_->repair("a light");
  Light added = repaired(light, {}, repair);
  if (repair.hasRejected()) added.intensity = 0;
  return data_->lights.idOf<LightId>(data_->lights.add(added));
}
void Scene::updateLight(LightId id, const Light& light) {
  Repair repair = data_->repair("a light");
  Light& kept = data_->lights[lightIndex(*data_, id)];
  kept = repaired(light, kept, repair);
}
void Scene::removeLight(LightId id) { data_->lights.remove(lightIndex(*data_, id)); }
void Scene::submitLight(const Light& light) {
  Repair repair = data_->repair("a light");
  const Light submitted = repaired(light, {}, repair);
  if (!repair.hasRejected()) data_->submittedLights.push_back(submitted);
}

}  // namespace relief::render
