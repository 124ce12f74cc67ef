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

}  // namespace

void ScriptPlayer::apply(const InputEvent& event, float scale) {
  using enum InputEvent::Kind;
  switch (event.kind) {
    case Down:
    case Up:
      if (event.button >= Button::PadA) input_.hasGamepad = true;
      if (event.button >= Button::StickLeft)
        input_.tilts.at(static_cast<std::size_t>(event.button) - kFirstTilt) = event.kind == Down ? 1 : 0;
      input_.setButton(event.button, event.kind == Down);
      return;
    case Mouse:
      input_.mouseMoved += (event.value - mouse_.value_or(event.value)) * scale;
      mouse_ = event.value;
      return;
    case Wheel: input_.wheel += event.value.x; return;
    case Text: input_.text += event.text; return;
    case Size: size_ = event.value; return;
    case Pad:
      input_.hasGamepad = event.value.x != 0;
      if (!input_.hasGamepad) input_.setGamepad(std::nullopt);
      return;
    case Stick: setStickAt(input_, kStickTilts, event.value); break;
    case RightStick: setStickAt(input_, kRightStickTilts, event.value); break;
    case Triggers:
      input_.tilts[kTriggerTilts] = event.value.x;
      input_.tilts[kTriggerTilts + 1] = event.value.y;
      break;
  }
  input_.hasGamepad = true;
  pressTiltedButtons(input_);
}

const Input& ScriptPlayer::play(std::span<const InputEvent> events, const ScriptSpace& space) {
  input_.beginFrame();
  for (const InputEvent& event : events) apply(event, space.scale);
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
  if (wanted.hasGamepad && !input_.hasGamepad) add(Pad, {1, 0});
  for (std::size_t bit = 0; bit < kFirstTilt; ++bit) {
    const auto button = static_cast<Button>(bit);
    bool isDown = input_.held(button);
    const auto toggle = [&] {
      isDown = !isDown;
      events.push_back({tick, isDown ? Down : Up, button});
    };
    if (wanted.pressed(button) && wanted.released(button)) {
      toggle();
      toggle();
    }
    if (isDown != wanted.held(button)) toggle();
  }
  for (const auto& [kind, first] : {std::pair{Stick, kStickTilts}, {RightStick, kRightStickTilts}}) {
    if (stickAt(wanted, first) != stickAt(input_, first)) add(kind, stickAt(wanted, first));
  }
  if (triggersOf(wanted) != triggersOf(input_)) add(Triggers, triggersOf(wanted));
  if (!wanted.hasGamepad && input_.hasGamepad) add(Pad, {0, 0});
  if (!wanted.text.empty()) events.push_back({.tick = tick, .kind = Text, .text = wanted.text});
  return events;
}

}  // namespace relief::game
