// Turns the keyboard, mouse and gamepad into what the rules take, and says what each does.
#pragma once

#include <relief/game/actions.hpp>
#include <relief/game/app.hpp>

#include "rules/hero.hpp"
#include "show/hud.hpp"

namespace relief::sandbox {

class Player {
 public:
  Player();

  // In a step. `scene` and `view` are those of the picture that the player sees.
  [[nodiscard]] Wish wish(game::App& app, const render::Scene& scene, const render::View& view,
                          const Hero& hero);
  [[nodiscard]] bool asksFor(const game::Input& input, std::string_view action) const {
    return actions_.pressed(input, action);
  }

  // A null hero is for a file that is only looked at.
  [[nodiscard]] static std::vector<Hint> hints(const Hero* hero, bool hasGamepad, bool hasScenes);

 private:
  game::Actions actions_;
  std::uint64_t pointedAt_ = 0;  // a tick
};

}  // namespace relief::sandbox
