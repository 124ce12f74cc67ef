#include <algorithm>
#include <glm/geometric.hpp>
#include <relief/core/assert.hpp>
#include <relief/game/actions.hpp>

namespace relief::game {

Actions Actions::walking() {
  using enum Button;
  Actions actions;
  actions.bind("left", {A, Left, StickLeft, PadLeft});
  actions.bind("right", {D, Right, StickRight, PadRight});
  actions.bind("down", {S, Down, StickDown, PadDown});
  actions.bind("up", {W, Up, StickUp, PadUp});
  return actions;
}

void Actions::bind(std::string name, std::vector<Button> buttons) {
  bound_[std::move(name)] = std::move(buttons);
}

const std::vector<Button>& Actions::buttons(std::string_view name) const {
  const auto found = bound_.find(name);
  expect(found != bound_.end(), "UnknownAction", "no action of that name was bound");
  return found->second;
}

void Actions::rebind(std::string_view name, Button button) {
  std::vector<Button> own = buttons(name);
  const auto first = std::ranges::find(own, deviceOf(button) == InputDevice::Gamepad,
                                       [](Button old) { return deviceOf(old) == InputDevice::Gamepad; });
  const std::optional<Button> replaced = first != own.end() ? std::optional(*first) : std::nullopt;
  for (auto& [action, others] : bound_) {
    if (replaced) {
      std::ranges::replace(others, button, *replaced);
    } else {
      std::erase(others, button);
    }
  }
  std::vector<Button>& changed = bound_.find(name)->second;
  (replaced ? changed[first - own.begin()] : changed.emplace_back()) = button;
}

std::vector<std::string> Actions::names() const {
  std::vector<std::string> all;
  all.reserve(bound_.size());
  for (const auto& [name, buttons] : bound_) all.push_back(name);
  return all;
}

bool Actions::held(const Input& input, std::string_view name) const {
  return std::ranges::any_of(buttons(name), [&](Button button) { return input.held(button); });
}

bool Actions::pressed(const Input& input, std::string_view name) const {
  const auto isNew = [&](Button button) { return input.pressed(button); };
  const auto staysDown = [&](Button button) { return input.held(button) && !isNew(button); };
  return std::ranges::any_of(buttons(name), isNew) && std::ranges::none_of(buttons(name), staysDown);
}

bool Actions::released(const Input& input, std::string_view name) const {
  return !held(input, name) &&
         std::ranges::any_of(buttons(name), [&](Button button) { return input.released(button); });
}

float Actions::strength(const Input& input, std::string_view name) const {
  float strongest = 0;
  for (const Button button : buttons(name)) strongest = std::max(strongest, input.strength(button));
  return strongest;
}

glm::vec2 Actions::direction(const Input& input, const std::array<std::string_view, 4>& names) const {
  const glm::vec2 way(strength(input, names[1]) - strength(input, names[0]),
                      strength(input, names[3]) - strength(input, names[2]));
  return way / std::max(glm::length(way), 1.0f);
}

}  // namespace relief::game
