// Where every program finds its inputs.
#pragma once

#include <array>
#include <cstdint>

namespace relief::render::gpu {

// The tables of vertex shaders take the first texture units, or on OpenGL 4.3 storage buffer slots.
inline constexpr int kTableSlots = 8;

inline constexpr unsigned kFrameBlock = 0, kLightBlock = 1;

enum class Unit : std::uint8_t {
  Atlas = kTableSlots,
  NormalAtlas,
  EmissiveAtlas,
  SunMaps,
  LightMaps,
  ShaftVolume,
  LightBlock,
  LightRecords,
  LightBins,
  LightEntries,
  ColorTexture,
  NormalTexture,
  EmissiveTexture,
  MoteTable,
  MoteList,
  MoteRuns,
  Particles,
  Splats,
  Harmonics,
  SceneDepth,
  Decals,
  Source,  // of a pass over the picture
  Blurred,
  Glow,
  EffectTextures,  // and the next three
};
// In that order.
inline constexpr std::array kSamplerNames{
    "atlas",           "normalAtlas",    "emissiveAtlas",  "sunMaps",       "lightMaps",    "shaftVolume",
    "lightBlock",      "lightRecords",   "lightBins",      "lightEntries",  "colorTexture", "normalTexture",
    "emissiveTexture", "moteTable",      "moteList",       "moteRuns",      "particles",    "splats",
    "harmonics",       "sceneDepth",     "decals",         "source",        "blurred",      "glow",
    "effectTexture0",  "effectTexture1", "effectTexture2", "effectTexture3"};

}  // namespace relief::render::gpu
