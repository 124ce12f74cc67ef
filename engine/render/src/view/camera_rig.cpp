#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <relief/core/assert.hpp>
#include <relief/render/camera_rig.hpp>

namespace relief::render {
namespace {

constexpr double kZoomLag = 0.08;

// How far `camera` must move to show only what is inside the bounds.
glm::dvec3 wayInto(const sim::Aabb& bounds, const Camera& camera, glm::ivec2 size) {
  glm::dvec3 reach(0);
  for (const float side : {-0.5f, 0.5f}) {
    Camera corner = camera;
    corner.pan(glm::vec2(size) * glm::vec2(side, 0.5f), size);
    if (camera.mode != ProjectionMode::FreeCinematic || camera.fovDegrees == 0)
      reach = glm::max(reach, glm::abs(corner.center - camera.center));
  }
  const glm::dvec3 middle = glm::dvec3(bounds.min + bounds.max) / 2.0;
  const glm::dvec3 room = glm::max(glm::dvec3(bounds.max) - middle - reach, 0.0);
  return glm::clamp(camera.center, middle - room, middle + room) - camera.center;
}

}  // namespace

void CameraRig::jumpTo(glm::dvec3 center) {
  center_ = center;
  wanted_ = goal_ = std::nullopt;
}

void CameraRig::shake(float units, float seconds) {
  expect(std::isfinite(units + seconds) && seconds > 0, "InvalidShake",
         "a shake needs a finite size, and a time above 0");
  if (units < (shakeEnd_ - seconds_) * shakeSlope_) return;
  shakeEnd_ = seconds_ + seconds;
  shakeSlope_ = units / seconds;
}

void CameraRig::zoom(float factor, glm::vec2 pixel) {
  expect(std::isfinite(factor) && factor > 0, "InvalidZoom", "a zoom factor must be above 0");
  wantedZoom_ = std::min<double>(std::max<double>(wantedZoom_ + std::log(factor), std::log(leastZoom)),
                                 std::log(mostZoom));
  zoomPixel_ = pixel;
}

void CameraRig::update(Camera& camera, glm::ivec2 size, double seconds) {
  if (center_) camera.center = *center_;
  const double zoomed = (wantedZoom_ - zoom_) * (1 - std::exp(-seconds / kZoomLag));
  zoom_ += zoomed;
  if (zoomed != 0)
    camera.zoom(static_cast<float>(std::exp(zoomed)), wanted_ ? glm::vec2(size) / 2.0f : zoomPixel_, size);

  if (wanted_) {
    // The goal is taken to move steadily through the frame, and the lag behind that is solved for exactly.
    const glm::dvec3 zone = glm::abs(deadZone);
    const glm::dvec3 before = goal_.value_or(*wanted_);
    const glm::dvec3 goal = glm::clamp(before, *wanted_ - zone, *wanted_ + zone);
    if (!goal_ || lag <= 0) {
      camera.center = goal;
    } else if (seconds > 0) {
      const glm::dvec3 trail = (goal - before) * (lag / seconds);
      camera.center = goal - trail + (camera.center - before + trail) * std::exp(-seconds / lag);
    }
    goal_ = goal;
  }
  center_ = camera.center;
  if (bounds) camera.center += wayInto(*bounds, camera, size);
  if (!wanted_) center_ = camera.center;

  seconds_ += seconds;
  const double t = seconds_;
  const glm::dvec3 wobble(std::sin(61 * t) + std::sin(97 * t), std::sin(71 * t) + std::sin(89 * t),
                          std::sin(53 * t) + std::sin(103 * t));
  camera.center += wobble * (0.5 * std::max(shakeEnd_ - t, 0.0) * shakeSlope_);
}

}  // namespace relief::render
