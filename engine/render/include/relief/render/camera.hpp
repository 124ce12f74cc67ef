// A camera is a plain value that a game moves about and asks for a View each frame. Changing `mode` keeps the
// centre and the zoom.
#pragma once

#include <optional>
#include <relief/render/view.hpp>

namespace relief::render {

// How far one unit along each world axis moves on the screen, in units of the screen plane, y up.
struct IsoSteps {
  glm::vec2 x, y;
  float z;

  [[nodiscard]] static IsoSteps dimetric();
  [[nodiscard]] static IsoSteps trueIso();
  friend bool operator==(const IsoSteps&, const IsoSteps&) = default;
};

struct Camera {
  ProjectionMode mode = ProjectionMode::Iso;
  glm::dvec3 center{0.0};    // lands in the middle of the picture
  float pixelsPerUnit = 32;  // in the screen plane; not used under perspective

  IsoSteps iso = IsoSteps::dimetric();  // for Iso

  // For FreeCinematic: where the eye is from the centre, the vertical field of view (0 is orthographic), and
  // the distances from the eye outside which things are cut away.
  glm::dvec3 eyeOffset{0.0, -16.0, 12.0};
  float fovDegrees = 0;
  std::optional<float> nearDistance, farDistance;

  // Snapping moves the view and leaves `center` alone, so slow movements still add up.
  float gridSnap = 0;      // above 0, the centre is rounded to multiples of this many units
  bool pixelSnap = false;  // the world's origin lands on a pixel corner, so art does not shimmer in a pan
  bool ySort = false;      // see View::ySort
  // The texels to a unit of pixel art. With it an orthographic view zooms by whole numbers and snaps, sprites
  // too, so each texel is a square of pixels, and a subject at the centre stands still as the world scrolls.
  std::optional<float> pixelArt;
  float yawDegrees = 0;  // For Iso, the eye goes so far round the centre, anticlockwise from above.

  // `pixelsPerUnit`, as `pixelArt` rounds it.
  [[nodiscard]] float shownPixelsPerUnit() const;

  // Fails with InvalidArgument for a camera that cannot be drawn through, such as a shear that gives no order
  // from far to near. A size of zero is allowed.
  [[nodiscard]] Result<View> view(glm::ivec2 size) const;

  // Drags the picture by so many pixels (y down).
  void pan(glm::vec2 pixels, glm::ivec2 size);
  // Magnifies by `factor`, keeping what is under `pixel` in place. Under perspective the eye moves.
  void zoom(float factor, glm::vec2 pixel, glm::ivec2 size);

  // Free flight. Positive angles turn the gaze left and up; it stops just short of vertical.
  void orbit(float yawRadians, float pitchRadians);  // about the centre
  void look(float yawRadians, float pitchRadians);   // about the eye
  void fly(glm::vec3 rightUpForward);

  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace relief::render
