// Where every program finds its inputs.
#pragma once

#include <array>
#include <cstdint>

#include "shading/table.hpp"

namespace relief::render::gpu {

inline constexpr unsigned kFrameBlock = 0, kLightBlock = 1;

// The tables of a draw batch take the first texture units, and these follow. WebGL promises only 32 units, so
// some are shared, by textures of different targets that no one program reads together.
enum class Unit : std::uint8_t {  // NOLINT(readability-enum-initial-value)
  Atlas = kTableSlots,
  NormalAtlas,
  EmissiveAtlas,
  SunMaps,
  LightMaps,
  ShaftVolume,
  LightBlock,
  LightTable,
  Probes,
  PbrAtlas,
  ColorTexture,
  SceneDepth,
  SceneColors,
  EffectTextures,              // An effect's textures take this unit and the next three.
  Spare = EffectTextures + 4,  // No program reads it, so textures are set up there.
  NormalTexture = NormalAtlas,
  EmissiveTexture = EmissiveAtlas,
  PbrTexture = PbrAtlas,
  DepthAtlas = ColorTexture,
  Source = LightTable,  // This is the picture that a screen pass reads.
  Blurred = Probes,
  Glow = LightBlock,
  Flanks = Glow,
};
static_assert(static_cast<int>(Unit::Spare) < 32);

struct Sampler {
  const char* name;
  Unit unit;
  int offset = 0;
};

inline constexpr std::array<Sampler, 25> kSamplers{{{"atlas", Unit::Atlas},
                                                    {"normalAtlas", Unit::NormalAtlas},
                                                    {"emissiveAtlas", Unit::EmissiveAtlas},
                                                    {"depthAtlas", Unit::DepthAtlas},
                                                    {"sunMaps", Unit::SunMaps},
                                                    {"lightMaps", Unit::LightMaps},
                                                    {"shaftVolume", Unit::ShaftVolume},
                                                    {"lightBlock", Unit::LightBlock},
                                                    {"lightTable", Unit::LightTable},
                                                    {"probes", Unit::Probes},
                                                    {"pbrAtlas", Unit::PbrAtlas},
                                                    {"pbrTexture", Unit::PbrTexture},
                                                    {"colorTexture", Unit::ColorTexture},
                                                    {"normalTexture", Unit::NormalTexture},
                                                    {"emissiveTexture", Unit::EmissiveTexture},
                                                    {"sceneDepth", Unit::SceneDepth},
                                                    {"sceneColors", Unit::SceneColors},
                                                    {"source", Unit::Source},
                                                    {"blurred", Unit::Blurred},
                                                    {"glow", Unit::Glow},
                                                    {"flanks", Unit::Flanks},
                                                    {"effectTexture0", Unit::EffectTextures, 0},
                                                    {"effectTexture1", Unit::EffectTextures, 1},
                                                    {"effectTexture2", Unit::EffectTextures, 2},
                                                    {"effectTexture3", Unit::EffectTextures, 3}}};

}  // namespace relief::render::gpu
