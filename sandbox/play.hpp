// A file in play. Each frame flows one way: input, fixed steps, snapshots, then the scene as it stands
// between the last two.
#pragma once

#include <optional>
#include <relief/sim/fixed_step.hpp>
#include <string>

#include "camera_controls.hpp"
#include "stage.hpp"

namespace relief::sandbox {

class Play {
 public:
  explicit Play(Stage stage);

  // The file as it has been saved since. The simulation goes on, and is not touched if only the look is new.
  void change(Stage stage);

  // Each of these before the first step. A replay takes the place of the player until it ends.
  void record() { recording_ = sim::Recording::startingFrom(rules_.simulation().hash()); }
  void replay(sim::Recording recording);
  [[nodiscard]] const std::optional<sim::Recording>& recording() const { return recording_; }
  // How many ticks had run when the state first differed from the replay's.
  [[nodiscard]] std::optional<std::uint64_t> strayedAt() const { return strayedAt_; }

  // Returns the view to draw scene() through. `scale` is the display's.
  [[nodiscard]] Result<render::View> frame(const game::Input& input, glm::ivec2 size, float scale,
                                           double seconds);
  // Runs that many steps with no input and no frame.
  void skip(std::uint64_t ticks);

  [[nodiscard]] const render::Scene& scene() const { return stage_.world.scene; }
  // The mode, the hero's place and the cell under the mouse.
  [[nodiscard]] std::string status(const render::View& view, glm::vec2 mouse) const;

 private:
  [[nodiscard]] const Hero& hero() const { return current_.entities.get<Hero>(rules_.hero()); }
  [[nodiscard]] std::optional<glm::vec3> pointedAt(glm::vec2 pixel, const render::View& view) const;
  void tick();
  void checkReplay();
  void readWish(const game::Input& input, const render::View& view);

  Stage stage_;
  Rules rules_;
  CameraControls camera_;
  sim::FixedStep clock_;
  sim::Snapshot previous_, current_;
  Wish wish_;
  std::optional<sim::Recording> recording_;
  sim::Recording replay_;
  std::optional<std::uint64_t> strayedAt_;
};

}  // namespace relief::sandbox
