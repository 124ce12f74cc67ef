// The sandbox's camera: it follows the hero until it is dragged away, and zooms, turns and changes mode on
// request.
#pragma once

#include <relief/game/app.hpp>
#include <relief/game/world.hpp>
#include <relief/render/camera_rig.hpp>

#include "instant.hpp"

namespace relief::sandbox {

class CameraControls {
 public:
  CameraControls(const game::World& world, const Course& course);

  // A hero that moves takes the camera back after a drag.
  void follow(const Instant& now);
  // Once a frame, after that.
  void update(const game::App& app);

  [[nodiscard]] const render::Camera& camera() const { return camera_; }
  [[nodiscard]] const char* modeName() const;

 private:
  void drag(const game::Input& input, const game::App& app);

  render::Camera camera_;
  render::CameraRig rig_;
  std::optional<sim::Aabb> bounds_;  // of a side-on map, in the side view
  glm::vec3 lead_{0.0f};             // from the hero to the centre
  int coarseness_ = 1;
  bool following_ = true;
};

}  // namespace relief::sandbox
