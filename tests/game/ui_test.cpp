// The interface's layout and widgets.
#include <relief/game/app.hpp>

#include "support/desk.hpp"
#include "support/files.hpp"

namespace relief::test {
namespace {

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

TEST_CASE_METHOD(Settings, "Shift+Tab goes back, and Escape gives up a binding") {
  frame("down LeftShift");
  tap("Tab");
  frame("up LeftShift");
  CHECK(focused == "jump");
  for (const char* button : {"Enter", "Escape"}) tap(button);
  CHECK((actions.buttons("jump") == std::vector{game::Button::Space} && isOpen));
}

TEST_CASE_METHOD(Settings, "a drop-down opens on its choice, and above a widget that has no room below") {
  chosen = 1;
  tap("Up", 3);
  for (const char* button : {"Enter", "Down", "Enter"}) tap(button);
  CHECK(chosen == 2);

  build = [&] {
    ui.dropDown("", chosen, {"a", "b", "c"}, {.anchor = glm::vec2(0, 1)});
    mark("choice");
  };
  wait(2);
  click(in("choice"));
  chosen = 0;
  click(in("choice", {0.5f, 0}) - glm::vec2(0, 15));
  CHECK(chosen == 2);
}

TEST_CASE_METHOD(Settings,
                 "a text field counts characters and not bytes, and the pad's keyboard has a shift") {
  tap("Up", 2);
  frame("paste \"ééééééééééééééé\"");
  CHECK(name == "éééééééééééé");
  tap("Enter");
  name.clear();
  for (const char* button : {"PadA", "PadUp", "PadA", "PadDown", "PadDown", "PadA"}) tap(button);
  CHECK(name == "W");  // The shift key lies under the second column.
}

TEST_CASE_METHOD(Desk, "a skin's image keeps its corners") {
  const render::ImageId image = take(scene.addImage(Pixels({12, 12}, kWhite)));
  ui.skin.panel = {Color{1, 2, 3}, render::NineSlice{image, {{4, 4}, {4, 4}}}};
  build = [&] { ui.column({.size = {100, 60}, .framed = true}, [] {}); };
  wait(1);
  CHECK(quadsOf({1, 2, 3}) == 9);
}

TEST_CASE_METHOD(Desk, "a modal takes the keys from a field under it") {
  std::string name;
  bool alerts = false;
  build = [&] {
    ui.textField("", name);
    mark("name");
    if (alerts) ui.modal({.id = "alert"}, [&] { ui.button("OK"); });
  };
  wait(2);
  click(in("name"));
  frame("text \"p\"");
  alerts = true;
  wait(2);
  frame("text \"q\"");
  CHECK(name == "p");
}

TEST_CASE_METHOD(Desk, "a slider's tooltip shows over its track") {
  float value = 0;
  build = [&] {
    ui.slider("", value);
    ui.tooltip("tips");
    mark("slider");
  };
  wait(2);
  point({700, 500});
  point(in("slider"));
  wait(60);
  CHECK(quadsOf(kWhite) == 4);
}

TEST_CASE_METHOD(Desk, "a pad's press that a menu took reaches no later step") {
  Folder folder;
  game::App app({}, {.screenshot = folder.path() / "a.png",
                     .input = folder.write("in.txt", "relief-input 1\n3 tap PadA\n9 end")});
  bool isOpen = true;
  int steps = 0;
  for (int i = 0; i < 8 && app.frame(); ++i) {
    ui.begin(app, scene);
    for (; i == 7 && app.step(); ++steps)
      CHECK_FALSE(ui.untaken(app.input()).ofPad(0).pressed(game::Button::PadA));
    if (isOpen) ui.modal({.id = "pause"}, [&] { isOpen = !ui.button("Resume"); });
    ui.end();
  }
  CHECK((!isOpen && steps > 0));
}

TEST_CASE_METHOD(Desk, "asking where a picture is leaves the button under it in reach") {
  int clicks = 0;
  build = [&] {
    clicks += ui.button("Buy", {.box = {.size = {100, 40}}}) ? 1 : 0;
    ui.image(render::ImageId::White, {.size = {20, 20}, .anchor = glm::vec2(0)});
    mark("badge");
  };
  wait(2);
  click(in("badge"));
  CHECK(boxOf("badge") == glm::vec4(0, 0, 20, 20));
  CHECK(clicks == 1);
}

TEST_CASE_METHOD(
    Desk, "a field that has the focus takes the keys that edit, and a modal takes the mouse's motion") {
  std::string name = "Hero";
  build = [&] { ui.modal({}, [&] { ui.textField("Name", name); }); };
  wait(3);
  SECTION("erasing") {
    tap("Backspace");
    CHECK(name == "Her");
  }
  SECTION("selecting") {
    frame("down LeftControl");
    tap("A");
    frame("up LeftControl");
    frame("text \"x\"");
    CHECK(name == "x");
  }
  point({10, 10});
  point({50, 20});
  CHECK(input.mouseMoved == glm::vec2(40, 10));
  CHECK(ui.untaken(input).mouseMoved == glm::vec2(0));
}

}  // namespace
}  // namespace relief::test
