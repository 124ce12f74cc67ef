#include <fmt/format.h>

#include <relief/game/ui.hpp>

#include "input/script_player.hpp"
#include "scene/scene_data.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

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

TEST_CASE_METHOD(Desk, "rows, grids and anchors follow the window and its scale") {
  const auto block = [&](const std::string& name, game::UiBox box) {
    box.id = name;
    ui.image(render::ImageId::White, box);
    mark(name);
  };
  build = [&] {
    ui.row({.size = {300, 0},
            .anchor = glm::vec2(1, 1),
            .offset = {-10, 0},
            .align = 1,
            .gap = 10,
            .padding = 5},
           [&] {
             block("fixed", {.size = {50, 40}});
             block("one", {.size = {10, 20}, .grow = 1});
             block("two", {.size = {10, 0}, .grow = 3});
           });
    ui.grid(2, {.anchor = glm::vec2(0.5f, 0), .gap = 4}, [&] {
      for (const char* name : {"a", "b", "c"}) block(name, {.size = {name[0] == 'b' ? 48 : 8, 20}});
    });
    ui.column({.size = {100, 0}}, [&] {
      ui.label("one two three four");
      mark("text");
    });
  };
  scale = GENERATE(1.0f, 2.0f);
  for (const glm::vec2 window : {glm::vec2(800, 600), glm::vec2(500, 400)}) {
    size = window * scale;
    wait(2);
    CHECK(boxOf("fixed") == glm::vec4(window.x - 305, window.y - 45, 50, 40));
    CHECK(boxOf("one") == glm::vec4(window.x - 245, window.y - 25, 60, 20));
    CHECK(boxOf("two") == glm::vec4(window.x - 175, window.y - 45, 160, 40));
    CHECK(boxOf("c") == glm::vec4((window.x / 2) - 50, 24, 48, 20));
    CHECK(boxOf("text") == glm::vec4(0, 0, 100, 48));
  }
}

struct Settings : Desk {
  Settings() {
    actions.bind("jump", {game::Button::Space});
    build = [this] {
      if (ui.button("Menu") || ui.untaken(input).pressed(game::Button::Escape)) isOpen = true;
      mark("menu");
      if (isOpen) ui.modal({.id = "settings"}, [this] { fillMenu(); });
    };
    wait(2);
  }

  void fillMenu() {
    clicks += ui.button("Count") ? 1 : 0;
    mark("button");
    ui.tooltip("Hint");
    clicks += ui.button("Off", {.box = {.enabled = false}}) ? 100 : 0;
    mark("off");
    ui.toggle("Toggle", isOn);
    mark("toggle");
    ui.slider("Slider", volume, 0, 10, 1);
    mark("slider");
    ui.dropDown("Choice", chosen, {"a", "b", "c"});
    mark("choice");
    ui.textField("Name", name, 12);
    mark("name");
    ui.binding("Jump", actions, "jump");
    mark("jump");
    if (ui.cancelled()) isOpen = false;
  }

  bool isOpen = true, isOn = false;
  int clicks = 0, chosen = 0;
  float volume = 5;
  std::string name;
  game::Actions actions;
};

TEST_CASE_METHOD(Settings, "every widget works by mouse and by touch") {
  const bool isTouch = GENERATE(false, true);
  frame(isTouch ? "touch on" : "");
  for (const char* widget : {"button", "off", "toggle", "menu"}) click(in(widget));
  drag(in("button"), in("toggle"));
  CHECK((clicks == 1 && isOn && isOpen));
  drag(in("slider", {0.7f, 0.5f}), in("slider", {2, 3}));
  CHECK(volume == 10);
  click(in("choice", {0.8f, 0.5f}));
  click(in("choice", {0.8f, 1}) + glm::vec2(0, 85));
  CHECK(chosen == 2);
  click(in("choice", {0.8f, 0.5f}));
  click(in("button"));
  CHECK((chosen == 2 && clicks == 1));
  click(in("name", {0.8f, 0.5f}));
  if (isTouch) {
    click({175, 415});
    click({600, 565});
  } else {
    frame("text \"q\"");
  }
  CHECK(name == "q");
  click(in("jump"));
  tap("Mouse5");
  CHECK(actions.buttons("jump") == std::vector{game::Button::Mouse5});
}

TEST_CASE_METHOD(Settings, "every widget works by keyboard and by gamepad, with the focus shown") {
  const bool isPad = GENERATE(false, true);
  const std::string pad = isPad ? "Pad" : "";
  const std::string accept = isPad ? "PadA" : "Enter";
  const std::string cancel = isPad ? "PadB" : "Escape";
  CHECK((focused == "button" && quadsOf(ui.skin.focus.border) == 4));
  for (int i = 0; i < 2; ++i) {
    tap(accept);
    tap(pad + "Down");
  }
  tap(pad + "Left", 2);
  CHECK((clicks == 1 && isOn && volume == 3));
  for (const std::string& button : {pad + "Down", accept, pad + "Up", accept}) tap(button);
  CHECK(chosen == 2);
  for (const std::string& button : {accept, pad + "Up", cancel, pad + "Down", accept}) tap(button);
  CHECK((chosen == 2 && isOpen));
  if (isPad) {
    for (const char* button : {"PadDown", "PadA", "PadA", "PadX", "PadStart"}) tap(button);
  } else {
    frame("text \"q\"");
    tap("Escape");
  }
  CHECK((name == "q" && isOpen));
  for (const std::string& button : {pad + "Down", accept, pad + "Up"}) tap(button);
  CHECK(nameOf(actions.buttons("jump").back()) == pad + "Up");
  CHECK(focused == "jump");
  tap(pad + "Down");
  CHECK(focused == "button");
  tap(cancel);
  wait(1);
  CHECK_FALSE(isOpen);
}

TEST_CASE_METHOD(Settings, "the game gets only the input that the interface leaves") {
  frame("down W");
  CHECK((ui.tookButtons() && ui.tookPointer() && !ui.untaken(input).held(game::Button::W)));
  tap("Escape");
  wait(1);
  point({400, 300});
  CHECK((!isOpen && !ui.tookPointer() && ui.untaken(input).held(game::Button::W)));
  frame("down MouseLeft");
  point(in("menu"));
  CHECK_FALSE(ui.tookPointer());
  frame("up MouseLeft");
  wait(1);
  CHECK((!isOpen && ui.tookPointer() && !ui.tookButtons()));
  tap("Escape");
  wait(1);
  CHECK(isOpen);
  tap("Escape");
  wait(1);
  for (const char* button : {"PadBack", "PadA"}) tap(button);
  CHECK(isOpen);
  CHECK(misuseOf([&] { return ui.button("Late"); }) == "NoUiFrame");
}

TEST_CASE_METHOD(Settings, "a tooltip shows after a rest, and a held key repeats") {
  const int letters = quadsOf(kWhite);
  point(in("button"));
  wait(20);
  CHECK(quadsOf(kWhite) == letters);
  wait(10);
  CHECK(quadsOf(kWhite) == letters + 4);
  tap("Down", 2);
  frame("down Right");
  wait(15);
  CHECK(volume == 6);
  wait(40);
  CHECK(volume == 10);
}

TEST_CASE_METHOD(Desk, "a tooltip shows for the focus and under a finger too") {
  build = [&] {
    ui.modal({}, [&] {
      static_cast<void>(ui.button("a"));
      static_cast<void>(ui.button("b"));
      ui.tooltip("tips");
      mark("b");
    });
  };
  wait(2);
  const int letters = quadsOf(kWhite);
  if (const std::string way = GENERATE("Down", "PadDown", "finger"); way == "finger") {
    frame("touch on");
    point(in("b"));
    frame("down MouseLeft");
  } else {
    tap(way);
  }
  wait(60);
  CHECK(quadsOf(kWhite) == letters + 4);
}

TEST_CASE_METHOD(Settings, "a text field selects, pastes, erases whole characters and keeps to its length") {
  tap("Up", 2);
  frame("text \"ab e\u0301\"");
  tap("Backspace");
  frame("paste \"cd efghijklmnop\"");
  CHECK(name == "ab cd efghij");
  frame("down LeftControl");
  tap("Left");
  tap("Backspace");
  frame("up LeftControl");
  frame("down LeftShift");
  tap("Right", 2);
  frame("up LeftShift");
  frame("text \"[é]\"");
  frame("repeat Delete");
  CHECK(name == "ab [é]hij");
  const glm::vec2 start = in("name", {1, 0.5f}) - glm::vec2(160, 0);
  drag(start, start + glm::vec2(scene.overlay().measure("ab ", ui.skin.text).x, 0));
  tap("Delete");
  CHECK(name == "[é]hij");
  frame("down LeftControl");
  tap("A");
  tap("X");
  CHECK(name.empty());
}

TEST_CASE_METHOD(Desk, "a list of 10,000 rows builds what it shows, and scrolls smoothly by every device") {
  std::vector<std::size_t> built;
  std::size_t picked = 0;
  build = [&] {
    built.clear();
    ui.modal({}, [&] {
      ui.list(10000, 30, {.size = {200, 150}, .gap = 0}, [&](std::size_t row) {
        built.push_back(row);
        if (ui.button(std::to_string(row), {.box = {.grow = 1}})) picked = row;
      });
    });
    REQUIRE(built.size() <= 14);
  };
  const auto rowAt = [&](glm::vec2 point) {
    wait(150);
    click(point);
    return picked;
  };
  const glm::vec2 top(400, 240);
  point(top);
  frame("wheel -10");
  frame();
  CHECK(built.front() == Near(6, 2));
  CHECK(rowAt(top) == 16);
  frame("touch on");
  drag(top + glm::vec2(0, 100), top + glm::vec2(0, 40));
  CHECK(picked == 16);
  CHECK(rowAt(top) > 20);  // The finger took it 2 rows, and the flick farther.
  drag({497, 235}, {497, 900});
  CHECK(rowAt(top) == 9995);
  tap("Home");
  wait(100);
  tap("PadDown", 40);
  tap("PadA");
  CHECK(picked == 40);
  wait(30);
  CHECK(built.front() == Near(35, 1));
}

TEST_CASE_METHOD(Desk, "things are dragged and dropped by the pointer or by buttons") {
  std::array<int, 3> slots{1, 2, 3};
  int clicks = 0;
  build = [&] {
    ui.modal({}, [&] {
      ui.grid(3, {}, [&] {
        for (std::size_t i = 0; i < slots.size(); ++i) {
          clicks += ui.button(std::to_string(slots[i]), {.box = {.id = "slot"}}) ? 1 : 0;
          ui.draggable(i);
          if (const auto from = ui.dropped()) std::swap(slots[i], slots[*from]);
          mark(std::to_string(i));
        }
      });
    });
  };
  wait(2);
  drag(in("0"), in("2"));
  drag(in("1"), {5, 5});
  CHECK(slots == std::array{3, 2, 1});
  for (const char* button : {"PadX", "PadLeft", "PadA", "Space", "Right", "Escape", "Right"}) tap(button);
  CHECK((slots == std::array{2, 3, 1} && clicks == 0));
  for (const char* button : {"Space", "Left", "Space"}) tap(button);
  CHECK(slots == std::array{2, 1, 3});
  frame("touch on");
  drag(in("0"), in("2"));
  CHECK((slots == std::array{3, 1, 2} && clicks == 0));
}

TEST_CASE_METHOD(Desk, "disabled widgets take no pointer, and a slider mends a NaN once") {
  float volume = std::nanf("");
  int changes = 0;
  std::string name;
  build = [&] {
    ui.column({.enabled = false}, [&] {
      changes += ui.slider("Slider", volume) ? 1 : 0;
      mark("slider");
      ui.textField("Name", name);
      mark("name");
    });
  };
  wait(2);
  click(in("slider", {0.8f, 0.5f}));
  click(in("name", {0.8f, 0.5f}));
  frame("text \"q\"");
  CHECK((volume == 0 && changes == 0 && name.empty()));
}

TEST_CASE_METHOD(Settings, "a release goes to whichever had the press") {
  tap("Escape");
  wait(2);
  const bool isOnButton = GENERATE(false, true);
  point(isOnButton ? in("menu") : glm::vec2(400, 300));
  frame("down MouseLeft");
  point(isOnButton ? glm::vec2(400, 300) : in("menu"));
  frame("up MouseLeft");
  CHECK(ui.untaken(input).released(game::Button::MouseLeft) != isOnButton);
  frame("down PadX");
  tap("Escape");
  frame("down PadY");
  frame("up PadX");
  CHECK(ui.untaken(input).ofPad(0).released(game::Button::PadX));
  frame("up PadY");
  CHECK_FALSE(ui.untaken(input).released(game::Button::PadY));
  CHECK_FALSE(ui.untaken(input).ofPad(0).released(game::Button::PadY));
}

TEST_CASE_METHOD(Desk, "a pad reads a long modal from its start, and passes through a list to what follows") {
  build = [&] {
    ui.modal({.size = {200, 200}}, [&] {
      ui.image(render::ImageId::White, {.size = {50, 300}});
      mark("picture");
      ui.button("First");
      ui.list(3, 30, {.size = {100, 60}}, [&](std::size_t row) { ui.button(std::to_string(row)); });
      ui.space({.size = {1, 300}});
      ui.button("Last");
      mark("last");
    });
  };
  wait(30);
  const float top = rects["picture"].origin.y;
  CHECK(top > 200);
  for (int i = 0; i < 4; ++i) {
    tap("PadDown");
    wait(30);
  }
  CHECK(focused == "last");
  tap("PadUp", 60);
  wait(60);
  CHECK(rects["picture"].origin.y == top);
}

TEST_CASE_METHOD(Desk, "a finger scrolls a list of things that can be dragged") {
  std::size_t last = 0;
  build = [&] {
    ui.list(100, 30, {.size = {200, 150}}, [&](std::size_t row) {
      ui.button(std::to_string(last = row), {.box = {.grow = 1}});
      ui.draggable(row);
    });
  };
  frame("touch on");
  wait(1);
  const std::size_t before = last;
  drag({50, 100}, {150, 60});
  wait(30);
  CHECK(last == before);
  drag({50, 125}, {50, 10});
  wait(30);
  CHECK(last > before + 2);
}

TEST_CASE_METHOD(Desk, "a finger that goes up over a slider scrolls, and a tap or a sideways drag sets it") {
  std::array<float, 20> values{};
  build = [&] {
    ui.list(values.size(), 40, {.size = {400, 200}}, [&](std::size_t row) {
      ui.slider("Level", values.at(row), 0, 1, 0, {.grow = 1});
      mark(std::to_string(row));
    });
  };
  frame("touch on");
  wait(1);
  click(in("0", {0.8f, 0.5f}));
  drag(in("1", {0.8f, 0.5f}), in("1", {1.5f, 1}));
  CHECK((values[0] > 0.3f && values[1] == 1));
  for (const float across : {0.8f, 0.1f}) {
    const float top = rects.at("3").origin.y;
    drag(in("3", {across, 0.5f}), in("3", {across, 0.2f}));
    wait(120);
    CHECK(rects.at("3").origin.y < top - 5);
  }
  CHECK(values[3] == 0);
}

TEST_CASE_METHOD(Settings, "a drop-down that was open when its menu went is closed when that comes back") {
  click(in("choice", {0.8f, 0.5f}));
  isOpen = false;
  wait(2);
  isOpen = true;
  wait(2);
  click(in("button"));
  CHECK(clicks == 1);
}

TEST_CASE_METHOD(Desk, "the keyboard on the screen fits a small picture, so that Done can be reached") {
  std::string name;
  size = {320, 180};
  build = [&] {
    ui.textField("", name);
    mark("name");
  };
  frame("touch on");
  wait(1);
  click(in("name"));
  wait(1);
  CHECK(ui.tookButtons());
  glm::vec2 lastKey(0);
  for (const render::OverlayQuad& quad : scene.data().overlay.quads) {
    if (quad.color == ui.skin.button.color) lastKey = quad.origin + quad.across + quad.down;
  }
  REQUIRE((lastKey.x <= size.x && lastKey.y <= size.y));
  click(lastKey - 3.0f);
  wait(2);
  CHECK((name.empty() && quadsOf(ui.skin.button.color) == 0));
}

TEST_CASE_METHOD(Desk, "two dialogues are typed out side by side") {
  build = [&] {
    for (const char* text : {"abc", "defg"}) ui.dialogue(std::vector<render::TextRun>{{text}});
  };
  wait(9);
  CHECK(quadsOf(kWhite) == 7);
}

TEST_CASE_METHOD(Desk, "dialogue is typed out, then shown whole, and then goes on") {
  int line = 0;
  build = [&] {
    ui.modal({}, [&] { line += ui.dialogue(std::vector<render::TextRun>{{"abcdefghij"}}, {}, 30) ? 1 : 0; });
  };
  wait(9);
  CHECK(quadsOf(kWhite) == 4);
  tap("Enter");
  CHECK((quadsOf(kWhite) == 10 && line == 0));
  click({400, 300});
  CHECK(line == 1);
}

}  // namespace
}  // namespace relief::test
