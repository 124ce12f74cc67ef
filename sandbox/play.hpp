// A file in play. Each frame flows one way: input, fixed steps, snapshots, then the scene as it stands
// between the last two.
#pragma once

#include <optional>
#include <relief/game/world.hpp>
#include <relief/sim/fixed_step.hpp>
#include <string>

#include "camera_controls.hpp"
#include "hero.hpp"
#include "hero_look.hpp"

namespace relief::sandbox {

class Play {
 public:
  [[nodiscard]] static Result<Play> open(const std::filesystem::path& file);

  // Returns the view to draw scene() through. `scale` is the display's.
  [[nodiscard]] Result<render::View> frame(const game::Input& input, glm::ivec2 size, float scale,
                                           double seconds);
  // Runs that many steps with no input and no frame.
  void skip(int ticks);

  [[nodiscard]] const render::Scene& scene() const { return world_.scene; }
  // The mode, the hero's place and the cell under the mouse.
  [[nodiscard]] std::string status(const render::View& view, glm::vec2 mouse) const;

 private:
  Play(game::World world, HeroLook look);
  void tick();
  void readWish(const game::Input& input, const render::View& view);

  game::World world_;
  Arena arena_;
  Hero hero_;
  HeroLook look_;
  CameraControls camera_;
  sim::FixedStep clock_;
  sim::Snapshot previous_, current_;
  Wish wish_;
};

}  // namespace relief::sandbox
