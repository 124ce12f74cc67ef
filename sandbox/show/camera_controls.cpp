#include "camera_controls.hpp"

#include <array>
#include <cmath>

namespace relief::sandbox {

using game::Button;
using render::ProjectionMode;

CameraControls::CameraControls(const game::World& world, const Course& course) : camera_(world.camera) {
  constexpr float kFreeFovDegrees = 35;
  constexpr float kLongestLead = 4;
  camera_.pixelSnap = true;
  if (camera_.mode != ProjectionMode::FreeCinematic) {
    camera_.eyeOffset = {14, -14, 12};
    camera_.fovDegrees = kFreeFovDegrees;
  }
  rig_.leastZoom = 1.0f / 16;
  rig_.mostZoom = 16;
  // A level that frames its hero keeps that frame.
  if (const glm::vec3 lead = glm::vec3(camera_.center) - course.start;
      world.kind == game::FileKind::Level && glm::length(lead) <= kLongestLead)
    lead_ = lead;
  if (course.sideOn) {
    sim::Aabb all = world.maps.front().bounds;
    for (const game::WorldMap& map : world.maps)
      all = {glm::min(all.min, map.bounds.min), glm::max(all.max, map.bounds.max)};
    bounds_ = all;
    rig_.deadZone = {0.5f, 0, 1};
    rig_.lag = 0.2f;
  }
}

void CameraControls::follow(const Instant& now) {
  const auto& hero = now.entities().get<Hero>(now.hero);
  const glm::vec3 subject = now.placeOf(now.hero) + lead_;
  following_ = following_ || now.entities().get<Gait>(now.hero).stride > 0;
  if (now.isNew(hero.fell)) rig_.jumpTo(subject);
  if (following_) rig_.follow(subject);
  now.entities().each<Breach>([&](sim::EntityId, const Breach& breach) {
    if (now.isNew(breach.at)) rig_.shake(0.18f, 0.45f);
  });
}

void CameraControls::drag(const game::Input& input, const game::App& app) {
  constexpr float kRadiansPerPixel = 0.005f;
  constexpr float kFlySpeed = 12;
  const render::Viewport& viewport = app.viewport();
  // In the frame of a press, the mouse's movement may have come before it.
  const auto drags = [&](Button button) { return input.held(button) && !input.pressed(button); };
  const auto axis = [&](Button more, Button less) { return input.strength(more) - input.strength(less); };
  const bool free = camera_.mode == ProjectionMode::FreeCinematic;
  const glm::dvec3 before = camera_.center;
  if (free && drags(Button::MouseRight)) {
    const glm::vec2 turn = -input.mouseMoved * kRadiansPerPixel / viewport.scale;
    camera_.orbit(turn.x, turn.y);
  } else if (drags(Button::MouseRight) || drags(Button::MouseMiddle)) {
    const float scale = app.scaleOf(camera_);
    camera_.pan(input.mouseMoved / scale, glm::vec2(viewport.picture.size) / scale);
  }
  const glm::vec3 way(axis(Button::L, Button::J), axis(Button::O, Button::U), axis(Button::I, Button::K));
  if (free && way != glm::vec3(0)) camera_.fly(way * kFlySpeed * static_cast<float>(app.seconds()));
  if (camera_.center == before) return;
  rig_.jumpTo(camera_.center);
  following_ = false;
}

void CameraControls::update(const game::App& app) {
  constexpr float kNotchesToDouble = 4;
  constexpr std::array kModeKeys{Button::Digit1, Button::Digit2, Button::Digit3, Button::Digit4};
  const game::Input& input = app.input();
  const render::Viewport& viewport = app.viewport();
  // A coarse picture keeps texels whole. Pixel art has room to show as much as it did.
  const auto finer = static_cast<float>(std::exchange(coarseness_, viewport.coarseness));
  if (camera_.pixelArt) camera_.pixelsPerUnit *= finer / static_cast<float>(coarseness_);
  for (std::size_t mode = 0; mode < kModeKeys.size(); ++mode) {
    if (input.pressed(kModeKeys.at(mode))) camera_.mode = static_cast<ProjectionMode>(mode);
  }
  if (input.pressed(Button::C) || input.pressed(Button::PadY))
    camera_.mode =
        static_cast<ProjectionMode>((static_cast<std::size_t>(camera_.mode) + 1) % kModeKeys.size());
  if (camera_.mode == ProjectionMode::Iso) {
    if (input.pressed(Button::Q)) rig_.turn(-90);
    if (input.pressed(Button::E) || input.pressed(Button::PadLeftBumper)) rig_.turn(90);
  }
  if (input.pressed(Button::G)) camera_.gridSnap = 1 - camera_.gridSnap;
  if (input.pressed(Button::F)) following_ = true;
  if (input.wheel != 0)
    rig_.zoom(std::exp2(input.wheel / kNotchesToDouble), input.mouse / app.scaleOf(camera_));
  drag(input, app);
  rig_.bounds = following_ && camera_.mode == ProjectionMode::SideView ? bounds_ : std::nullopt;
  rig_.update(camera_, glm::vec2(viewport.picture.size) / app.scaleOf(camera_), app.seconds());
}

const char* CameraControls::modeName() const {
  constexpr std::array kNames{"iso", "side", "top", "free"};
  return kNames.at(static_cast<std::size_t>(camera_.mode));
}

}  // namespace relief::sandbox
