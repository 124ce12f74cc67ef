// A level's emitters and clouds of splats.
#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

using render::Emitter;

// Each in the order of its enumeration.
constexpr std::array<std::string_view, 4> kEmitterShapes{"point", "box", "sphere", "cone"};
constexpr std::array<std::string_view, 2> kSpaces{"world", "local"};
constexpr std::array<std::string_view, 3> kFacings{"viewer", "velocity", "ground"};
constexpr std::array<std::string_view, 3> kParticleShapes{"cube", "sphere", "shard"};
constexpr std::array<std::string_view, 3> kCollisions{"none", "die", "bounce"};
constexpr std::array<std::string_view, 3> kUpAxes{"-y", "y", "z"};

constexpr double kLongestWarmup = 3600;  // every step of it is taken

glm::quat readRotation(JsonObject& entry) { return glm::dquat(glm::radians(readDegrees(entry))); }

std::optional<render::Range> readRange(JsonObject& entry, const std::string& key, NumberRange limits,
                                       std::optional<double> fallback = {}) {
  const auto ends = entry.numberOrVector<2>(key, limits, fallback);
  if (ends && ends->x > ends->y)
    entry.fault(key,
                fmt::format("the range runs backwards: its min, {}, is above its max, {}", ends->x, ends->y));
  return ends ? std::optional(render::Range(ends->x, ends->y)) : std::nullopt;
}

render::Range readAngles(JsonObject& entry, const std::string& key) {
  const render::Range degrees = *readRange(entry, key, kAny, 0);
  return {glm::radians(degrees.low), glm::radians(degrees.high)};
}

std::uint32_t readCount(JsonObject& entry, const std::string& key, NumberRange range) {
  const double value = entry.number(key, range, 0).value_or(0);
  if (value != std::floor(value)) entry.fault(key, fmt::format("expected a whole number, found {}", value));
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

// A list of values that are evenly spaced, or of keys that each have a time.
template <class Value>
std::vector<render::CurveKey<Value>> readCurve(JsonObject& entry, const std::string& key, auto readValues,
                                               auto readValue) {
  std::vector<render::CurveKey<Value>> keys;
  if (!entry.isListOfObjects(key)) {
    const auto values = readValues();
    for (const auto& value : values) {
      keys.push_back(
          {static_cast<float>(keys.size()) / static_cast<float>(std::max<std::size_t>(values.size() - 1, 1)),
           static_cast<Value>(value)});
    }
    return keys;
  }
  entry.eachElement(key, [&](JsonObject& object) {
    const auto time = object.number("time", kShare);
    const auto value = readValue(object);
    if (!time || !value) {
      object.fault("", R"(a curve's key needs a "time" and a "value")");
      return;
    }
    if (!keys.empty() && static_cast<float>(*time) < keys.back().time)
      object.fault("time", "it comes before the time of the key before it");
    keys.push_back({static_cast<float>(*time), static_cast<Value>(*value)});
  });
  return keys;
}

// The defaults in these three are those of render/particles.hpp, spelled as a level spells them.
void readBirths(JsonObject& entry, Emitter& emitter) {
  emitter.position = vectorOr<3>(entry, "position", kAny, {0, 0, 0});
  emitter.rotation = readRotation(entry);
  emitter.space = choose<render::ParticleSpace>(entry, "space", kSpaces);
  emitter.seed = readCount(entry, "seed", {-2147483648.0, 4294967295.0});
  emitter.rate = numberOr(entry, "rate", {0, render::kMaxParticles}, 0);
  emitter.burst = readCount(entry, "burst", {0, render::kMaxParticles});
  emitter.burstEvery = numberOr(entry, "burstEvery", kNotNegative, 0);
  emitter.duration = entry.number("duration", kNotNegative);
  emitter.warmup = numberOr(entry, "warmup", {0, kLongestWarmup}, 0);
  emitter.life = *readRange(entry, "life", kNotNegative, 1);
  emitter.shape = choose<render::EmitterShape>(entry, "shape", kEmitterShapes);
  emitter.box = vectorOr<3>(entry, "box", kNotNegative, {1, 1, 1});
  emitter.radius = numberOr(entry, "radius", kNotNegative, 0.5);
  emitter.velocity = vectorOr<3>(entry, "velocity", kAny, {0, 0, 0});
  emitter.speed = readRange(entry, "speed", kAny);
  emitter.spreadDegrees = numberOr(entry, "spread", {0, 180}, 0);
}

void readForces(JsonObject& entry, Emitter& emitter) {
  emitter.gravity = vectorOr<3>(entry, "gravity", kAny, {0, 0, 0});
  emitter.wind = vectorOr<3>(entry, "wind", kAny, {0, 0, 0});
  emitter.drag = numberOr(entry, "drag", kNotNegative, 0);
  emitter.turbulence = numberOr(entry, "turbulence", kNotNegative, 0);
  emitter.turbulenceScale = numberOr(entry, "turbulenceScale", {1e-3, kLargestNumber}, 2);
  emitter.ground = entry.number("ground", kAny);
  emitter.bounce = numberOr(entry, "bounce", kShare, 0.5);
  emitter.friction = numberOr(entry, "friction", kShare, 0.2);
  emitter.collide = choose<render::Collide>(entry, "collide", kCollisions);
}

// Reads the keys that an emitter and a cloud share.
template <class Thing>
void readFinish(JsonObject& entry, Thing& thing) {
  constexpr auto kUnlit = static_cast<std::size_t>(render::Lighting::Unlit);
  thing.color = entry.color("color", kWhite);
  thing.lighting =
      static_cast<render::Lighting>(entry.choice("lighting", kLightingNames, kUnlit).value_or(kUnlit));
  thing.receivesShadows = flag(entry, "receivesShadows");
  thing.layer = integerOrZero<std::int16_t>(entry, "layer", kLayers);
}

void readLook(JsonObject& entry, Emitter& emitter) {
  emitter.frameRate = numberOr(entry, "frameRate", kNotNegative, 0);
  emitter.randomFrame = flag(entry, "randomFrame");
  emitter.sampling = choose<render::Sampling>(entry, "sampling", kSamplings);
  emitter.facing = choose<render::Facing>(entry, "facing", kFacings);
  emitter.stretch = numberOr(entry, "stretch", kNotNegative, 0);
  emitter.size = *readRange(entry, "size", kNotNegative, 0.1);
  emitter.angle = readAngles(entry, "angle");
  emitter.spin = readAngles(entry, "spin");
  emitter.colorOverLife = readCurve<Color>(
      entry, "colorOverLife", [&] { return entry.colors("colorOverLife"); },
      [](JsonObject& key) { return key.color("value"); });
  emitter.sizeOverLife = readCurve<float>(
      entry, "sizeOverLife", [&] { return entry.numbers("sizeOverLife", kNotNegative); },
      [](JsonObject& key) { return key.number("value", kNotNegative); });
  emitter.blend = choose<render::Blend>(entry, "blend", kBlends);
  emitter.softness = numberOr(entry, "softness", kNotNegative, 0);
  emitter.castsShadows = flag(entry, "castsShadows");
  readFinish(entry, emitter);
}

// Warns of the values that would otherwise do nothing, with no sign of why.
void warnOfIdleKeys(const JsonObject& entry, const LevelEmitter& read) {
  const Emitter& emitter = read.emitter;
  const auto warnIf = [&](bool idle, const std::string& key, const char* cause) {
    if (idle) entry.placeOf(key).warn(cause);
  };
  const bool isRound =
      emitter.shape == render::EmitterShape::Sphere || emitter.shape == render::EmitterShape::Cone;
  warnIf(emitter.box != Emitter{}.box && emitter.shape != render::EmitterShape::Box, "box",
         R"(it counts only with "shape": "box")");
  warnIf(emitter.radius != Emitter{}.radius && !isRound, "radius",
         R"(it counts only with "shape": "sphere" or "cone")");
  warnIf(emitter.stretch > 0 && emitter.facing != render::Facing::Velocity, "stretch",
         R"(it counts only with "facing": "velocity")");
  warnIf(emitter.spreadDegrees > 0 && !emitter.speed && emitter.velocity == glm::vec3(0), "spread",
         R"(it is an angle, and needs a "velocity" or a "speed")");
  warnIf(emitter.softness > 0 && (read.mesh || emitter.facing == render::Facing::Ground), "softness",
         "meshes, and particles that lie level, are not softened");
  warnIf(emitter.splash && emitter.collide != render::Collide::Die, "splash",
         R"(it counts only with "collide": "die")");
  const double life =
      std::min({emitter.life.high, render::kMaxParticleLife, emitter.duration.value_or(emitter.life.high)});
  warnIf(emitter.trail && (emitter.rate * life) + emitter.burst > render::kMaxTrails, "trail",
         "an emitter draws no trails while it has more than 16384 particles");
  warnIf(emitter.rate * life > render::kMaxParticles, "rate",
         "in time it passes the limit of 16777216 alive, and then some are not born");
}

}  // namespace

LevelEmitter readEmitter(JsonObject& entry) {
  constexpr double kMostFramesEachWay = 256;
  entry.text("id");
  LevelEmitter result{.path = entry.pathOf(""), .art = readArt(entry)};
  const glm::dvec2 frames = vectorOr<2>(entry, "frames", {1, kMostFramesEachWay}, {1, 1});
  result.frames = frames;
  if (const auto mesh = entry.choice("mesh", kParticleShapes))
    result.mesh = static_cast<render::Primitive>(*mesh);
  if (frames != glm::floor(frames)) entry.fault("frames", "expected whole numbers: [columns, rows]");
  if (result.frames != glm::ivec2(1) && !result.art.images.color)
    entry.fault("frames", R"("frames" need an "image")");
  if (result.mesh && (result.art.rect || result.frames != glm::ivec2(1)))
    entry.fault("mesh", R"(a mesh takes its "image" whole, with no "rect" or "frames")");
  readBirths(entry, result.emitter);
  readForces(entry, result.emitter);
  readLook(entry, result.emitter);
  const auto readTrail = [&](JsonObject& trail) {
    result.trailImage = trail.text("image");
    result.emitter.trail = {.seconds = numberOr(trail, "seconds", {0, render::kMaxTrailSeconds}, 0.3),
                            .width = numberOr(trail, "width", kNotNegative, 1),
                            .color = trail.color("color", kWhite)};
  };
  if (entry.object("trail", readTrail)) entry.keep("trail");
  const auto readSplash = [&](JsonObject& splash) {
    result.splashImage = splash.text("image");
    result.emitter.splash = {.size = numberOr(splash, "size", kNotNegative, 0.2),
                             .seconds = numberOr(splash, "seconds", {0, 10}, 0.2)};
  };
  if (entry.object("splash", readSplash)) entry.keep("splash");
  result.effect = {entry.pathOf("effect"), entry.text("effect")};
  warnOfIdleKeys(entry, result);
  return result;
}

LevelCloud readCloud(JsonObject& entry) {
  entry.text("id");
  const auto file = entry.text("file");
  render::SplatCloud cloud{.up = choose<render::UpAxis>(entry, "up", kUpAxes),
                           .position = vectorOr<3>(entry, "position", kAny, {0, 0, 0}),
                           .rotation = readRotation(entry),
                           .scale = *entry.numberOrVector<3>("scale", kAny, 1),
                           .castsShadows = flag(entry, "castsShadows")};
  readFinish(entry, cloud);
  if (!file) entry.fault("", R"(splats need a "file")");
  return {entry.pathOf(""), file, cloud};
}

}  // namespace relief::game
