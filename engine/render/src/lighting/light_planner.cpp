#include "lighting/light_planner.hpp"

#include <utility>

namespace relief::render {
namespace {

// The scene and its shadow, down to its floor.
Bounds withItsShadow(Bounds scene, glm::vec3 sunDirection, double longest) {
  const glm::dvec3 way = glm::normalize(glm::dvec3(sunDirection));
  const double length = std::min(scene.size().z / std::max(std::abs(way.z), 1e-6), longest);
  scene.add(scene.moved(glm::dvec3(way.x, way.y, 0) * length));
  return scene;
}

// Without the heights at which there is too little fog to see.
Bounds foggyPartOf(Bounds air, const Fog& fog) {
  constexpr double kFaintest = 1e-3;  // This is the optical depth of all the fog above, straight up.
  if (fog.falloff > 0) {
    const double top = fog.height + (std::log(fog.density / (fog.falloff * kFaintest)) / fog.falloff);
    air.high.z = std::min(air.high.z, top);
  }
  return air;
}

}  // namespace

const LightPlan& LightPlanner::plan(const ViewConstants& view, const ShadowLimits& limits) {
  ShadowPlan& shadows = plan_.shadows;
  shadows.steps.clear();
  shadows.batches.clear();
  shadows.usesLive = false;
  plan_.air = {};
  LightBins& lights = plan_.lights;
  lights.choose(scene_, view);
  const bool sunCasts = scene_.environment.sun && scene_.environment.sun->shadows;
  if (sunCasts || lights.anyShadowed) survey_.update(drawables_, view);
  if (sunCasts) {
    fitSun(view, limits);
  } else {
    shadows.fit = {};
  }
  sun_.addSteps(survey_, collector_, limits.mergesCopies, shadows);

  std::array<int, kMaxShadowedLights> layers{};
  if (lights.anyShadowed) {
    lights_.addSteps(
        lights.shadowed(), layers, survey_, collector_,
        [&](int maps) { return limits.fittingSide(scene_.environment.shadows.lightResolution, maps); },
        shadows);
  } else {
    lights_ = {};
    shadows.lightLayers = 0;
  }
  if (lights.any) lights.fill(view, layers);
  return plan_;
}

void LightPlanner::fitSun(const ViewConstants& view, const ShadowLimits& limits) {
  const auto& [ambient, sun, fog, wanted, post, transparency] = scene_.environment;
  ShadowSettings settings = wanted;
  const int side = (wanted.resolution + kMapCells - 1) / kMapCells * kMapCells;
  settings.resolution = limits.fittingSide(side, wanted.cascades);
  Bounds bounds = survey_.bounds();
  if (fog && fog->density > 0 && (fog->shafts > 0 || fog->shade > 0) && !bounds.empty()) {
    bounds = withItsShadow(bounds, sun->direction, viewDistanceOf(settings, view) / 4);
    plan_.air = foggyPartOf(bounds, *fog);
  }
  plan_.shadows.fit =
      fitCascades({view, bounds, sun->direction, settings, 2 * survey_.artReach()}, plan_.shadows.fit);
  if (plan_.shadows.fit.count == 0) plan_.air = {};
}

void LightPlanner::forget() {
  sun_ = {};
  lights_ = {};
}

}  // namespace relief::render
