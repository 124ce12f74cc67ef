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

bool sunCasts(const Environment& environment) { return environment.sun && environment.sun->shadows; }

bool showsShadeInFog(const Environment& environment) {
  const std::optional<Fog>& fog = environment.fog;
  return fog && fog->density > 0 && (fog->shafts > 0 || fog->shade > 0);
}

}  // namespace

void LightPlanner::begin(const ViewConstants& view, std::span<const Mirror> mirrors, bool mustSurvey) {
  const Environment& environment = scene_.environment;
  plan_.lights.choose(scene_, view, mirrors);
  plan_.shadows.servesMirrors = !mirrors.empty();
  const bool fogsBackground = environment.fog && environment.fog->background;
  if (mustSurvey || sunCasts(environment) || plan_.lights.anyShadowed || fogsBackground)
    survey_.update(drawables_, view);
  plan_.reach = survey_.bounds();
  if (fogsBackground && plan_.lights.anyScatter) {
    scene_.forEachLight([&](const Light& light) {
      if (light.scatter > 0) plan_.reach.add(Bounds{light.position, light.position}.grown(light.radius));
    });
  }
}

const LightPlan& LightPlanner::plan(const ViewConstants& view, const ShadowLimits& limits) {
  survey_.markHeard();
  ShadowPlan& shadows = plan_.shadows;
  shadows.steps.clear();
  shadows.batches.clear();
  shadows.usesLive = false;
  if (sunCasts(scene_.environment)) {
    sun_.addSteps(survey_, collector_, limits.mergesCopies, shadows);
    nextSun_.addNextSteps(nextFit_, nextShare_, survey_, collector_, shadows);
  }

  if (const LightBins& lights = plan_.lights; lights.anyShadowed) {
    lights_.place(lights.shadowed(), view, scene_.environment.shadows, limits, shadows);
    lights_.addSteps(lights.shadowed(), survey_, collector_, shadows);
  } else {
    lights_ = {};
    shadows.lightLayers = 0;
  }
  return plan_;
}

const LightPlan& LightPlanner::binFor(const ViewConstants& view) {
  if (plan_.lights.any) plan_.lights.fill(view, lights_.places(), plan_.shadows.lightResolution);
  return plan_;
}

FitRequest LightPlanner::requestFor(glm::vec3 direction, const ViewConstants& view,
                                    const ShadowLimits& limits) const {
  ShadowSettings settings = scene_.environment.shadows;
  const int side = (settings.resolution + kMapCells - 1) / kMapCells * kMapCells;
  settings.resolution = limits.fittingSide(side, settings.cascades);
  Bounds bounds = survey_.bounds();
  if (showsShadeInFog(scene_.environment) && !bounds.empty())
    bounds = withItsShadow(bounds, direction, viewDistanceOf(settings, view) / 4);
  return {view, bounds, direction, settings, 2 * survey_.artReach()};
}

void LightPlanner::fitSun(const ViewConstants& view, const ShadowLimits& limits) {
  const Environment& environment = scene_.environment;
  ShadowPlan& shadows = plan_.shadows;
  shadows.usesNext = shadows.takesNext = false;
  plan_.air = {};
  if (!sunCasts(environment)) {
    shadows.fit = {};
    sun_ = {};
    return;
  }
  const SunFollower::Aim aim = follower_.follow(
      environment.sun->direction, limits.holdsSun ? sunToleranceOf(shadows.fit, survey_.bounds()) : 0);
  shadows.takesNext = aim.takesNext && nextFit_.count > 0;
  if (shadows.takesNext) {
    sun_ = nextSun_;
    shadows.fit = nextFit_;
  }
  const FitRequest request = requestFor(aim.direction, view, limits);
  shadows.fit = fitCascades(request, shadows.fit);
  if (shadows.fit.count > 0 && showsShadeInFog(environment))
    plan_.air = foggyPartOf(request.scene, *environment.fog);

  nextFit_ =
      aim.next ? fitCascades(requestFor(*aim.next, view, limits), nextFit_.count > 0 ? nextFit_ : shadows.fit)
               : SunFit{};
  if (nextFit_.count != shadows.fit.count) nextFit_ = {};
  shadows.usesNext = nextFit_.count > 0;
  nextShare_ = aim.nextShare;
}

ShadowFootprints* LightPlanner::footprintsIn(const ViewConstants& view) {
  if (plan_.shadows.fit.count == 0) return nullptr;
  footprints_.begin(view, scene_.environment.shadows.softness);
  return &footprints_;
}

void LightPlanner::forget() {
  sun_ = nextSun_ = {};
  follower_ = {};
  lights_ = {};
}

}  // namespace relief::render
