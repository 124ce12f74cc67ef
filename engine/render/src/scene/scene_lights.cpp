// The part of Scene that holds light and fog.
#include <cmath>
#include <relief/core/assert.hpp>

#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

Light checked(const Light& light) {
  expect(isFinite(light.position) && isAmount(light.intensity) && isAmount(light.radius), "InvalidLight",
         "a light's numbers must be finite, and its intensity and radius not negative");
  expect(!light.spot ||
             (isDirection(light.spot->direction) && isWithin(light.spot->angleDegrees, 0.0f, 180.0f) &&
              isWithin(light.spot->softness, 0.0f, 1.0f)),
         "InvalidLight", "a spot needs a direction, an angle from 0 to 180 and a softness from 0 to 1");
  return light;
}

void expectPost(const Post& post, const MeshLibrary& library) {
  const auto& [bloom, focus, toneMapping, grade] = post;
  expect(!bloom || (isAmount(bloom->threshold) && isAmount(bloom->intensity) &&
                    isWithin(bloom->spread, 0.0f, 1.0f)),
         "InvalidPost", "bloom's numbers must be finite and not negative, and its spread at most 1");
  expect(!focus || (std::isfinite(focus->offset) && isAmount(focus->range) && isAmount(focus->fade) &&
                    isWithin(focus->blur, 0.0f, 0.05f) && isWithin(focus->tilt, 0.0f, 1.0f)),
         "InvalidPost", "a number of the focus is outside the range that post.hpp gives");
  expect(isAmount(grade.exposure) && isAmount(grade.contrast) && isAmount(grade.saturation) &&
             isWithin(grade.vignette, 0.0f, 1.0f),
         "InvalidPost", "a grade's numbers must be finite and not negative, and its vignette at most 1");
  if (!grade.table) return;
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
  const auto& [ambient, sun, fog, shadows, post] = environment;
  expectPost(post, data_->library);
  expect(!sun || (isDirection(sun->direction) && isAmount(sun->intensity)), "InvalidSun",
         "the sun needs a direction, and an intensity that is not negative");
  expect(!fog || (isAmount(fog->density) && isAmount(fog->shafts) && isWithin(fog->shade, 0.0f, 1.0f) &&
                  std::isfinite(fog->falloff + fog->height + fog->start)),
         "InvalidFog",
         "fog's numbers must be finite, its density and shafts not negative, and its shade 0 to 1");
  expect(isWithin(shadows.cascades, 1, kMaxCascades) &&
             isWithin(shadows.resolution, kMinShadowResolution, kMaxShadowResolution) &&
             isWithin(shadows.lightResolution, kMinShadowResolution, kMaxLightShadowResolution) &&
             isWithin(shadows.softness, 0, 3) && isWithin(shadows.lights, 0, kMaxShadowedLights) &&
             isAmount(shadows.viewDistance.value_or(1)) && shadows.viewDistance != 0.0f,
         "InvalidShadows", "a shadow setting is outside the range that light.hpp gives");
  data_->environment = environment;
}

LightId Scene::addLight(const Light& light) {
  return data_->lights.idOf<LightId>(data_->lights.add(checked(light)));
}
void Scene::updateLight(LightId id, const Light& light) {
  data_->lights[lightIndex(*data_, id)] = checked(light);
}
void Scene::removeLight(LightId id) { data_->lights.remove(lightIndex(*data_, id)); }
void Scene::submitLight(const Light& light) { data_->submittedLights.push_back(checked(light)); }

}  // namespace relief::render
