// The interface: the title, the settings, the pause menu, the bag, dialogue and what shows during play.
#pragma once

#include <relief/game/preferences.hpp>

#include "board.hpp"

namespace relief::tactics {

// The screens ask the game for these, which it does between frames.
enum class Request : std::uint8_t { None, NewGame, Continue, Save, SaveSettings, Title, Quit };

class Screens {
 public:
  Screens(Art& art, game::Preferences& preferences);

  // `save` is the note of the saved game, if there is one.
  Request title(const std::optional<std::string>& save);
  Request play(Battle& battle, const Board& board, const game::Input& input);
  // Shows a line at the top for a few seconds.
  void announce(std::string text);
  void pass(double seconds) { newsSeconds_ -= seconds; }
  [[nodiscard]] bool pausesPlay() const { return page_ != Page::None; }

  game::Ui ui;

 private:
  enum class Page : std::uint8_t { None, Pause, Bag };

  [[nodiscard]] std::string nameOf(Kind kind);
  Request settings();
  Request pause();
  Request ending(const Campaign& campaign);
  void partyCards(Battle& battle);
  void status(Battle& battle, const Board& board);
  void slot(Battle& battle, std::size_t number, Item item);
  void bag(Battle& battle);
  void dialogue(Battle& battle);
  void news();

  Art& art_;
  game::Preferences& preferences_;
  render::Markup markup_;
  Page page_ = Page::None;
  bool showsSettings_ = false;
  std::string news_;
  double newsSeconds_ = 0;
};

}  // namespace relief::tactics
