// What is done to the whole picture, after it is drawn and before the overlay. All of it is off by default.
#pragma once

#include <cstdint>
#include <optional>
#include <relief/core/pixels.hpp>
#include <relief/render/detail/asset_number.hpp>
#include <vector>

namespace relief::render {

struct Bloom {
  float threshold = 0.8f;  // what is brighter than this glows. White art in no light is 1.
  float intensity = 0.5f;
  float spread = 0.7f;  // 0 to 1
};

// Depth of field, about a plane through View::origin.
struct Focus {
  float offset = 0;     // moves that plane away from the viewer
  float range = 2;      // so many units before and behind it are sharp
  float fade = 6;       // and over so many more the blur grows
  float blur = 0.008f;  // to this radius, as a share of the picture's height; up to 0.05
  float tilt = 1;  // 0 is square to the view. At 1 it stands upright, so tall things are sharp to their tops.
};

enum class ToneMapping : std::uint8_t {
  None,    // what is brighter than white is cut off
  Soft,    // art keeps its colours up to 0.7, and brighter light rolls off
  Filmic,  // more contrast
};

struct Grade {
  float exposure = 1;   // multiplies the light, before tone mapping
  Color tint = kWhite;  // likewise
  float contrast = 1, saturation = 1;
  Color lift = kBlack;  // what black becomes
  float vignette = 0;   // how much darker the corners are, up to 1
  // A look-up table, applied last: N squares of N by N in a row. Red runs right, green down, and blue from
  // square to square.
  std::optional<TextureId> table;
  friend bool operator==(const Grade&, const Grade&) = default;
};

struct Post {
  std::optional<Bloom> bloom;
  std::optional<Focus> focus;
  ToneMapping toneMapping = ToneMapping::None;
  Grade grade;
  std::vector<EffectId> effects;  // These run in turn on each pixel of the finished picture.
};

}  // namespace relief::render
