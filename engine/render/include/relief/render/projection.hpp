// The four ways of looking at the world, as one plain value. Everything here speaks normalised device
// coordinates (NDC: -1 to 1, y up), takes constant time, allocates nothing and needs no OpenGL.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <relief/core/result.hpp>

namespace relief::render {

enum class ProjectionMode { Iso, SideView, TopDown, FreeCinematic };

// The points p with dot(normal, p) = d.
struct Plane {
  glm::vec3 normal;
  float d;
};

struct WorldRay {
  glm::vec3 origin, direction;
};

struct ProjectionView {
  ProjectionMode mode = ProjectionMode::Iso;
  glm::mat4 matrix{1.0f};       // NDC from world
  glm::vec3 planeCenter{0.0f};  // SideView and TopDown: a point of the reference plane

  // z is exactly 0 for Iso, the depth in the slab for SideView and TopDown (-1 on the reference plane), and
  // NDC depth for FreeCinematic.
  [[nodiscard]] glm::vec3 worldToScreen(glm::vec2 ground, float height) const;

  // The direction has unit length. FreeCinematic gives a ray that runs forwards from the near plane. The
  // other modes give a whole line, from the ground (Iso) or the reference plane, along the cross product of
  // the matrix's first two rows.
  [[nodiscard]] WorldRay screenToWorldRay(glm::vec2 ndc) const;

  // Fails with InvalidArgument if the plane is parallel to the ray (within 1e-6) or, for FreeCinematic, is
  // met behind the near plane.
  [[nodiscard]] Result<glm::vec3> screenToWorld(glm::vec2 ndc, Plane plane) const;
};

// Each step is the NDC moved by one unit along that world axis. Height moves straight up the screen.
[[nodiscard]] glm::mat4 isoMatrix(glm::vec2 xStep, glm::vec2 yStep, float zStep);

// Seen from +x, -y and 30 degrees above, so that a cell is a 2:1 diamond. `scale` is NDC to a unit of the
// screen plane.
[[nodiscard]] glm::mat4 isoDimetric2To1(float scale);

// The same from 35.264 degrees above, where the three axes are equally long.
[[nodiscard]] glm::mat4 isoTrueIso3060(float scale);

// An orthographic view of the plane through `center`. Its slab runs `depth` units away from the viewer.
[[nodiscard]] glm::mat4 planeOrtho(glm::vec3 center, glm::vec3 right, glm::vec3 up, glm::vec2 halfSize,
                                   float depth);

}  // namespace relief::render
