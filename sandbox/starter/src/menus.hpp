// The title and the pause menu.
#pragma once

#include <relief/game/ui.hpp>

enum class Screen : std::uint8_t { Title, Play, Pause };
enum class Choice : std::uint8_t { None, NewGame, Continue, Save, Quit };

struct Menus {
  Menus();
  // Call it in each frame, between Ui::begin and Ui::end. It returns what the game is to do.
  Choice show();

  relief::game::Ui ui;
  Screen screen = Screen::Title;
  bool hasSave = false;
  std::string notice;  // It is shown under the buttons.
};
