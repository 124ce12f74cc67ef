#include "menus.hpp"

Menus::Menus() {
  ui.skin.text.size = 10;  // The pixel font is crisp at multiples of 10.
  ui.skin.heading.size = 20;
  ui.skin.gap = 4;
  ui.skin.focus.borderWidth = 1;
}

Choice Menus::show() {
  Choice choice = Choice::None;
  if (screen == Screen::Title) {
    ui.modal({.id = "title", .size = {150, 0}}, [&] {
      ui.heading("The Glade");
      if (ui.button("Continue", {.box = {.enabled = hasSave}})) choice = Choice::Continue;
      if (ui.button("New game")) choice = Choice::NewGame;
      if (ui.button("Quit") || ui.cancelled()) choice = Choice::Quit;
      if (!notice.empty()) ui.label(notice);
    });
    if (choice == Choice::NewGame) screen = Screen::Play;
  } else if (screen == Screen::Pause) {
    ui.modal({.id = "pause", .size = {150, 0}}, [&] {
      ui.heading("Paused");
      if (ui.button("Resume") || ui.cancelled()) screen = Screen::Play;
      if (ui.button("Save")) choice = Choice::Save;
      if (ui.button("Leave to the title")) screen = Screen::Title;
      if (!notice.empty()) ui.label(notice);
    });
    if (screen != Screen::Pause) notice.clear();
  }
  return choice;
}
