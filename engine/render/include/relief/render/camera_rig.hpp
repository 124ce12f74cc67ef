// Moves a camera as games do: it follows, keeps within bounds, shakes, zooms and turns. None of that depends
// on how the time is cut up into frames. A number that is not finite is not used, with one warning.
#pragma once

#include <relief/core/detail/repair.hpp>
#include <relief/render/camera.hpp>
#include <relief/sim/aabb.hpp>
#include <vector>

namespace relief::render {

class CameraRig {
 public:
  // Where the subject is at the end of this frame. The first call, and one after jumpTo(), goes there at
  // once.
  void follow(glm::dvec3 subject);
  // It stays there until it is given a subject again.
  void jumpTo(glm::dvec3 center);
  // Shakes by up to so many units, dying away over that time. Of two shakes the stronger goes on.
  void shake(float units, float seconds);
  // Eases in by `factor`, keeping what is under `pixel` in place unless it follows a subject.
  void zoom(float factor, glm::vec2 pixel);
  // Eases the camera's yaw on by so much, over `turnSeconds`. Turns that overlap add up.
  void turn(float degrees);
  [[nodiscard]] bool isTurning() const { return !turns_.empty(); }

  // Once a frame. It moves `camera`'s centre, zoom and yaw, and leaves all else to the game.
  void update(Camera& camera, glm::ivec2 size, double seconds);

  float lag = 0.15f;         // the seconds by which it trails a subject at a steady speed; 0 keeps it exact
  glm::vec3 deadZone{0.0f};  // how far the subject may move from the centre along each axis before it follows
  // An orthographic picture stays in the rectangle round this on the screen, as far as that is large enough.
  // Any other keeps its centre inside.
  std::optional<sim::Aabb> bounds;
  float leastZoom = 0.25f, mostZoom = 4;
  float turnSeconds = 0.45f;

 private:
  [[nodiscard]] detail::Repair repair() { return {warned_, "a camera rig"}; }
  void followSubject(Camera& camera, double seconds);
  void followTurns(Camera& camera, double now);

  struct Turn {
    double start, seconds, degrees;
  };
  std::vector<Turn> turns_;
  std::optional<double> yaw_;  // The turns that are under way count from this.

  detail::WarnedFields warned_;
  std::optional<glm::dvec3> wanted_, goal_, center_;
  double seconds_ = 0, shakeEnd_ = 0, shakeSlope_ = 0;
  double zoom_ = 0, wantedZoom_ = 0;  // logarithms
  glm::vec2 zoomPixel_{0.0f};
};

}  // namespace relief::render
