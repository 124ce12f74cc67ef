// The interface's lists, and what is scrolled or dragged.
#include "support/desk.hpp"

namespace relief::test {
namespace {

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

TEST_CASE_METHOD(Desk,
                 "a list keeps its rows a gap apart, takes the wheel, and hides what has scrolled out") {
  std::optional<std::size_t> picked;
  build = [&] {
    ui.list(1000, 30, {.size = {200, 150}, .gap = 10}, [&](std::size_t row) {
      if (ui.button("Row", {.box = {.grow = 1}})) picked = row;
      mark(std::to_string(row));
    });
  };
  wait(2);
  click({50, 175});
  CHECK(picked == std::nullopt);
  point({50, 50});
  frame("wheel -1");
  CHECK((input.wheel == -1 && ui.untaken(input).wheel == 0));
  drag({197, 5}, {197, 900});
  wait(100);
  CHECK(rects.at("996").origin.y == 0);
  drag({197, 145}, {197, -900});
  wait(100);
  point({50, 50});
  frame("wheel -25");
  wait(150);
  click({50, 15});
  CHECK(picked == 30);  // A notch of the wheel is 48 units.
}

TEST_CASE_METHOD(Desk, "a thing that is put back where it was has not been dropped") {
  int drops = 0;
  build = [&] {
    ui.button("Slot", {.box = {.size = {200, 100}}});
    ui.draggable(1);
    drops += ui.dropped() ? 1 : 0;
  };
  wait(2);
  drag({20, 20}, {150, 80});
  CHECK(drops == 0);
}

TEST_CASE_METHOD(Desk, "a list with no height fits its modal") {
  const std::size_t count = GENERATE(40, 10000);
  const bool isNested = GENERATE(false, true);
  const auto addList = [&] { ui.list(count, 30, {}, [&](std::size_t) { ui.button("Row"); }); };
  build = [&] {
    ui.modal({}, [&] {
      if (isNested) {
        ui.row({}, [&] { ui.column({}, addList); });
      } else {
        addList();
      }
      ui.button("Close");
      mark("close");
    });
  };
  wait(3);
  CHECK(in("close").y < static_cast<float>(size.y));
  CHECK(quadsOf(ui.skin.accent.color) == 1);  // Only the list has a bar.
}

TEST_CASE_METHOD(Desk, "a tap works once a flick has met the end") {
  int picked = -1;
  build = [&] {
    ui.scroller({.size = {200, 150}}, [&] {
      for (int i = 0; i < 6; ++i) {
        if (ui.button(std::to_string(i))) picked = i;
      }
      mark("last");
    });
  };
  frame("touch on");
  wait(1);
  drag({50, 140}, {50, 10});
  wait(30);
  click(in("last"));
  CHECK(picked == 5);
}

TEST_CASE_METHOD(Desk, "the focus follows a page") {
  int picked = -1;
  build = [&] {
    ui.modal({.size = {200, 200}}, [&] {
      for (int i = 0; i < 30; ++i) {
        if (ui.button(std::to_string(i))) picked = i;
      }
    });
  };
  wait(2);
  tap("PadRightBumper", 2);
  wait(60);
  tap("PadA");
  CHECK((picked >= 10 && picked <= 12));
}

TEST_CASE_METHOD(Desk, "a pad enters a list that its modal has not yet shown") {
  build = [&] {
    ui.modal({.size = {200, 200}}, [&] {
      ui.button("First");
      ui.space({.size = {1, 300}});
      ui.list(3, 30, {.size = {100, 60}}, [&](std::size_t row) {
        ui.button("Row");
        mark(std::to_string(row));
      });
      ui.button("Last");
    });
  };
  wait(2);
  tap("PadDown");
  CHECK(focused == "0");
}

TEST_CASE_METHOD(Desk, "a list that grows builds rows for all of its height") {
  std::size_t last = 0;
  build = [&] {
    ui.column({.size = {300, 600}}, [&] {
      ui.list(1000, 20, {.size = {0, 100}, .grow = 1, .gap = 0}, [&](std::size_t row) { last = row; });
    });
  };
  wait(3);
  CHECK((last >= 29 && last < 35));
}

TEST_CASE_METHOD(Desk, "a disabled list takes neither the focus nor the wheel") {
  build = [&] {
    ui.modal({}, [&] {
      ui.list(100, 20, {.size = {200, 100}, .enabled = false}, [&](std::size_t row) {
        ui.label("Row");
        if (row == 0) mark("first");
      });
      ui.button("OK");
      mark("ok");
    });
  };
  wait(3);
  CHECK(focused == "ok");
  const glm::vec4 before = boxOf("first");
  point(in("first"));
  frame("wheel -1");
  wait(3);
  CHECK(boxOf("first") == before);
}

}  // namespace
}  // namespace relief::test
