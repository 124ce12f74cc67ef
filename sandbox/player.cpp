#include "player.hpp"

namespace relief::sandbox {
namespace {

using game::Button;

// What is drawn there, if it can be stood on, or else the plane of the hero's feet.
std::optional<glm::vec3> placeUnderMouse(game::App& app, const render::Scene& scene, const render::View& view,
                                         glm::vec3 feet) {
  if (const std::optional<render::Pick> pick = app.pick(scene, view); pick && pick->face == render::Face::Top)
    return pick->point;
  const glm::vec2 mouse = app.input().mouse;
  const auto level = view.pixelToWorld(mouse, {{0, 0, 1}, feet.z});
  const auto point = level ? level : view.pixelToWorld(mouse, {{0, 1, 0}, feet.y});  // the ground is edge-on
  return point ? std::optional<glm::vec3>(*point) : std::nullopt;
}

}  // namespace

Player::Player() : actions_(game::Actions::walking()) {
  actions_.bind("go", {Button::MouseLeft});
  actions_.bind("jump", {Button::Space, Button::PadA});
  actions_.bind("breach", {Button::B, Button::PadB});
  actions_.bind("scene", {Button::Tab, Button::PadRightBumper});
  actions_.bind("restart", {Button::R, Button::PadBack});
  actions_.bind("pause", {Button::P, Button::PadStart});
  actions_.bind("hints", {Button::H});
  actions_.bind("inspect", {Button::F1});
  actions_.bind("vsync", {Button::V});
  actions_.bind("fullscreen", {Button::F11});
  actions_.bind("quit", {Button::Escape});
}

Wish Player::wish(game::App& app, const render::Scene& scene, const render::View& view, const Hero& hero) {
  constexpr std::uint64_t kTicksPerPoint = 12;  // while the button is held
  const game::Input& input = app.input();
  const glm::vec2 stick = actions_.direction(input);
  Wish wish{.direction = view.groundDirection(stick),
            .jump = actions_.held(input, "jump") || actions_.pressed(input, "jump"),
            .breach = actions_.pressed(input, "breach")};
  if (hero.sideOn) {
    const float run = actions_.strength(input, "right") - actions_.strength(input, "left");
    wish.direction = {view.groundDirection({1, 0}).x < 0 ? -run : run, stick.y < -0.9f ? -1 : 0};
  }
  if (actions_.pressed(input, "go") ||
      (actions_.held(input, "go") && app.ticks() >= pointedAt_ + kTicksPerPoint)) {
    wish.goal = placeUnderMouse(app, scene, view, hero.body.position);
    pointedAt_ = app.ticks();
  }
  return wish;
}

std::vector<Hint> Player::hints(const Hero* hero, bool hasGamepad, bool hasScenes) {
  std::vector<Hint> hints;
  const auto add = [&](std::string_view key, std::string_view pad, std::string_view does) {
    hints.emplace_back(hasGamepad && !pad.empty() ? pad : key, does);
  };
  if (hero == nullptr) {
    add("Right drag", "", "pan");
  } else if (hero->sideOn) {
    add("A D", "Stick", "run");
    add("Space", "A", "jump");
    add("S", "↓", "drop");
  } else {
    add("WASD", "Stick", "walk");
    add("Click", "", "go");
    add("B", "B", "breach");
    add("Q E", "LB", "turn");
  }
  add("Wheel", "", "zoom");
  add("1-4", "Y", "view");
  if (hasScenes) add("Tab", "RB", "scene");
  add("F1", "", "inspect");
  add("H", "", "hide");
  return hints;
}

}  // namespace relief::sandbox
