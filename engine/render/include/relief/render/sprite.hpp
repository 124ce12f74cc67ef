// A sprite: a picture, and where in the world each of its pixels lies.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <relief/core/pixels.hpp>
#include <relief/render/detail/asset_number.hpp>
#include <relief/render/light.hpp>

namespace relief::render {

// An image or effect is an asset, and serves every scene of its store. The other ids are one scene's.
enum class ImageId : std::uint32_t { White };
enum class ArtViewId : std::uint8_t { Current };  // Current: whichever view the scene is drawn through
enum class EffectId : std::uint16_t { None };
struct SpriteId {
  std::uint32_t index = 0, generation = 0;
  friend bool operator==(SpriteId, SpriteId) = default;
};

enum class Shape : std::uint8_t {
  Card,   // upright through the position and turned to the viewer; art below the pivot lies on the ground
  Flat,   // on the level plane through the position
  Box,    // on the near faces of a box whose base is centred on the position, extended where art overhangs
  Depth,  // where its image's depth map says; an image that has none is a card
  // These lie on the wedge in that box which rises towards +x, -x, +y or -y.
  RampPlusX,
  RampMinusX,
  RampPlusY,
  RampMinusY,
};

[[nodiscard]] constexpr bool isRamp(Shape shape) { return shape >= Shape::RampPlusX; }
// Returns the way along the ground in which a ramp rises.
[[nodiscard]] inline glm::vec2 uphillOf(Shape ramp) {
  const float sign = ramp == Shape::RampPlusX || ramp == Shape::RampPlusY ? 1 : -1;
  return ramp >= Shape::RampPlusY ? glm::vec2(0, sign) : glm::vec2(sign, 0);
}

enum class Blend : std::uint8_t { Alpha, Add };
enum class Sampling : std::uint8_t { Nearest, Filtered };

// Mirrors art within its rectangle. `diagonal` swaps the image's axes, and comes first.
struct Flips {
  bool x : 1 = false, y : 1 = false, diagonal : 1 = false;
  friend bool operator==(Flips, Flips) = default;
};

// Pictures that go with an image, each of the size of its sheet. They are copied.
struct ImageMaps {
  const Pixels* normal = nullptr;    // red to the right, green up, blue out of the shape
  const Pixels* emissive = nullptr;  // added after lighting

  // This is for Shape::Depth. Red is a value's high byte and green its low one, so an 8-bit grey picture
  // serves as it is, and readDepthMap() gives a 16-bit one in this form.
  const Pixels* depth = nullptr;
  // The values 0 and 1 lie so many units towards the viewer from the sprite's position.
  glm::vec2 depthRange{-1.0f, 1.0f};
  const Pixels* backDepth = nullptr;  // It gives the far side of the thing, which completes its shadow.
  // With this a sprite takes its size from the image and not from the scene, and its depth grows with it.
  std::optional<float> pixelsPerUnit;
  // With 4 or 8, so many pictures lie side by side. Each shows the thing from the next yaw of the camera.
  int yaws = 1;

  std::optional<Pbr> pbr;
  // It needs `pbr`. Its red is occlusion, its green multiplies the roughness and its blue the metalness.
  const Pixels* pbrMap = nullptr;
};

struct Sprite {
  ImageId image = ImageId::White;
  glm::vec3 position{0.0f};
  // Units of the screen plane. Left out: one texel to a pixel at the scene's pixelsPerUnit; 1 by 1 for White.
  std::optional<glm::vec2> size;
  glm::vec2 pivot{0.5f, 0.0f};  // the point of the art at `position`, 0 to 1 from the bottom left
  glm::vec2 scale{1.0f};        // about the pivot
  float rotation = 0;           // radians, anticlockwise about the pivot
  Flips flips;

  Shape shape = Shape::Card;
  EffectId effect = EffectId::None;
  glm::vec3 box{1.0f};                     // the size of a box or a ramp
  ArtViewId artView = ArtViewId::Current;  // the view that any art but a card's was drawn for

  Color color = kWhite;  // multiplies the image
  Blend blend = Blend::Alpha;
  Sampling sampling = Sampling::Nearest;
  Lighting lighting = Lighting::Shaded;  // additive art is a light of its own: unlit, and with no shadow

  std::int16_t layer = 0;        // a higher layer covers a lower one at any depth
  std::int8_t drawOrder = 0;     // where surfaces coincide the higher shows; after that, the later sprite
  bool castsShadows : 1 = true;  // It casts where its image is at least half opaque, by its colour's alpha.
  bool receivesShadows : 1 = true;
  bool cutsAway : 1 = true;  // a Cutaway fades it
  float forward = 0;         // units towards the viewer, for ordering only
};
static_assert(sizeof(Sprite) <= 80, "GCC fills a larger one with an instruction that is slow to start");

}  // namespace relief::render
