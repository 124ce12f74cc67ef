// Art that bends: a sprite on a game's own triangles, and a ribbon along a line of points. Both are submitted
// in each frame. docs/bending.md has examples.
#pragma once

#include <relief/render/sprite.hpp>

namespace relief::render {

struct SpriteVertex {
  glm::vec2 position{0.0f};  // It is in units of the screen plane from the sprite's position, with y up.
  glm::vec2 uv{0.0f};        // It runs from 0 to 1, from the image's top left corner.
  Color color = kWhite;
};

struct RibbonPoint {
  glm::vec3 position{0.0f};
  float width = 0.1f;
  Color color = kWhite;
};

// The fields that a Sprite has too mean the same here.
struct Ribbon {
  ImageId image = ImageId::White;  // Its left side is at the first point.
  float repeat = 0;                // One copy of the image is so many units long. At 0, one covers it all.
  float scroll = 0;                // The image moves so many copies towards the last point.
  bool liesFlat = false;           // It lies level, as a track does, and does not turn to face the viewer.

  Color color = kWhite;
  Blend blend = Blend::Alpha;
  Sampling sampling = Sampling::Nearest;
  Lighting lighting = Lighting::Shaded;
  EffectId effect = EffectId::None;
  std::int16_t layer = 0;
  std::int8_t drawOrder = 0;
  bool castsShadows = true, receivesShadows = true, cutsAway = true;
};

}  // namespace relief::render
