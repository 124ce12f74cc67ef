// An interface that a test works as a player would.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <relief/game/ui.hpp>

#include "input/script_player.hpp"
#include "scene/scene_data.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {

// It plays lines of an input script to an interface, one in each frame.
struct Desk {
  Desk() { static_cast<void>(take(scene.addFont(inRepository("assets/ui/pixel.ttf")))); }

  void frame(const std::string& line = "") {
    const auto script =
        take(game::parseInputScript("relief-input 1\n" + (line.empty() ? "" : "0 " + line), "a.txt"));
    input = player.play(script.events, {});
    scene.clearSubmitted();
    ui.begin({input, size, scale}, scene);
    build();
    ui.end();
  }
  void wait(int frames) {
    while (frames-- > 0) frame();
  }
  void tap(const std::string& button, int times = 1) {
    while (times-- > 0) frame("tap " + button);
  }
  void point(glm::vec2 at) { frame(fmt::format("mouse {} {}", at.x * scale, at.y * scale)); }
  void click(glm::vec2 at) {
    point(at);
    frame("down MouseLeft");
    frame("up MouseLeft");
  }
  void drag(glm::vec2 from, glm::vec2 to) {
    point(from);
    frame("down MouseLeft");
    for (const float share : {0.5f, 1.0f}) point(glm::mix(from, to, share));
    frame("up MouseLeft");
  }
  // Notes where the last widget is, and whether it has the focus.
  void mark(const std::string& name) {
    rects[name] = ui.rect().value_or(render::Rect{});
    if (ui.isFocused()) focused = name;
  }
  glm::vec2 in(const std::string& name, glm::vec2 share = glm::vec2(0.5f)) {
    return rects.at(name).origin + (rects.at(name).size * share);
  }
  glm::vec4 boxOf(const std::string& name) { return {rects.at(name).origin, rects.at(name).size}; }
  [[nodiscard]] int quadsOf(Color color) const {
    return static_cast<int>(
        std::ranges::count(scene.data().overlay.quads, color, &render::OverlayQuad::color));
  }

  render::Scene scene;
  game::Ui ui{{.text = {.size = 20}}};
  game::ScriptPlayer player;
  game::Input input;
  glm::vec2 size{800, 600};
  float scale = 1;
  std::function<void()> build;
  std::map<std::string, render::Rect> rects;
  std::string focused;
};

}  // namespace relief::test
