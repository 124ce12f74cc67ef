#include "input/script_player.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "input/tilts.hpp"

namespace relief::game {
namespace {

constexpr auto kFirstTilt = static_cast<std::size_t>(Button::StickLeft);
// These are places in Input::tilts.
constexpr std::size_t kStickTilts = 0;
constexpr std::size_t kRightStickTilts = 4;
constexpr std::size_t kTriggerTilts = 8;

glm::vec2 stickAt(const Input& input, std::size_t first) {
  const auto tilt = [&](std::size_t way) { return std::min(input.tilts.at(first + way), 1.0f); };
  return {tilt(1) - tilt(0), tilt(3) - tilt(2)};
}

void setStickAt(Input& input, std::size_t first, glm::vec2 stick) {
  for (const float way : {-stick.x, stick.x, -stick.y, stick.y})
    input.tilts.at(first++) = std::max(0.0f, way);
}

glm::vec2 triggersOf(const Input& input) {
  return {input.tilts[kTriggerTilts], input.tilts[kTriggerTilts + 1]};
}

// `pad` is the input of one pad alone.
void applyToPad(const InputEvent& event, Input& pad) {
  using enum InputEvent::Kind;
  pad.hasGamepad = true;
  if (event.kind == Down || event.kind == Up) {
    if (event.button >= Button::StickLeft)
      pad.tilts.at(static_cast<std::size_t>(event.button) - kFirstTilt) = event.kind == Down ? 1 : 0;
    pad.setButton(event.button, event.kind == Down);
  }
  if (event.kind == Stick) setStickAt(pad, kStickTilts, event.value);
  if (event.kind == RightStick) setStickAt(pad, kRightStickTilts, event.value);
  if (event.kind == Triggers) {
    pad.tilts[kTriggerTilts] = event.value.x;
    pad.tilts[kTriggerTilts + 1] = event.value.y;
  }
  pressTiltedButtons(pad);
  if (event.kind == Pad && event.value.x == 0) pad.setGamepad(std::nullopt);
}

// Adds the presses and releases that lead from `had` to `wanted`, of a pad's plain buttons or of all others.
void addButtonEvents(const Input& had, const Input& wanted, InputEvent event, bool ofPad,
                     std::vector<InputEvent>& events) {
  for (int bit = 0; bit < kButtonCount; ++bit) {
    const Button button = event.button = static_cast<Button>(bit);
    if ((deviceOf(button) == InputDevice::Gamepad) != ofPad || (ofPad && button >= Button::StickLeft))
      continue;
    bool isDown = had.held(button);
    const auto toggle = [&] {
      isDown = !isDown;
      event.kind = isDown ? InputEvent::Kind::Down : InputEvent::Kind::Up;
      events.push_back(event);
    };
    if (wanted.pressed(button) && wanted.released(button)) {
      toggle();
      toggle();
    }
    if (isDown != wanted.held(button)) toggle();
    if (wanted.repeatedButtons[bit]) events.push_back({event.tick, InputEvent::Kind::Repeat, button});
  }
}

void addPadEvents(const Input& had, const Input& wanted, const InputEvent& base,
                  std::vector<InputEvent>& events) {
  using enum InputEvent::Kind;
  const auto add = [&](InputEvent::Kind kind, glm::vec2 value) {
    events.push_back({.tick = base.tick, .kind = kind, .value = value, .pad = base.pad});
  };
  if (wanted.hasGamepad && !had.hasGamepad) add(Pad, {1, 0});
  addButtonEvents(had, wanted, base, true, events);
  for (const auto& [kind, first] : {std::pair{Stick, kStickTilts}, {RightStick, kRightStickTilts}}) {
    if (stickAt(wanted, first) != stickAt(had, first)) add(kind, stickAt(wanted, first));
  }
  if (triggersOf(wanted) != triggersOf(had)) add(Triggers, triggersOf(wanted));
  if (!wanted.hasGamepad && had.hasGamepad) add(Pad, {0, 0});
}

}  // namespace

void ScriptPlayer::apply(const InputEvent& event, float scale) {
  using enum InputEvent::Kind;
  if (event.isOfPad()) {
    Input alone = input_.ofPad(event.pad);
    applyToPad(event, alone);
    input_.pads.at(event.pad) = padOf(alone);
    return;
  }
  switch (event.kind) {
    case Down:
    case Up: input_.setButton(event.button, event.kind == Down); return;
    case Repeat: input_.repeatedButtons.set(static_cast<std::size_t>(event.button)); return;
    case Paste: input_.pasted += event.text; return;
    case Touch: input_.isTouch = event.value.x != 0; return;
    case Mouse:
      input_.mouseMoved += (event.value - mouse_.value_or(event.value)) * scale;
      mouse_ = event.value;
      return;
    case Wheel: input_.wheel += event.value.x; return;
    case Text: input_.text += event.text; return;
    case Size: size_ = event.value; return;
    default: return;
  }
}

const Input& ScriptPlayer::play(std::span<const InputEvent> events, const ScriptSpace& space) {
  input_.beginFrame();
  for (const InputEvent& event : events) apply(event, space.scale);
  followFirstPad(input_);
  // A camera keeps its subject in the middle of a picture of any size, so the pointer keeps its place from
  // there.
  const glm::vec2 margin = size_ && space.size ? glm::vec2(*space.size - *size_) / 2.0f : glm::vec2(0);
  if (mouse_) input_.mouse = (*mouse_ + margin) * space.scale;
  return input_;
}

std::vector<InputEvent> ScriptPlayer::eventsFor(const Input& wanted, std::uint64_t tick,
                                                const ScriptSpace& space) const {
  using enum InputEvent::Kind;
  std::vector<InputEvent> events;
  const auto add = [&](InputEvent::Kind kind, glm::vec2 value) {
    events.push_back({.tick = tick, .kind = kind, .value = value});
  };
  if (space.size && space.size != size_) add(Size, *space.size);
  // Hundredths of a pixel keep the numbers short.
  if (const glm::vec2 mouse = glm::round(wanted.mouse / space.scale * 100.0f) / 100.0f; mouse != mouse_)
    add(Mouse, mouse);
  if (wanted.wheel != 0) add(Wheel, {wanted.wheel, 0});
  if (wanted.isTouch != input_.isTouch) add(Touch, {wanted.isTouch ? 1 : 0, 0});
  addButtonEvents(input_, wanted, {tick}, false, events);
  for (std::size_t pad = 0; pad < kMaxGamepads; ++pad)
    addPadEvents(input_.ofPad(pad), wanted.ofPad(pad), {.tick = tick, .pad = pad}, events);
  if (!wanted.pasted.empty()) events.push_back({.tick = tick, .kind = Paste, .text = wanted.pasted});
  if (!wanted.text.empty()) events.push_back({.tick = tick, .kind = Text, .text = wanted.text});
  return events;
}

}  // namespace relief::game
