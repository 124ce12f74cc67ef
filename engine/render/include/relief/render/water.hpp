// Water, and wet ground. docs/water.md explains each field.
#pragma once

#include <relief/core/handle.hpp>
#include <relief/render/tiles.hpp>

namespace relief::render {

using WaterId = Handle<struct Water>;

// Water at so many heights can mirror the scene in one picture. The rest mirrors only the sky.
inline constexpr int kMaxMirrors = 4;
inline constexpr int kMaxRipples = 32;  // A new ripple takes the place of the oldest.

// A pixel is mix(below, mirrored, reflect), where what lies below fades to `color` with depth.
struct Water {
  glm::vec2 min{-8.0f}, max{8.0f};
  float height = 0;
  Color color{32, 80, 96};
  std::optional<float> reflect;  // Left out, it follows Fresnel's law.
  float waves = 0.05f;  // Waves move what is mirrored by about so many units. Still water has no foam.
  float clarity = 1;    // At this depth, 37% of what lies below still shows.
  float foam = 0.15f;   // Foam reaches so many units from whatever meets the water.
  float rain = 0;       // From 0 to 1, this covers it with the rings of raindrops.
  // Above 0 it is a film with no depth, colour or foam, and this share of it stands in puddles.
  float wet = 0;
  // Its sides reach so far down. Left out, only a side-on view shows them, and they have no end.
  std::optional<float> depth;
  std::optional<TileLayerId> outline;  // With this it lies only where that layer has art.
  bool mirrors = true;                 // Without this it mirrors only the sky, which costs no second view.
  std::int16_t layer = 0;
  std::int8_t drawOrder = 1;  // So it shows over tiles and flat sprites at its own height.
};

}  // namespace relief::render
