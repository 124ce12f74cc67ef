// A file in play. Each frame flows one way: input, fixed steps, snapshots, then the scene as it stands
// between the last two.
#pragma once

#include "player.hpp"
#include "run.hpp"
#include "show/camera_controls.hpp"
#include "show/sounds.hpp"
#include "show/stage.hpp"

namespace relief::sandbox {

class Play {
 public:
  Play(Stage loaded, sim::Recording replay);

  // The file as it has been saved since. The simulation goes on, and is not touched if only the look is new.
  void change(Stage loaded);
  // Runs the steps that are due, unless it is paused, and brings the scene and the view up to date.
  void frame(game::App& app, Player& player, Sounds& sounds, bool isPaused);

  [[nodiscard]] const render::View& view() const { return view_; }
  // The mode, the hero's place and the cell under the mouse.
  [[nodiscard]] std::string status(glm::vec2 mouse) const;

  Stage stage;
  Run run;

 private:
  CameraControls camera_;
  render::View view_;
};

}  // namespace relief::sandbox
