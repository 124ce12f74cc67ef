// A scene and a viewer, as the reference sees them.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <optional>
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
Frame isoFrame(double pitchDegrees, double yawDegrees = 0);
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
  double focusDepth = 0;  // of the point that it looks at, from `center`
};

enum class Shape : std::uint8_t { Card, Flat, Box, Ramp };

enum class Lighting : std::uint8_t { Shaded, Painted, Unlit };

struct Takes {
  Lighting lighting = Lighting::Shaded;
  bool casts = true, receives = true;
};

struct Art {
  std::size_t image = 0;
  glm::dvec3 position{0};
  glm::dvec2 size{1}, pivot{0.5, 0};
  double rotation = 0;
  bool flipX = false, flipY = false, flipDiagonal = false;
  Shape shape = Shape::Card;
  glm::dvec3 box{1};
  glm::dvec3 uphill{1, 0, 0};  // A ramp rises this way.
  bool facesViewer = true;     // if not, it is fixed on its shape as seen through `drawnFor`
  Frame drawnFor{};
  Rgba tint{255, 255, 255, 255};
  bool additive = false;
  bool isTile = false;
  int layer = 0, drawOrder = 0;
  double forward = 0;
  Takes takes;
};

struct Block {
  glm::dvec3 low, high;
  Rgba color{255, 255, 255, 255};
  int layer = 0, drawOrder = 0;
  Takes takes;
};

struct Sun {
  glm::dvec3 direction;  // of unit length
  glm::dvec3 light;      // linear
  bool shadows = true;
};

struct Lamp {
  glm::dvec3 position, light;
  double radius;
  bool shadows = true;
  glm::dvec3 direction{0};  // of a spot
  double angleDegrees = 180, softness = 0;
};

struct Fog {
  glm::dvec3 color{0};  // linear
  double density = 0, falloff = 0, height = 0, start = 20, shafts = 0, shade = 0;
};

struct World {
  std::vector<Image> images;
  std::vector<Art> art;
  Rgba background{0, 0, 0, 255};
  bool linear = true;
  std::vector<Block> blocks;

  std::optional<glm::dvec3> ambient;  // linear; none in an unlit world
  std::optional<Sun> sun;
  std::vector<Lamp> lamps;
  Fog fog;
};

}  // namespace reference
