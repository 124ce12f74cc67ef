#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

int integerOr(JsonObject& object, const std::string& key, int least, int most, int fallback) {
  return object.integer(key, {static_cast<double>(least), static_cast<double>(most)}, fallback)
      .value_or(fallback);
}

glm::vec3 checkedDirection(JsonObject& object, glm::vec3 direction) {
  if (direction == glm::vec3(0)) object.fault("direction", "a direction cannot be [0, 0, 0]");
  return direction;
}

// The defaults here are those of render/light.hpp, spelled as a level spells them, so that writing one out
// leaves the digest alone.
render::Sun readSun(JsonObject& sun) {
  sun.text("id");
  return {checkedDirection(sun, vectorOr<3>(sun, "direction", kAny, {-1, 0.4, -1})),
          sun.color("color", kWhite), numberOr(sun, "intensity", kNotNegative, 1),
          flag(sun, "shadows", true)};
}

render::Fog readFog(JsonObject& fog) {
  fog.text("id");
  return {.color = fog.color("color", kWhite),
          .density = numberOr(fog, "density", kNotNegative, 0.05),
          .falloff = numberOr(fog, "falloff", {-1000, 1000}, 0),
          .height = numberOr(fog, "height", kAny, 0),
          .start = numberOr(fog, "start", kAny, 20),
          .shafts = numberOr(fog, "shafts", kNotNegative, 0),
          .shade = numberOr(fog, "shade", kShare, 0),
          .background = flag(fog, "background")};
}

render::Sky readSky(JsonObject& sky) {
  const render::Sky usual;
  return {sky.color("zenith", usual.zenith), sky.color("horizon", usual.horizon),
          sky.color("ground", usual.ground), numberOr(sky, "intensity", {0, 1000}, 1)};
}

render::AmbientOcclusion readOcclusion(JsonObject& occlusion) {
  return {numberOr(occlusion, "radius", {0.01, 100}, 1), numberOr(occlusion, "strength", {0, 4}, 1)};
}

render::Bounce readBounce(JsonObject& bounce) {
  using namespace render;
  return {numberOr(bounce, "strength", {0, 4}, 1),
          bounce.number("spacing", {kMinProbeSpacing, kMaxProbeSpacing}),
          integerOr(bounce, "rays", kMinProbeRays, kMaxProbeRays, Bounce{}.rays)};
}

render::Wind readWind(JsonObject& wind) {
  const glm::vec2 direction = vectorOr<2>(wind, "direction", kAny, {1, 0});
  if (direction == glm::vec2(0)) wind.fault("direction", "a direction cannot be [0, 0]");
  return {direction, numberOr(wind, "strength", {0, 100}, 1), numberOr(wind, "gusts", kShare, 0.5)};
}

render::ShadowSettings readShadows(JsonObject& shadows) {
  using namespace render;
  shadows.text("id");
  const ShadowSettings usual;
  return {.cascades = integerOr(shadows, "cascades", 1, kMaxCascades, usual.cascades),
          .resolution =
              integerOr(shadows, "resolution", kMinShadowResolution, kMaxShadowResolution, usual.resolution),
          .viewDistance = shadows.number("viewDistance", {1e-3, kLargestNumber}),
          .softness = integerOr(shadows, "softness", 0, 3, usual.softness),
          .lights = integerOr(shadows, "lights", 0, kMaxShadowedLights, usual.lights),
          .lightResolution = integerOr(shadows, "lightResolution", kMinShadowResolution,
                                       kMaxLightShadowResolution, usual.lightResolution)};
}

}  // namespace

render::Environment readEnvironment(JsonObject& root) {
  constexpr std::array<std::string_view, 2> kTransparencies{"sorted", "exact"};
  render::Environment environment{
      .ambient = root.color("ambient"),
      .transparency = choose<render::Transparency>(root, "transparency", kTransparencies)};
  // An empty object is one with every default, which is not the same as none.
  const auto readOptional = [&](const std::string& key, auto& field, auto read) {
    if (root.object(key, [&](JsonObject& object) { field = read(object); })) root.keep(key);
  };
  readOptional("sun", environment.sun, readSun);
  readOptional("fog", environment.fog, readFog);
  readOptional("sky", environment.sky, readSky);
  readOptional("ambientOcclusion", environment.ambientOcclusion, readOcclusion);
  readOptional("bounce", environment.bounce, readBounce);
  readOptional("wind", environment.wind, readWind);
  root.object("shadows", [&](JsonObject& shadows) { environment.shadows = readShadows(shadows); });
  if (environment.fog && environment.fog->shafts > 0 && !environment.sun)
    root.placeOf("fog.shafts").warn(R"(shafts need a "sun")");
  return environment;
}

render::Light readLight(JsonObject& entry) {
  entry.text("id");
  render::Light light{.position = vectorOr<3>(entry, "position", kAny, {0, 0, 0}),
                      .color = entry.color("color", kWhite),
                      .intensity = numberOr(entry, "intensity", kNotNegative, 1),
                      .radius = numberOr(entry, "radius", kNotNegative, render::Light{}.radius),
                      .shadows = flag(entry, "shadows", true),
                      .scatter = numberOr(entry, "scatter", {0, 1000}, 0)};
  const render::Spot usual;
  const auto direction = entry.vector<3>("direction", kAny);
  const float angle = numberOr(entry, "angle", {0, 180}, usual.angleDegrees);
  const float softness = numberOr(entry, "softness", kShare, usual.softness);
  if (direction) {
    light.spot = {checkedDirection(entry, *direction), angle, softness};
  } else if (angle != usual.angleDegrees || softness != usual.softness) {
    entry.placeOf().warn(
        R"("angle" and "softness" count only for a spot, which is a light with a "direction")");
  }
  return light;
}

}  // namespace relief::game
