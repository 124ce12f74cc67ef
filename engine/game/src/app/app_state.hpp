// The inside of an App, which the inspector shares.
#pragma once

#include <chrono>
#include <relief/core/detail/input_files.hpp>
#include <relief/core/trace.hpp>
#include <relief/game/app.hpp>
#include <relief/game/headless.hpp>
#include <relief/sim/fixed_step.hpp>

#include "app/resolution_governor.hpp"
#include "input/input_tape.hpp"
#include "input/modifiers.hpp"

namespace relief::game {

struct App::State {
  State(AppSettings chosen, AppOptions given);

  [[nodiscard]] bool isHeadless() const { return !options.screenshot.empty() || !options.expect.empty(); }
  [[nodiscard]] Result<void> open();
  void fitTo(glm::ivec2 size, float scale);
  [[nodiscard]] Result<void> startTape();
  void saveRecording();
  // Saves what the options ask for at the end of a game. A second call does nothing.
  void saveOutputs();
  void showFrame();
  [[nodiscard]] const Input& readWindow();
  [[nodiscard]] const Input& readTape(const Input* live);
  // Makes it the frame's input, and adds it to the next step's.
  void tell(const Input& next);
  void beginTapedFrame();
  [[nodiscard]] bool beginFrame();
  [[nodiscard]] Result<void> takePicture(const render::Scene& scene, const render::View& view);
  [[nodiscard]] Result<void> prepare(const render::Scene& scene, const render::View& view);
  // An error ends the game. Returns whether there was none.
  bool check(const Result<void>& outcome);

  AppSettings settings;
  AppOptions options;
  // A run that must come out the same each time gets an empty folder in place of the player's.
  bool isScripted = isHeadless() || !options.input.empty() || !options.recordInput.empty();
  struct PassingFolder {
    PassingFolder() = default;
    PassingFolder(const PassingFolder&) = delete;
    PassingFolder& operator=(const PassingFolder&) = delete;
    ~PassingFolder() { remove(); }
    void remove() const;
    std::filesystem::path path;
  } passingFolder;
  // The renderer goes before its context.
  std::optional<Window> window;
  std::optional<Headless> headless;
  std::optional<render::Renderer> renderer, secondRenderer;
  // Its deleter and the function are bound late, so that a game with no sound links none of that code.
  std::shared_ptr<Audio> audio;
  std::function<std::size_t()> soundBytes = [] { return std::size_t{0}; };

  std::uint64_t prepared = 0;  // This is the identity of the scene whose shaders are built.
  bool hasShownScene = false;
  render::Viewport viewport;
  std::optional<render::View> lastView;
  bool hasLostView = false;
  std::optional<detail::InputFiles> inputs;  // with a screenshot, recording or trace to save
  std::optional<TraceSpan> frameSpan, stepSpan;
  std::optional<ResolutionGovernor> governor;
  std::optional<std::chrono::steady_clock::time_point> lastShown;
  bool isMisused = false;
  Input input, stepInput;
  // An open inspector takes the left button and what is typed with Control, and at times all the mouse or
  // keys.
  bool inspects = false, hidesMouse = false, hidesKeys = false;
  Input unhidden;
  Input polled;  // This is as the window gave it, in the window's pixels.
  Input shown;   // This is the window's input, less what the inspector took.
  std::optional<InputTape> tape;
  int framesDue = 0;  // A tape needs this many more, of one step each, to catch up with the clock.

  sim::FixedStep clock;
  std::optional<std::chrono::steady_clock::time_point> lastFrame;
  std::uint64_t unseenFrames = 0, ticks = 0;
  int stepsDue = 0, mostPixels = 0;
  double seconds = 0;
  float alpha = 1;
  bool hasBegun = false;
  bool inStep = false, isSeen = false, hasDrawn = false, isOver = false, hasFailed = false;
};

// It ends the program after help or wrong usage.
[[nodiscard]] AppOptions optionsOrExit(int argc, const char* const* argv);

}  // namespace relief::game
