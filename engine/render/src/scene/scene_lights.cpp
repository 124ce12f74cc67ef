// The part of Scene that holds light and fog.
#include <relief/core/assert.hpp>
#include <utility>

#include "relief_options.hpp"
#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

Light repaired(Light light, const Light& before, Repair& repair) {
  repair.finite(light.position, "position", before.position);
  repair.amount(light.intensity, "intensity", before.intensity);
  repair.amount(light.radius, "radius", before.radius);
  repair.amount(light.scatter, "scatter", before.scatter);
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

void repairIndirectLight(Environment& environment, const Environment& before, const SceneData& data) {
  if (std::optional<Sky>& sky = environment.sky)
    data.repair("the sky").amount(sky->intensity, "intensity", before.sky.value_or(Sky{}).intensity);
  if (std::optional<AmbientOcclusion>& occlusion = environment.ambientOcclusion) {
    Repair repair = data.repair("the ambient occlusion");
    const AmbientOcclusion earlier = before.ambientOcclusion.value_or(AmbientOcclusion{});
    repair.clamp(occlusion->radius, "radius", 1e-3f, 1000, earlier.radius);
    repair.clamp(occlusion->strength, "strength", 0, 4, earlier.strength);
  }
  if (std::optional<Bounce>& bounce = environment.bounce) {
    Repair repair = data.repair("the bounced light");
    if (RELIEF_WITH_BOUNCE == 0) repair.reject("setting", "needs Relief to be built with RELIEF_WITH_BOUNCE");
    repair.clamp(bounce->strength, "strength", 0, 4, before.bounce.value_or(Bounce{}).strength);
    repair.clamp(bounce->rays, "rays", kMinProbeRays, kMaxProbeRays, 0);
    if (bounce->spacing) repair.clamp(*bounce->spacing, "spacing", kMinProbeSpacing, kMaxProbeSpacing, 1);
  }
}

void repairWind(Wind& wind, const Wind& before, Repair repair) {
  repairDirection(repair, wind.direction, "direction", before.direction);
  repair.clamp(wind.strength, "strength", 0, 100, before.strength);
  repair.share(wind.gusts, "gusts", before.gusts);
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
  for (const EffectId effect : environment.post.effects) data_->effects.expectKnown(effect);
  const Environment before = std::exchange(data_->environment, Environment(environment));
  Environment& now = data_->environment;
  if (now.sun) repairSun(*now.sun, before.sun.value_or(Sun{}), data_->repair("the sun"));
  if (now.fog) repairFog(*now.fog, before.fog.value_or(Fog{}), data_->repair("the fog"));
  if (now.wind) repairWind(*now.wind, before.wind.value_or(Wind{}), data_->repair("the wind"));
  repairShadows(now.shadows, before.shadows, data_->repair("a shadow map"));
  repairPost(now.post, before.post, data_->repair("the picture"));
  repairIndirectLight(now, before, *data_);
}

void Scene::submitPusher(glm::vec3 feet, float radius) {
  Repair repair = data_->repair("a pusher");
  repair.finite(feet, "feet", {});
  repair.amount(radius, "radius", 0);
  if (!repair.hasRejected() && radius > 0) data_->pushers.emplace_back(feet, radius);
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
