// Input by what it means. A game names its actions and binds any buttons to each. A name that was never bound
// throws Misuse.
#pragma once

#include <map>
#include <relief/game/input.hpp>
#include <string>
#include <vector>

namespace relief::game {

class Actions {
 public:
  // "left", "right", "down" and "up", on W A S D, the arrows, the stick and the direction pad.
  [[nodiscard]] static Actions walking();

  // In place of those that it had.
  void bind(std::string name, std::vector<Button> buttons);
  [[nodiscard]] const std::vector<Button>& buttons(std::string_view name) const;
  // Puts the player's choice in place of the action's first button of that kind: a pad's, or the keyboard's
  // and mouse's. Another action that had the button gets the replaced one, so the two swap.
  void rebind(std::string_view name, Button button);
  // Returns the names in alphabetical order.
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] bool held(const Input& input, std::string_view name) const;
  // The first of its buttons went down, or the last came up.
  [[nodiscard]] bool pressed(const Input& input, std::string_view name) const;
  [[nodiscard]] bool released(const Input& input, std::string_view name) const;
  // That of its strongest button.
  [[nodiscard]] float strength(const Input& input, std::string_view name) const;
  // Returns the direction that four actions give, with y up. Its length is at most 1. View::groundDirection
  // turns it into the world's.
  [[nodiscard]] glm::vec2 direction(const Input& input, const std::array<std::string_view, 4>& names = {
                                                            "left", "right", "down", "up"}) const;

 private:
  std::map<std::string, std::vector<Button>, std::less<>> bound_;
};

}  // namespace relief::game
