#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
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
  const glm::vec2 half = glm::vec2(size) / 2.0f;
  const glm::vec2 way = glm::clamp(glm::vec2(0), glm::min(low + half, middle), glm::max(high - half, middle));
  if (way != glm::vec2(0)) camera.pan(-way, size);
}

}  // namespace

void CameraRig::follow(glm::dvec3 subject) {
  detail::Repair numbers = repair();
  numbers.finite(subject, "subject", {});
  if (!numbers.hasRejected()) wanted_ = subject;
}

void CameraRig::jumpTo(glm::dvec3 center) {
  detail::Repair numbers = repair();
  numbers.finite(center, "centre", {});
  if (numbers.hasRejected()) return;
  center_ = center;
  wanted_ = goal_ = std::nullopt;
}

void CameraRig::shake(float units, float seconds) {
  detail::Repair numbers = repair();
  numbers.finite(units, "shake", 0.0f);
  numbers.amount(seconds, "time to shake", 0);
  if (seconds < 1e-6f || units < (shakeEnd_ - seconds_) * shakeSlope_) return;
  shakeEnd_ = seconds_ + seconds;
  shakeSlope_ = units / seconds;
}

void CameraRig::zoom(float factor, glm::vec2 pixel) {
  constexpr float kMostZoom = 1e6f;
  detail::Repair numbers = repair();
  if (factor <= 0 || !std::isfinite(factor)) numbers.reject("zoom", "is not a finite number above 0");
  numbers.finite(pixel, "pixel to zoom at", {});
  if (numbers.hasRejected()) return;
  float least = leastZoom;
  float most = mostZoom;
  numbers.clamp(least, "leastZoom", 0, kMostZoom, 0);
  numbers.clamp(most, "mostZoom", 1 / kMostZoom, HUGE_VALF, HUGE_VALF);
  wantedZoom_ =
      std::min<double>(std::max<double>(wantedZoom_ + std::log(factor), std::log(least)), std::log(most));
  zoomPixel_ = pixel;
}

void CameraRig::turn(float degrees) {
  detail::Repair numbers = repair();
  float seconds = turnSeconds;
  numbers.finite(degrees, "turn", 0.0f);
  numbers.amount(seconds, "turnSeconds", 0);
  if (degrees != 0) turns_.push_back({seconds_, seconds, degrees});
}

// A turn ends exactly on its angle, where art that was drawn for that yaw is shown texel for texel.
void CameraRig::followTurns(Camera& camera, double now) {
  double done = yaw_.value_or(std::isfinite(camera.yawDegrees) ? camera.yawDegrees : 0);
  double eased = 0;
  std::erase_if(turns_, [&](const Turn& turn) {
    const bool isOver = now - turn.start >= turn.seconds;
    (isOver ? done : eased) +=
        turn.degrees * (isOver ? 1 : glm::smoothstep(0.0, turn.seconds, now - turn.start));
    return isOver;
  });
  yaw_ = turns_.empty() ? std::nullopt : std::optional(done);
  camera.yawDegrees = static_cast<float>(glm::mod(done + eased, 360.0));
}

// The goal is taken to move steadily through the frame, and the lag behind that is solved for exactly.
void CameraRig::followSubject(Camera& camera, double seconds) {
  detail::Repair numbers = repair();
  glm::vec3 zone = glm::abs(deadZone);
  float behind = lag;
  for (int axis = 0; axis < 3; ++axis) numbers.clamp(zone[axis], "deadZone", 0, HUGE_VALF, 0);
  numbers.amount(behind, "lag", 0);
  const glm::dvec3 before = goal_.value_or(*wanted_);
  const glm::dvec3 goal = glm::clamp(before, *wanted_ - glm::dvec3(zone), *wanted_ + glm::dvec3(zone));
  if (!goal_ || behind == 0) {
    camera.center = goal;
  } else if (seconds > 0) {
    const glm::dvec3 trail = (goal - before) * (behind / seconds);
    camera.center = goal - trail + (camera.center - before + trail) * std::exp(-seconds / behind);
  }
  goal_ = goal;
}

void CameraRig::update(Camera& camera, glm::ivec2 size, double seconds) {
  seconds = detail::repairedSeconds(seconds, warned_, "a camera rig");
  if (center_) camera.center = *center_;
  repair().finite(camera.center, "centre", wanted_.value_or(glm::dvec3(0)));
  if (isTurning()) followTurns(camera, seconds_ + seconds);
  const double zoomed = (wantedZoom_ - zoom_) * (1 - std::exp(-seconds / kZoomLag));
  zoom_ += zoomed;
  if (zoomed != 0)
    camera.zoom(static_cast<float>(std::exp(zoomed)), wanted_ ? glm::vec2(size) / 2.0f : zoomPixel_, size);

  if (wanted_) followSubject(camera, seconds);
  center_ = camera.center;
  if (bounds && glm::any(glm::isnan(bounds->max - bounds->min))) {
    repair().reject("bounds", "hold a NaN");
  } else if (bounds) {
    moveInto(*bounds, camera, size);
  }
  if (!wanted_) center_ = camera.center;

  seconds_ += seconds;
  const double t = seconds_;
  const glm::dvec3 wobble(std::sin(61 * t) + std::sin(97 * t), std::sin(71 * t) + std::sin(89 * t),
                          std::sin(53 * t) + std::sin(103 * t));
  camera.center += wobble * (0.5 * std::max(shakeEnd_ - t, 0.0) * shakeSlope_);
}

}  // namespace relief::render
