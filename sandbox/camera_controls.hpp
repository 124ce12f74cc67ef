// The sandbox's camera: it follows the hero until it is dragged away, and zooms and changes mode on request.
#pragma once

#include <glm/mat2x2.hpp>
#include <optional>
#include <relief/game/input.hpp>
#include <relief/render/camera.hpp>

namespace relief::sandbox {

// The directions on the ground that are to the right and away from the viewer, as columns.
[[nodiscard]] glm::mat2 groundAxes(const render::View& view);

class CameraControls {
 public:
  explicit CameraControls(const render::Camera& start);

  // `scale` is the display's.
  void update(const game::Input& input, glm::ivec2 size, float scale, float seconds);
  // A subject that moves takes the camera back after a drag.
  void follow(glm::dvec3 subject, bool subjectMoved, float seconds);
  void jumpTo(glm::dvec3 center) { camera_.center = center; }

  [[nodiscard]] Result<render::View> view(glm::ivec2 size) const { return camera_.view(size); }
  [[nodiscard]] glm::dvec3 center() const { return camera_.center; }
  [[nodiscard]] const char* modeName() const;

 private:
  void zoom(const game::Input& input, glm::ivec2 size);
  void fly(const game::Input& input, float seconds);

  render::Camera camera_;
  float scale_ = 1;
  float zoomNotches_ = 0;
  bool following_ = true;
};

}  // namespace relief::sandbox
