// Where every program finds its inputs.
#pragma once

#include <array>
#include <cstdint>

#include "shading/table.hpp"

namespace relief::render::gpu {

inline constexpr unsigned kFrameBlock = 0, kLightBlock = 1;

// The tables of a draw batch take the first texture units, and these follow.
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
  SceneDepth,
  Decals,
  Source,  // This is the picture that a screen pass reads.
  Blurred,
  Glow,
  EffectTextures,  // An effect's textures take this unit and the next three.
};

// The shaders' names for the units, in the same order.
inline constexpr std::array kSamplerNames{
    "atlas",           "normalAtlas",    "emissiveAtlas",  "sunMaps",       "lightMaps",    "shaftVolume",
    "lightBlock",      "lightRecords",   "lightBins",      "lightEntries",  "colorTexture", "normalTexture",
    "emissiveTexture", "sceneDepth",     "decals",         "source",        "blurred",      "glow",
    "effectTexture0",  "effectTexture1", "effectTexture2", "effectTexture3"};

}  // namespace relief::render::gpu
