#include "input/input_script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "content/io/source.hpp"
#include "content/io/utf8.hpp"

namespace relief::game {
namespace {

constexpr std::string_view kScriptHeader = "relief-input";
constexpr std::uint64_t kLastScriptTick = 100'000'000;
constexpr double kFarthestMouse = 1e6;
constexpr int kLargestScriptSide = 32768;
// These are in the order of InputEvent::Kind.
constexpr std::array<std::string_view, 13> kEventVerbs{"down",   "up",          "mouse",    "wheel", "text",
                                                       "stick",  "right-stick", "triggers", "pad",   "size",
                                                       "repeat", "paste",       "touch"};

// It hands out the words of one line, up to a comment.
class ScriptLine {
 public:
  ScriptLine(std::string_view text, Place place) : rest_(text), place_(std::move(place)) {}

  [[nodiscard]] const Place& place() const { return place_; }

  [[nodiscard]] bool isSpent() {
    while (const std::size_t blank = blankAt(0)) rest_.remove_prefix(blank);
    return rest_.empty() || rest_.front() == '#';
  }

  // Returns nothing at the end of the line.
  std::string_view word() {
    if (isSpent()) return {};
    std::size_t length = 0;
    while (length < rest_.size() && blankAt(length) == 0 && rest_[length] != '#') ++length;
    const std::string_view found = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return found;
  }

  [[noreturn]] void refuse(std::string_view wanted, std::string_view found) const {
    place_.refuse(fmt::format("expected {}, found {}", wanted,
                              found.empty() ? "the end of the line" : inQuotes(found)));
  }

  float number(std::string_view what, double least, double most) {
    const std::string_view found = word();
    const std::optional<double> value = parseNumber(found);
    if (!value || *value < least || *value > most)
      refuse(fmt::format("{} from {} to {}", what, least, most), found);
    return static_cast<float>(*value);
  }

  glm::vec2 pair(std::string_view what, double least, double most) {
    const float x = number(what, least, most);
    return {x, number(what, least, most)};
  }

  std::uint64_t ticks(std::string_view what, int least) {
    const std::string_view found = word();
    const double value = parseNumber(found).value_or(-1);
    if (found.find_first_not_of("0123456789") != std::string_view::npos || value < least ||
        value > kLastScriptTick)
      refuse(fmt::format("{}, a whole number from {} to {}", what, least, kLastScriptTick), found);
    return static_cast<std::uint64_t>(value);
  }

  Button button() {
    const std::string_view found = word();
    const std::string name = lowerCase(found);
    for (int i = 0; i < kButtonCount; ++i) {
      if (lowerCase(nameOf(static_cast<Button>(i))) == name) return static_cast<Button>(i);
    }
    refuse("a button, such as W, Digit1, Space, LeftShift, MouseLeft or PadA", found);
  }

  glm::vec2 size() {
    const std::string_view found = word();
    const std::optional<glm::ivec2> value = parseSize(lowerCase(found));
    if (!value || std::max(value->x, value->y) > kLargestScriptSide)
      refuse(fmt::format("a size such as 1280x720, with at most {} a side", kLargestScriptSide), found);
    return *value;
  }

  bool isOn() {
    const std::string found = lowerCase(word());
    if (found != "on" && found != "off") refuse("on or off", found);
    return found == "on";
  }

  std::string quoted() {
    if (isSpent() || rest_.front() != '"') refuse("text between straight double quotes", word());
    std::string text;
    for (rest_.remove_prefix(1); !rest_.starts_with('"');) {
      if (rest_.empty()) place_.refuse("the text has no closing quote");
      if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\")) {
        rest_.remove_prefix(1);
      } else if (rest_.front() == '\\' || rest_ < " ") {
        place_.refuse(
            R"(text has no control characters, and no escapes but \" and \\; tap Enter or Tab for those)");
      }
      const std::size_t length = utf8Length(rest_);
      if (length == 0) place_.refuse("the text is not UTF-8; save the file as that");
      text += rest_.substr(0, length);
      rest_.remove_prefix(length);
    }
    rest_.remove_prefix(1);
    return text;
  }

  void finish() {
    if (!isSpent()) refuse("the end of the line, or a # before a comment", word());
  }

 private:
  // Returns the length of the space, tab or no-break space there, or 0.
  [[nodiscard]] std::size_t blankAt(std::size_t offset) const {
    const std::string_view text = rest_.substr(offset);
    if (text.starts_with("\xc2\xa0")) return 2;
    return text.starts_with(' ') || text.starts_with('\t') ? 1 : 0;
  }

  std::string_view rest_;
  Place place_;
};

void readScriptHeader(ScriptLine& line) {
  if (const std::string_view name = line.word(); lowerCase(name) != kScriptHeader)
    line.refuse(fmt::format("\"{} 1\" as the first line", kScriptHeader), name);
  if (const std::uint64_t version = line.ticks("a version", 1); version != 1)
    line.place().refuse(
        fmt::format("this is version {}, and only 1 can be read; use a newer Relief", version),
        ErrorCode::Unsupported);
}

// Reads what follows the verb. The verbs that only people write become several events.
void readScriptEvents(ScriptLine& line, std::uint64_t tick, const std::string& verb,
                      std::vector<InputEvent>& events) {
  using enum InputEvent::Kind;
  const auto hold = [&](Button button, std::uint64_t ticks) {
    if (tick + ticks > kLastScriptTick)
      line.place().refuse("the button would come up after the last tick that a script can have");
    events.push_back({tick, Down, button});
    events.push_back({tick + ticks, Up, button});
  };
  if (verb == "tap" || verb == "hold") {
    const Button button = line.button();
    hold(button, verb == "tap" ? 1 : line.ticks("a count of ticks", 1));
    return;
  }
  if (verb == "click") {
    events.push_back(
        {.tick = tick, .kind = Mouse, .value = line.pair("a pixel", -kFarthestMouse, kFarthestMouse)});
    hold(line.isSpent() ? Button::MouseLeft : line.button(), 1);
    return;
  }
  const std::size_t index = std::ranges::find(kEventVerbs, verb) - kEventVerbs.begin();
  if (index == kEventVerbs.size())
    line.refuse(
        "down, up, tap, hold, repeat, mouse, click, touch, wheel, text, paste, stick, right-stick, triggers, "
        "pad, "
        "size or end",
        verb);
  InputEvent event{tick, static_cast<InputEvent::Kind>(index)};
  switch (event.kind) {
    case Down:
    case Repeat:
    case Up: event.button = line.button(); break;
    case Mouse: event.value = line.pair("a pixel", -kFarthestMouse, kFarthestMouse); break;
    case Wheel: event.value.x = line.number("notches", -kFarthestMouse, kFarthestMouse); break;
    case Paste:
    case Text: event.text = line.quoted(); break;
    case Stick:
    case RightStick: event.value = line.pair("a number", -1, 1); break;
    case Triggers: event.value = line.pair("a number", 0, 1); break;
    case Touch:
    case Pad: event.value.x = line.isOn() ? 1 : 0; break;
    case Size: event.value = line.size(); break;
  }
  events.push_back(std::move(event));
}

// A word such as "pad2" before the verb makes the line that pad's.
void readScriptLine(ScriptLine& line, std::uint64_t tick, const std::string& word,
                    std::vector<InputEvent>& events) {
  const bool namesPad = word.size() == 4 && word >= "pad1" && word <= "pad4";
  const std::size_t first = events.size();
  readScriptEvents(line, tick, namesPad ? lowerCase(line.word()) : word, events);
  for (std::size_t i = first; namesPad && i < events.size(); ++i) {
    if (!events[i].isOfPad()) line.place().refuse("only a gamepad's input can follow " + word);
    events[i].pad = word.back() - '1';
  }
}

InputScript readScript(const Source& source) {
  InputScript script;
  std::optional<Place> ending;
  // The lines are sorted before their events, so that a hold ends before one that starts on that tick.
  std::map<std::uint64_t, std::vector<InputEvent>> byTick;
  bool hasHeader = false;
  const std::string_view text = source.text();
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of("\r\n", start), text.size());
    ScriptLine line(text.substr(start, end - start),
                    {source.file(), fmt::format("line {}", source.lineAt(start))});
    if (line.isSpent()) continue;
    if (!std::exchange(hasHeader, true)) {
      readScriptHeader(line);
      line.finish();
      continue;
    }
    const std::uint64_t tick = line.ticks("a tick", 0);
    if (const std::string verb = lowerCase(line.word()); verb != "end") {
      readScriptLine(line, tick, verb, byTick[tick]);
    } else {
      if (ending) line.place().refuse("the script has an end already, in " + ending->text);
      ending = line.place();
      script.ticks = tick;
    }
    line.finish();
  }
  if (!hasHeader)
    Place{source.file(), "line 1"}.refuse(fmt::format("expected \"{} 1\", found nothing", kScriptHeader));
  for (auto& [tick, events] : byTick) std::ranges::move(events, std::back_inserter(script.events));
  std::ranges::stable_sort(script.events, {}, &InputEvent::tick);
  const std::uint64_t last = script.events.empty() ? 0 : script.events.back().tick;
  if (ending && last > script.ticks)
    ending->refuse(fmt::format("the script ends here, but has input at tick {}", last));
  if (!ending && !script.events.empty()) script.ticks = std::min(last + 1, kLastScriptTick);
  return script;
}

std::string valuesOf(const InputEvent& event) {
  using enum InputEvent::Kind;
  // A float's shortest digits, read as a double and then rounded, are not always that float again.
  const auto digits = [](float value) {
    const std::string shortest = fmt::format("{}", value);
    return static_cast<float>(parseNumber(shortest).value_or(0)) == value ? shortest
                                                                          : fmt::format("{:.17g}", value);
  };
  switch (event.kind) {
    case Down:
    case Repeat:
    case Up: return std::string(nameOf(event.button));
    case Wheel: return digits(event.value.x);
    case Touch:
    case Pad: return event.value.x != 0 ? "on" : "off";
    case Size: return fmt::format("{}x{}", event.value.x, event.value.y);
    case Paste:
    case Text: break;
    default: return digits(event.value.x) + " " + digits(event.value.y);
  }
  std::string text = "\"";
  for (const char letter : event.text) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  return text + '"';
}

}  // namespace

Result<InputScript> parseInputScript(std::string bytes, const std::filesystem::path& file) {
  return guardedLoad(file,
                     [&]() -> Result<InputScript> { return readScript(Source(file, std::move(bytes))); });
}

std::string inputScriptText(const InputScript& script) {
  std::string text = fmt::format("{} 1\n", kScriptHeader);
  for (const InputEvent& event : script.events)
    text += fmt::format("{} {}{} {}\n", event.tick, event.pad > 0 ? fmt::format("pad{} ", event.pad + 1) : "",
                        kEventVerbs.at(static_cast<std::size_t>(event.kind)), valuesOf(event));
  return text + fmt::format("{} end\n", script.ticks);
}

}  // namespace relief::game
