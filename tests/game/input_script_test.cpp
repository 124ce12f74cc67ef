#include <relief/core/file.hpp>

#include "input/input_tape.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using game::Button;

game::InputScript scriptOf(const std::string& text) { return take(game::parseInputScript(text, "in.txt")); }

std::vector<game::Input> playedFrames(const game::InputScript& script, const game::ScriptSpace& space = {}) {
  game::InputTape tape(script);
  std::vector<game::Input> frames;
  while (frames.size() < script.ticks) frames.push_back(tape.next(nullptr, space));
  return frames;
}

TEST_CASE("the stored script of version 1 plays as it reads") {
  const auto frames =
      playedFrames(scriptOf(take(readFile(inRepository("tests/samples/inputs/version-1.txt")))));
  REQUIRE(frames.size() == 20);
  CHECK(frames[0].mouse == glm::vec2(10, 20));
  CHECK(frames[0].mouseMoved == glm::vec2(0));
  CHECK(frames[2].mouse == glm::vec2(320.5f, 180));
  CHECK(frames[2].mouseMoved == glm::vec2(310.5f, 160));
  CHECK(frames[2].pressed(Button::MouseLeft));
  CHECK(frames[3].released(Button::MouseLeft));
  CHECK(frames[4].text == R"(Zoë "#1" \ 日本)");
  CHECK(frames[5].text == "");
  CHECK(frames[5].held(Button::Enter));
  for (std::size_t tick = 0; tick < frames.size(); ++tick) {
    CAPTURE(tick);
    CHECK(frames[tick].held(Button::W) == (tick >= 6 && tick < 10));
    CHECK(frames[tick].pressed(Button::W) == (tick == 6));
    CHECK(frames[tick].held(Button::LeftShift) == (tick == 7));
    CHECK(frames[tick].wheel == (tick == 8 ? -1.5f : 0));
    CHECK(frames[tick].hasGamepad == (tick >= 11 && tick < 15));
  }
  CHECK(frames[9].pressed(Button::MouseRight));
  CHECK(frames[13].tilts == std::array<float, 10>{0, 0.75f, 0.25f, 0, 1, 0, 0, 0, 0, 0.6f});
  CHECK(frames[12].pressed(Button::StickRight));
  CHECK(!frames[12].held(Button::StickDown));
  CHECK(frames[13].pressed(Button::RightTrigger));
  CHECK(frames[15].released(Button::PadA));
  CHECK(frames[15].heldButtons.none());
}

TEST_CASE("a script may be saved and typed in any usual way, and its lines may come in any order") {
  const game::InputScript plain = scriptOf("relief-input 1\n1 down A\n3 up A\n4 end\n");
  CHECK(scriptOf("\xef\xbb\xbf# mine\r\n\r\n Relief-Input 1\r\n3\tUP  a \r\n001\xc2\xa0"
                 "down A#go") == plain);
  CHECK(scriptOf("relief-input 1\r1 hold A 2\r") == plain);
  std::string wide = "\xff\xfe";
  for (const char letter : game::inputScriptText(plain)) wide += {letter, '\0'};
  CHECK(scriptOf(wide) == plain);
}

TEST_CASE("a fault in a script is told with its file, line and cause") {
  const auto faultIn = [](const std::string& text) {
    return errorOf(game::parseInputScript(text, "in.txt"));
  };
  CHECK(faultIn("") == R"(in.txt: line 1: expected "relief-input 1", found nothing)");
  CHECK(faultIn("0 tap A") == R"(in.txt: line 1: expected "relief-input 1" as the first line, found "0")");
  CHECK(faultIn("relief-input 2") == Containing{"this is version 2"});
  for (const auto& [line, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"tap A", "expected a tick, a whole number from 0 to 100000000, found \"tap\""},
           {"1.5 tap A", "expected a tick"},
           {"-1 tap A", "expected a tick"},
           {"99999999999999999999 tap A", "expected a tick"},
           {"1 jump", "expected down, up, tap"},
           {"1 tap Spacebar", "expected a button"},
           {"1 tap A B", "expected the end of the line"},
           {"1 hold A 0", "expected a count of ticks"},
           {"100000000 tap A", "the button would come up after"},
           {"1 mouse 3", "expected a pixel from -1000000 to 1000000, found the end of the line"},
           {"1 mouse nan 3", "expected a pixel"},
           {"1 stick 0,5 0", "expected a number from -1 to 1, found \"0,5\""},
           {"1 triggers 0 2", "expected a number from 0 to 1"},
           {"1 pad yes", "expected on or off"},
           {"1 size 0x4", "expected a size"},
           {"1 text “Ada”", "expected text between straight double quotes"},
           {"1 text \"Ada", "the text has no closing quote"},
           {R"(1 text "a\n")", "text has no control characters"},
           {"1 text \"Zo\xeb\"", "the text is not UTF-8"},
           {"1 end\n2 down A", "the script ends here, but has input at tick 2"}})
    CHECK(faultIn("relief-input 1\r\n\r\n" + line) == Containing{"in.txt: line 3: " + cause});
  CHECK(faultIn("relief-input 1\n1 end\n2 end") ==
        "in.txt: line 3: the script has an end already, in line 2");
}

TEST_CASE(
    "a script's pointer follows the display's scale, and keeps its place from the middle of a larger "
    "picture") {
  const game::InputScript script = scriptOf("relief-input 1\n0 size 400x300\n0 mouse 210 140");
  CHECK(playedFrames(script, {2, glm::ivec2(400, 300)})[0].mouse == glm::vec2(420, 280));
  CHECK(playedFrames(script, {1, glm::ivec2(800, 400)})[0].mouse == glm::vec2(410, 190));
  CHECK(playedFrames(script, {3})[0].mouse == glm::vec2(630, 420));
}

void changeAtRandom(game::Input& input, Random& random) {
  input.beginFrame();
  constexpr std::array kButtons{Button::A, Button::Space, Button::MouseLeft};
  for (int i = random.below(5); i > 0; --i) input.setButton(kButtons.at(random.below(3)), random.oneIn(2));
  if (random.oneIn(2)) input.mouse = random.inside(glm::vec3(-50), glm::vec3(900));
  if (random.oneIn(5)) input.wheel = random.between(-2, 2);
  if (random.oneIn(5)) input.text = "é\"\\ #";
  if (random.oneIn(2)) return;
  const game::Gamepad pad{
      static_cast<unsigned>(random.below(1 << 15)), random.inside(glm::vec3(-1), glm::vec3(1)),
      random.inside(glm::vec3(-1), glm::vec3(1)), random.between(0, 1), random.between(0, 1)};
  input.setGamepad(random.oneIn(4) ? std::nullopt : std::optional(pad));
}

TEST_CASE("a recording keeps all that a window gave, and plays back to the bit") {
  Random random(5);
  const game::ScriptSpace space{1.7f, glm::ivec2(500, 300)};
  game::InputTape tape(std::nullopt);
  game::Input live;
  std::vector<game::Input> seen;
  const auto buttonsOf = [](const game::Input& input) {
    return std::tuple(input.heldButtons, input.pressedButtons, input.releasedButtons, input.wheel, input.text,
                      input.hasGamepad);
  };
  for (int tick = 0; tick < 300; ++tick) {
    changeAtRandom(live, random);
    const game::Input& told = seen.emplace_back(tape.next(&live, space));
    REQUIRE(buttonsOf(told) == buttonsOf(live));
    REQUIRE(told.mouse == Near(live.mouse, 0.02));
    for (std::size_t i = 0; i < live.tilts.size(); ++i)
      REQUIRE(told.tilts.at(i) == Near(live.tilts.at(i), 1e-6));
  }
  const auto frames = playedFrames(scriptOf(game::inputScriptText(tape.recording())), space);
  REQUIRE(frames.size() == seen.size());
  for (std::size_t tick = 0; tick < seen.size(); ++tick) {
    REQUIRE(buttonsOf(frames[tick]) == buttonsOf(seen[tick]));
    REQUIRE(frames[tick].mouse == seen[tick].mouse);
    REQUIRE(frames[tick].mouseMoved == seen[tick].mouseMoved);
    REQUIRE(frames[tick].tilts == seen[tick].tilts);
  }
}

TEST_CASE("the player takes over with a press after the script's end, and the recording has both parts") {
  game::InputTape tape(scriptOf("relief-input 1\n0 down A"));
  game::Input live;
  live.setButton(Button::B, true);
  CHECK(!tape.next(&live, {}).held(Button::B));
  live.beginFrame();
  live.setButton(Button::B, false);
  CHECK(tape.next(&live, {}).held(Button::A));
  live.beginFrame();
  live.setButton(Button::C, true);
  CHECK(tape.next(&live, {}).released(Button::A));
  CHECK(game::inputScriptText(tape.recording()) ==
        "relief-input 1\n0 down A\n2 mouse 0 0\n2 up A\n2 down C\n3 end\n");
}

TEST_CASE("holds that meet play alike in either order of their lines") {
  CHECK(scriptOf("relief-input 1\n30 hold D 60\n10 hold D 20") ==
        scriptOf("relief-input 1\n10 hold D 20\n30 hold D 60"));
}

}  // namespace
}  // namespace relief::test
