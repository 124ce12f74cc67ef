#include "camera_controls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace relief::sandbox {
namespace {

using game::Button;
using render::ProjectionMode;

constexpr float kNotchesToDouble = 4;
constexpr float kMostNotches = 16;
constexpr float kRadiansPerPixel = 0.005f;
constexpr float kFlySpeed = 12;   // units a second
constexpr float kFollowRate = 6;  // of the gap, a second
constexpr float kFreeFovDegrees = 35;

}  // namespace

glm::mat2 groundAxes(const render::View& view) {
  const glm::vec2 right = glm::normalize(glm::vec2(glm::row(view.projection.matrix, 0)));
  return {right, {-right.y, right.x}};
}

CameraControls::CameraControls(const render::Camera& start) : camera_(start) {
  camera_.pixelSnap = true;
  if (start.mode != ProjectionMode::FreeCinematic) {
    camera_.eyeOffset = {14, -14, 12};
    camera_.fovDegrees = kFreeFovDegrees;
  }
}

void CameraControls::update(const game::Input& input, glm::ivec2 size, float scale, float seconds) {
  camera_.pixelsPerUnit *= scale / std::exchange(scale_, scale);
  constexpr std::array kModeKeys{Button::Digit1, Button::Digit2, Button::Digit3, Button::Digit4};
  for (std::size_t mode = 0; mode < kModeKeys.size(); ++mode) {
    if (input.pressed(kModeKeys.at(mode))) camera_.mode = static_cast<ProjectionMode>(mode);
  }
  if (input.pressed(Button::G)) camera_.gridSnap = 1 - camera_.gridSnap;
  if (input.pressed(Button::F)) following_ = true;
  zoom(input, size);

  // In the frame of a press, the mouse's movement may have come before it.
  const auto drags = [&](Button button) { return input.held(button) && !input.pressed(button); };
  const bool free = camera_.mode == ProjectionMode::FreeCinematic;
  if (free && drags(Button::MouseRight)) {
    const glm::vec2 turn = -input.mouseMoved * kRadiansPerPixel / scale;
    camera_.orbit(turn.x, turn.y);
  } else if (drags(Button::MouseRight) || drags(Button::MouseMiddle)) {
    camera_.pan(input.mouseMoved, size);
    following_ = false;
  }
  if (free) fly(input, seconds);
}

void CameraControls::zoom(const game::Input& input, glm::ivec2 size) {
  const float notches = std::clamp(zoomNotches_ + input.wheel, -kMostNotches, kMostNotches);
  if (notches == zoomNotches_) return;
  camera_.zoom(std::exp2((notches - zoomNotches_) / kNotchesToDouble),
               following_ ? glm::vec2(size) / 2.0f : input.mouse, size);
  zoomNotches_ = notches;
}

void CameraControls::fly(const game::Input& input, float seconds) {
  const auto axis = [&](Button more, Button less) {
    return (input.held(more) ? 1 : 0) - (input.held(less) ? 1 : 0);
  };
  const glm::vec3 way(axis(Button::L, Button::J), axis(Button::O, Button::U), axis(Button::I, Button::K));
  if (way == glm::vec3(0)) return;
  camera_.fly(way * kFlySpeed * seconds);
  following_ = false;
}

void CameraControls::follow(glm::dvec3 subject, bool subjectMoved, float seconds) {
  following_ = following_ || subjectMoved;
  if (following_) camera_.center += (subject - camera_.center) * (1.0 - std::exp(-kFollowRate * seconds));
}

const char* CameraControls::modeName() const {
  constexpr std::array kNames{"iso", "side", "top", "free"};
  return kNames.at(static_cast<std::size_t>(camera_.mode));
}

}  // namespace relief::sandbox
