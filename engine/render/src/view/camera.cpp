#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <relief/core/detail/repair.hpp>
#include <relief/render/camera.hpp>

#include "view/view_constants.hpp"

namespace relief::render {
namespace {

// These shape only the z that ProjectionView reports. The renderer clips at nearDistance and farDistance.
constexpr float kSlabDepth = 1024;
constexpr double kDefaultNear = 0.05;
constexpr double kDefaultReach = 65536;

IsoSteps stepsAtPitch(double sine) {
  const double diagonal = std::numbers::sqrt2 / 2;
  return {{diagonal, -sine * diagonal},
          {diagonal, sine * diagonal},
          static_cast<float>(std::sqrt(1 - (sine * sine)))};
}

// Returns the screen's steps for world x and y. Whole quarter turns are exact.
glm::dmat2 groundSteps(const Camera& camera) {
  glm::dmat2 steps(camera.iso.x, camera.iso.y);
  const double degrees =
      std::isfinite(camera.yawDegrees) ? std::fmod(std::fmod(double{camera.yawDegrees}, 360) + 360, 360) : 0;
  const int quarters = static_cast<int>(degrees / 90);
  for (int i = 0; i < quarters; ++i) steps = {-steps[1], steps[0]};
  const double rest = glm::radians(degrees - (90 * quarters));
  return steps * glm::dmat2(std::cos(rest), -std::sin(rest), std::sin(rest), std::cos(rest));
}

// Right, up and back (towards the eye).
glm::dmat3 freeAxes(glm::dvec3 eyeOffset) {
  const glm::dvec3 back = glm::normalize(eyeOffset);
  const glm::dvec3 side(-back.y, back.x, 0);
  const glm::dvec3 right = glm::length(side) > 1e-9 ? glm::normalize(side) : glm::dvec3(1, 0, 0);
  return {right, glm::cross(back, right), back};
}

glm::dmat4 freeMatrix(const Camera& camera, glm::dvec2 size) {
  const double distance = glm::length(camera.eyeOffset);
  glm::dmat4 eyeFromWorld(glm::transpose(freeAxes(camera.eyeOffset)));
  eyeFromWorld[3].z = -distance;
  const bool perspective = camera.fovDegrees > 0;
  // The eye of an orthographic view hides nothing, so its rays start behind it.
  const double near =
      camera.nearDistance.value_or(perspective ? kDefaultNear : std::min(0.0, distance - kSlabDepth));
  const double far =
      camera.farDistance.value_or(std::max(near, distance) + (perspective ? kDefaultReach : kSlabDepth));
  if (perspective) {
    return glm::perspective(glm::radians<double>(camera.fovDegrees), size.x / size.y, near, far) *
           eyeFromWorld;
  }
  const glm::dvec2 half = 0.5 * size / static_cast<double>(camera.shownPixelsPerUnit());
  return glm::ortho(-half.x, half.x, -half.y, half.y, near, far) * eyeFromWorld;
}

glm::mat4 matrixOf(const Camera& camera, glm::dvec2 size) {
  const glm::vec2 half = 0.5 * size / static_cast<double>(camera.shownPixelsPerUnit());
  switch (camera.mode) {
    case ProjectionMode::Iso: {
      const glm::mat2 steps = groundSteps(camera);
      return isoMatrix(steps[0] / half, steps[1] / half, camera.iso.z / half.y);
    }
    case ProjectionMode::SideView: return planeOrtho({0, 0, 0}, {1, 0, 0}, {0, 0, 1}, half, kSlabDepth);
    case ProjectionMode::TopDown: return planeOrtho({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, half, kSlabDepth);
    case ProjectionMode::FreeCinematic: break;
  }
  return freeMatrix(camera, size);
}

const char* faultOf(const Camera& camera) {
  if (!std::isfinite(camera.pixelsPerUnit) || camera.pixelsPerUnit <= 0)
    return "pixelsPerUnit must be above 0";
  if (camera.pixelArt && (!std::isfinite(*camera.pixelArt) || *camera.pixelArt <= 0))
    return "pixelArt must be above 0";
  if (!std::isfinite(camera.yawDegrees)) return "the yaw must be finite";
  if (camera.mode != ProjectionMode::FreeCinematic) return nullptr;
  if (glm::length(camera.eyeOffset) < 1e-9) return "the eye is at the centre, so the camera has no direction";
  if (!std::isfinite(camera.fovDegrees) || camera.fovDegrees < 0 || camera.fovDegrees >= 180) {
    return "the field of view must be from 0 to under 180 degrees";
  }
  const bool perspective = camera.fovDegrees > 0;
  if (perspective && camera.nearDistance.value_or(1) <= 0) return "under perspective, near must be above 0";
  const double near = camera.nearDistance.value_or(perspective ? kDefaultNear : 0);
  if (camera.farDistance && *camera.farDistance <= near) return "far must be beyond near";
  return nullptr;
}

// With snapped sprites, one at the centre must round back to one pixel whatever the shift was.
void snapToPixels(View& view) {
  constexpr double kClear = 0.498;
  const glm::dvec2 half = 0.5 * safeSize(view.size);
  const glm::dvec2 pixel =
      (glm::dvec2(glm::dmat4(view.projection.matrix) * glm::dvec4(-view.origin, 1)) + 1.0) * half;
  glm::dvec2 shift = glm::round(pixel) - pixel;
  if (view.snapsSprites) {
    const glm::dvec2 biased = pixel - glm::fract(half) - double{kSnapBias};
    shift = glm::clamp(glm::round(biased) - biased, -kClear, kClear) - double{kSnapBias} - glm::fract(half);
  }
  view.projection.matrix[3] += glm::vec4(shift / half, 0, 0);
}

// From the centre to what `pixel` shows, on the plane that the camera pans in.
glm::dvec3 offsetTo(const Camera& camera, glm::vec2 pixel, glm::ivec2 size) {
  const glm::dvec2 fromMiddle = (glm::dvec2(pixel) - 0.5 * glm::dvec2(size)) * glm::dvec2(1, -1);
  const glm::dvec2 units = fromMiddle / static_cast<double>(camera.shownPixelsPerUnit());
  switch (camera.mode) {
    case ProjectionMode::Iso: return {glm::inverse(groundSteps(camera)) * units, 0};
    case ProjectionMode::SideView: return {units.x, 0, units.y};
    case ProjectionMode::TopDown: return {units, 0};
    case ProjectionMode::FreeCinematic: break;
  }
  const double height =
      2 * glm::length(camera.eyeOffset) * std::tan(glm::radians<double>(camera.fovDegrees) / 2);
  return freeAxes(camera.eyeOffset) *
         glm::dvec3(camera.fovDegrees > 0 ? fromMiddle * height / safeSize(size).y : units, 0);
}

template <class Vector>
bool isUsable(Vector move, const char* name) {
  detail::Repair repair(detail::warnedOnThisThread(), "a camera");
  repair.finite(move, name, {});
  return !repair.hasRejected();
}

}  // namespace

IsoSteps IsoSteps::dimetric() { return stepsAtPitch(0.5); }

IsoSteps IsoSteps::trueIso() { return stepsAtPitch(std::numbers::inv_sqrt3); }

float Camera::shownPixelsPerUnit() const {
  const float texels = pixelArt.value_or(0);
  return texels > 0 ? texels * std::max(std::round(pixelsPerUnit / texels), 1.0f) : pixelsPerUnit;
}

Result<View> Camera::view(glm::ivec2 size) const {
  if (const char* fault = faultOf(*this)) return fail(ErrorCode::InvalidArgument, fault);
  const double grid = gridSnap;
  View result{.projection = {mode, matrixOf(*this, safeSize(size))},
              .origin = grid > 0 ? glm::round(center / grid) * grid : center,
              .size = size,
              .ySort = ySort};
  const bool free = mode == ProjectionMode::FreeCinematic;
  const double distance = glm::length(eyeOffset);
  if (free && nearDistance) result.nearDepth = static_cast<float>(*nearDistance - distance);
  if (free && farDistance) result.farDepth = static_cast<float>(*farDistance - distance);
  const bool orthographic = !free || fovDegrees == 0;
  result.snapsSprites = pixelArt && orthographic;
  if (result.snapsSprites || (pixelSnap && orthographic)) snapToPixels(result);
  if (const auto constants = ViewConstants::from(result); !constants) return fail(constants.error());
  return result;
}

void Camera::pan(glm::vec2 pixels, glm::ivec2 size) {
  if (!isUsable(pixels, "pan")) return;
  center -= offsetTo(*this, pixels, size) - offsetTo(*this, {0, 0}, size);
}

void Camera::zoom(float factor, glm::vec2 pixel, glm::ivec2 size) {
  if (!isUsable(glm::vec3(pixel, std::log(factor)), "zoom")) return;
  const glm::dvec3 held = center + offsetTo(*this, pixel, size);
  pixelsPerUnit *= factor;
  if (fovDegrees > 0) eyeOffset /= factor;
  center = held - offsetTo(*this, pixel, size);
}

void Camera::orbit(float yawRadians, float pitchRadians) {
  constexpr double kSteepest = (std::numbers::pi / 2) - 1e-3;
  if (!isUsable(glm::vec2(yawRadians, pitchRadians), "turn")) return;
  const glm::dmat3 axes = freeAxes(eyeOffset);
  const double yaw = std::atan2(-axes[0].x, axes[0].y) + yawRadians;
  const double rise =
      std::clamp(std::asin(std::clamp(axes[2].z, -1.0, 1.0)) - pitchRadians, -kSteepest, kSteepest);
  eyeOffset = glm::length(eyeOffset) *
              glm::dvec3(std::cos(yaw) * std::cos(rise), std::sin(yaw) * std::cos(rise), std::sin(rise));
}

void Camera::look(float yawRadians, float pitchRadians) {
  const glm::dvec3 eye = center + eyeOffset;
  orbit(yawRadians, pitchRadians);
  center = eye - eyeOffset;
}

void Camera::fly(glm::vec3 rightUpForward) {
  if (!isUsable(rightUpForward, "flight")) return;
  center += freeAxes(eyeOffset) * (glm::dvec3(rightUpForward) * glm::dvec3(1, 1, -1));
}

}  // namespace relief::render
