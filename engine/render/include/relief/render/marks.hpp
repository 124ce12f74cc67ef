// Ways to show the player something: cutaways, outlines, silhouettes and decals. A scene takes each anew in
// every frame.
#pragma once

#include <relief/render/sprite.hpp>
#include <relief/sim/aabb.hpp>

namespace relief::render {

inline constexpr int kMaxCutaways = 4;

// Fades what stands between the viewer and a subject. What has faded still casts its shadow.
struct Cutaway {
  glm::vec3 position{0.0f};  // of the subject's feet
  float height = 1.2f;
  float radius = 1.3f;  // of the hole, round the subject's middle
  float strength = 1;   // the share of pixels that go
  // In place of a subject: all that is inside goes, such as a roof and the storey under it.
  std::optional<sim::Aabb> box;
};

struct Highlight {
  Color outline = kTransparent;     // round what is seen of the thing
  float width = 2;                  // of that, in pixels; up to 8
  Color silhouette = kTransparent;  // over what is hidden of it
};

// An image that is cast straight down onto all that faces up: floors, steps, slopes and flat art.
struct Decal {
  ImageId image = ImageId::White;  // of at most kMaxTileImageSide a side
  glm::vec3 position{0.0f};        // of its middle
  glm::vec2 size{1.0f};            // along x and y; the image's top is towards +y
  float rotation = 0;              // radians, anticlockwise
  float reach = 0.5f;              // above and below `position`
  Color color = kWhite;
  bool glows = false;  // or else it is lit as the ground is
};

}  // namespace relief::render
