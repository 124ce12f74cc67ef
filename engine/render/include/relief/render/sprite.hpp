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
  Card,  // upright through the position and turned to the viewer; art below the pivot lies on the ground
  Flat,  // on the level plane through the position
  Box,   // on the near faces of a box whose base is centred on the position, extended where art overhangs
};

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
  glm::vec3 box{1.0f};                     // the size of Shape::Box
  ArtViewId artView = ArtViewId::Current;  // the view that flat and box art was drawn for

  Color color = kWhite;  // multiplies the image
  Blend blend = Blend::Alpha;
  Sampling sampling = Sampling::Nearest;
  Lighting lighting = Lighting::Shaded;  // additive art is a light of its own: unlit, and with no shadow

  std::int16_t layer = 0;        // a higher layer covers a lower one at any depth
  std::int8_t drawOrder = 0;     // where surfaces coincide the higher shows; after that, the later sprite
  bool castsShadows : 1 = true;  // where it is at least half opaque
  bool receivesShadows : 1 = true;
  bool cutsAway : 1 = true;  // a Cutaway fades it
  float forward = 0;         // units towards the viewer, for ordering only
};
static_assert(sizeof(Sprite) <= 80, "GCC fills a larger one with an instruction that is slow to start");

}  // namespace relief::render
