// Light and fog, as plain values that a Scene copies. Colours are sRGB, and their alpha is not used.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <relief/render/post.hpp>

namespace relief::render {

// How a surface takes light, in a scene that has any.
enum class Lighting : std::uint8_t {
  Shaded,   // by the angle at which light meets it
  Painted,  // its shading is in the art, so it takes shadows and torchlight but is not darkened by angle
  Unlit,    // as stored; it still stands in fog
};

// The metallic-roughness model of glTF 2.0. A surface that has none is matte.
struct Pbr {
  float roughness = 1, metalness = 0;  // Each is from 0 to 1.
  friend bool operator==(Pbr, Pbr) = default;
};

// Light that comes from all round, by direction. It adds to the ambient colour, and smooth things reflect it.
struct Sky {
  Color zenith{96, 144, 224}, horizon{208, 224, 240}, ground{80, 64, 48};
  float intensity = 1;
  friend bool operator==(const Sky&, const Sky&) = default;
};

// It darkens the ambient, sky and bounced light of a surface by the share of its surroundings that is
// blocked.
struct AmbientOcclusion {
  float radius = 1;
  float strength = 1;
};

inline constexpr float kMinProbeSpacing = 0.25f, kMaxProbeSpacing = 64;
inline constexpr int kMinProbeRays = 32, kMaxProbeRays = 1024;

// Light that the scenery passes on, which is kept in a grid of irradiance probes.
struct Bounce {
  float strength = 1;
  std::optional<float> spacing;  // These are units between probes. Left out, it follows the size of the view.
  int rays = 192;                // Each probe has so many.
};

// It sways whatever has swayEffect(), and any effect can read it.
struct Wind {
  glm::vec2 direction{1.0f, 0.0f};  // It may have any length.
  float strength = 1;
  float gusts = 0.5f;  // This is the share of its strength that comes and goes.
};
inline constexpr int kMaxPushers = 16;

struct Sun {
  glm::vec3 direction{-1.0f, 0.4f, -1.0f};  // the way that the light travels, of any length
  Color color = kWhite;
  float intensity = 1;
  bool shadows = true;
};

// Narrows a light to a cone.
struct Spot {
  glm::vec3 direction{0.0f, 0.0f, -1.0f};
  float angleDegrees = 45;  // from the axis to the rim, up to 180
  float softness = 0.25f;   // the share of that angle over which it fades
};

struct LightId {
  std::uint32_t index = 0, generation = 0;
  friend bool operator==(LightId, LightId) = default;
};

// At distance d it gives intensity * (1 - (d / radius)^2)^2.
struct Light {
  glm::vec3 position{0.0f};
  Color color = kWhite;
  float intensity = 1;
  float radius = 8;
  bool shadows = true;  // if it is among the nearest: see ShadowSettings::lights
  std::optional<Spot> spot;
  float scatter = 0;  // The fog glows with this much of the light that reaches it.
};

inline constexpr int kMaxLightsInView = 4096;

// Its density at height z is density * exp(-falloff * (z - height)).
struct Fog {
  Color color = kWhite;
  float density = 0.05f;
  float falloff = 0;
  float height = 0;
  float start = 20;  // an orthographic view's fog begins this far towards the viewer from View::origin
  // Above 0, either makes the fog show the sun's shadows.
  float shafts = 0;         // how much of the sun's colour the fog adds where the sun reaches it
  float shade = 0;          // how much of its own colour it loses where the sun does not, up to 1
  bool background = false;  // It covers the background too, as far as the scene reaches.
};

inline constexpr int kMaxCascades = 8;
inline constexpr int kMaxShadowedLights = 256;
inline constexpr int kMinShadowResolution = 64, kMaxShadowResolution = 8192;
inline constexpr int kMaxLightShadowResolution = 2048;

struct ShadowSettings {
  int cascades = 3;       // the last covers the whole scene
  int resolution = 2048;  // of each; rounded up to a multiple of 64
  // The most depth that the near cascades share. Left out: 100, or more if an orthographic view needs that
  // for the level ground in it.
  std::optional<float> viewDistance;
  int softness = 1;                 // 0 to 3: an edge fades over 2, 4, 6 or 8 texels
  int lights = kMaxShadowedLights;  // So many of the lights that are nearest to View::origin cast shadows.
  int lightResolution = 512;        // A light gets less if the atlas has no room for that.
};

// How things that are seen through are ordered at a pixel.
enum class Transparency : std::uint8_t {
  Sorted,  // Each is ordered as a whole, but water and glass divide whatever passes through them.
  Exact,   // The farthest kMaxExactLayers surfaces blend by their true depth, and the rest are sorted.
};
inline constexpr int kMaxExactLayers = 8;

// A scene with no ambient light, sky, bounce, sun or lights is unlit: art comes out as stored.
struct Environment {
  std::optional<Color> ambient;
  std::optional<Sun> sun;
  std::optional<Fog> fog;
  ShadowSettings shadows;
  Post post;
  Transparency transparency = Transparency::Sorted;
  std::optional<Sky> sky;
  std::optional<AmbientOcclusion> ambientOcclusion;
  std::optional<Bounce> bounce;
  std::optional<Wind> wind;
};

}  // namespace relief::render
