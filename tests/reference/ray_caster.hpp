// What a picture should be, worked out the slow way: a ray for each pixel meets every piece of art, and the
// hits are put in order and blended. It follows docs/sprites.md and shares no code with the engine.
//
// It knows nearest sampling, and cards seen from straight above or from less than 70 degrees.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <vector>

namespace reference {

using Rgba = std::array<std::uint8_t, 4>;

struct Image {
  int width = 1, height = 1;
  std::vector<Rgba> texels{{255, 255, 255, 255}};  // rows from the top
};

// Three unit vectors at right angles.
struct Frame {
  glm::dvec3 right, up, away;
};
Frame isoFrame(double pitchDegrees);
Frame sideFrame();
Frame topFrame();
Frame lookFrame(glm::dvec3 eye, glm::dvec3 center);

struct Viewer {
  Frame frame;
  glm::dvec3 center;  // under perspective, the eye
  glm::ivec2 size;
  double pixelsPerUnit = 32;
  double fovDegrees = 0;  // 0 is orthographic
  // Art is cut away outside these depths from `center`.
  double nearest = -std::numeric_limits<double>::infinity();
  double farthest = std::numeric_limits<double>::infinity();
};

enum class Shape : std::uint8_t { Card, Flat, Box };

struct Art {
  std::size_t image = 0;
  glm::dvec3 position{0};
  glm::dvec2 size{1}, pivot{0.5, 0};
  double rotation = 0;
  bool flipX = false, flipY = false, flipDiagonal = false;
  Shape shape = Shape::Card;
  glm::dvec3 box{1};
  bool facesViewer = true;  // if not, it is fixed on its shape as seen through `drawnFor`
  Frame drawnFor{};
  Rgba tint{255, 255, 255, 255};
  bool additive = false;
  bool isTile = false;
  int layer = 0, drawOrder = 0;
  double forward = 0;
};

struct World {
  std::vector<Image> images;
  std::vector<Art> art;
  Rgba background{0, 0, 0, 255};
  bool linear = true;
};

// `pixel` counts from the top left corner; (0.5, 0.5) is the middle of the first.
Rgba cast(const World& world, const Viewer& viewer, glm::dvec2 pixel);

}  // namespace reference
