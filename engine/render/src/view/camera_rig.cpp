#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <relief/core/assert.hpp>
#include <relief/render/camera_rig.hpp>

namespace relief::render {
namespace {

constexpr double kZoomLag = 0.08;

// Until the picture is inside the rectangle that the bounds have on the screen.
void moveInto(const sim::Aabb& bounds, Camera& camera, glm::ivec2 size) {
  const Result<View> view = camera.view(size);
  if (!view || (camera.mode == ProjectionMode::FreeCinematic && camera.fovDegrees > 0)) {
    camera.center = glm::clamp(camera.center, glm::dvec3(bounds.min), glm::dvec3(bounds.max));
    return;
  }
  glm::vec2 low(std::numeric_limits<float>::max());
  glm::vec2 high = -low;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 point = glm::mix(bounds.min, bounds.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
    const glm::vec2 pixel = view->worldToPixel(point) - view->worldToPixel(camera.center);
    low = glm::min(low, pixel);
    high = glm::max(high, pixel);
  }
  const glm::vec2 middle = (low + high) / 2.0f;
  const glm::vec2 room = glm::max(high - middle - glm::vec2(size) / 2.0f, 0.0f);
  if (const glm::vec2 way = glm::clamp(glm::vec2(0), middle - room, middle + room); way != glm::vec2(0))
    camera.pan(-way, size);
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
  if (bounds) moveInto(*bounds, camera, size);
  if (!wanted_) center_ = camera.center;

  seconds_ += seconds;
  const double t = seconds_;
  const glm::dvec3 wobble(std::sin(61 * t) + std::sin(97 * t), std::sin(71 * t) + std::sin(89 * t),
                          std::sin(53 * t) + std::sin(103 * t));
  camera.center += wobble * (0.5 * std::max(shakeEnd_ - t, 0.0) * shakeSlope_);
}

}  // namespace relief::render
