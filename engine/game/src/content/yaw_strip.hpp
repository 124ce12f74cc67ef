// Lays pictures side by side, as render::ImageMaps::yaws takes them.
#pragma once

#include <relief/core/pixels.hpp>

namespace relief::game {

// pictureOf(yaw) returns each picture. All have one size, which may be none.
template <class PictureOf>
[[nodiscard]] Pixels yawStrip(int yaws, PictureOf pictureOf) {
  Pixels first = pictureOf(0);
  if (yaws == 1 || first.width() == 0) return first;
  Pixels strip({first.width() * yaws, first.height()});
  for (int yaw = 0; yaw < yaws; ++yaw)
    strip.paste(yaw == 0 ? first : pictureOf(yaw), {{0, 0}, first.size()}, {yaw * first.width(), 0});
  return strip;
}

// Returns null for a map that is left out.
[[nodiscard]] inline const Pixels* mapOrNull(const Pixels& map) { return map.width() > 0 ? &map : nullptr; }

}  // namespace relief::game
