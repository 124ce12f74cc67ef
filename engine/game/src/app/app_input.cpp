// Where an App's input comes from: its window, or a script.
#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <thread>
#include <utility>

#include "app/app_state.hpp"

namespace relief::game {
namespace {

Input::Buttons buttonsOf(InputDevice device) {
  Input::Buttons buttons;
  for (int bit = 0; bit < kButtonCount; ++bit) buttons[bit] = deviceOf(static_cast<Button>(bit)) == device;
  return buttons;
}

}  // namespace

const Input& App::State::readWindow() {
  unhidden = polled = window->poll();
  fitTo(window->size(), window->scale());
  const Input::Buttons mouse = buttonsOf(InputDevice::Mouse);
  if (!viewport.toPicture(unhidden.mouse)) unhidden.pressedButtons &= ~mouse;
  unhidden.mouse =
      (unhidden.mouse - glm::vec2(viewport.picture.origin)) / static_cast<float>(viewport.coarseness);
  unhidden.mouseMoved /= viewport.coarseness;

  // A button counts as held only if its press was told.
  const Input::Buttons wereHeld = shown.heldButtons;
  shown = unhidden;
  if (inspects) {
    shown.pressedButtons.reset(static_cast<std::size_t>(Button::MouseLeft));
    if (hidesMouse) shown.pressedButtons &= ~mouse;
    if (hidesMouse) shown.wheel = 0;
    if (hidesKeys || holdsControl(shown)) {
      shown.pressedButtons &= ~buttonsOf(InputDevice::Keyboard);
      shown.repeatedButtons.reset();
      shown.pasted.clear();
      shown.text.clear();
    }
  }
  shown.heldButtons &= wereHeld | shown.pressedButtons;
  shown.releasedButtons &= wereHeld | shown.pressedButtons;
  return shown;
}

void App::State::tell(const Input& next) {
  input = next;
  const Input unused = std::exchange(stepInput, input);
  stepInput.pressedButtons |= unused.pressedButtons;
  stepInput.releasedButtons |= unused.releasedButtons;
  stepInput.mouseMoved += unused.mouseMoved;
  stepInput.wheel += unused.wheel;
  stepInput.text.insert(0, unused.text);
  stepInput.pasted.insert(0, unused.pasted);
  stepInput.repeatedButtons |= unused.repeatedButtons;
  for (std::size_t i = 0; i < kMaxGamepads; ++i) {
    stepInput.pads.at(i).pressed |= unused.pads.at(i).pressed;
    stepInput.pads.at(i).released |= unused.pads.at(i).released;
  }
}

Result<void> App::State::startTape() {
  if (options.input.empty()) {
    if (!options.recordInput.empty()) tape.emplace(std::nullopt);
    return {};
  }
  return readFile(options.input)
      .and_then([&](std::string&& bytes) { return parseInputScript(std::move(bytes), options.input); })
      .map([&](InputScript&& script) {
        if (isHeadless() && options.ticks == 0) options.ticks = script.ticks;
        const auto size = std::ranges::find(script.events, InputEvent::Kind::Size, &InputEvent::kind);
        if (size != script.events.end() && !settings.canvas) settings.size = size->value;
        tape.emplace(std::move(script));
      });
}

const Input& App::State::readTape(const Input* live) {
  ScriptSpace space{viewport.scale};
  if (!settings.canvas && viewport.picture.size.x > 0 && viewport.picture.size.y > 0)
    space.size = glm::max(glm::ivec2(glm::round(glm::vec2(viewport.picture.size) / viewport.scale)), 1);
  return tape->next(live, space);
}

// A game does things in each frame too, such as moving the camera that a click is picked through. So a
// playback is true only if its frames are those of the recording, and both keep to one step in a frame, as
// --ticks does.
void App::State::beginTapedFrame() {
  while (framesDue == 0) {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(lastFrame, now).value_or(now);
    framesDue = clock.advance(elapsed.count());
    if (framesDue == 0)
      std::this_thread::sleep_for(std::chrono::duration<float>((1 - clock.alpha()) * clock.stepSeconds()));
  }
  isSeen = --framesDue == 0;
  const Input* live = isSeen ? &readWindow() : nullptr;
  isOver = window->closeRequested();
  if (isOver) return;
  tell(readTape(live));
  stepsDue = 1;
  seconds = 1.0 / sim::kTicksPerSecond;
  if (tape->isLive() && options.recordInput.empty()) tape.reset();
}

// A run that has failed is saved too, since its recording shows how to repeat the failure.
void App::State::saveRecording() {
  const std::filesystem::path file = std::exchange(options.recordInput, {});
  if (file.empty() || !tape || !renderer) return;
  const InputScript recording = tape->recording();
  if (recording.ticks == 0 && hasFailed) return;
  const Result<void> saved =
      inputs->checkOutput(file).and_then([&] { return writeFile(file, inputScriptText(recording)); });
  if (!saved && hasFailed) log(LogLevel::Error, saved.error().message());
  check(saved);
}

}  // namespace relief::game
