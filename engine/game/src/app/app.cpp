#include <relief/core/assert.hpp>
#include <relief/core/log.hpp>
#include <relief/game/art_file.hpp>
#include <relief/game/golden.hpp>
#include <relief/render/image_file.hpp>
#include <utility>

#include "app/app_state.hpp"

namespace relief::game {
namespace {

void logFaults(const Error& error) {
  for (const Error& fault : error.faults()) log(LogLevel::Error, fault.message());
}

// The zoom is rounded first, so that a pan or a rig's bounds hold on a dense display.
render::Camera magnified(render::Camera camera, float scale) {
  camera.pixelsPerUnit = camera.shownPixelsPerUnit() * scale;
  return camera;
}

// An exit does not unwind the stack, so this does what the App's destructor would.
thread_local std::function<void()> beforeExit;

}  // namespace

App::State::State(AppSettings chosen, AppOptions given)
    : settings(std::move(chosen)), options(std::move(given)) {
  if (!options.screenshot.empty() || !options.recordInput.empty() || !options.trace.empty()) inputs.emplace();
  if (!options.trace.empty()) startTrace();
  check(startTape());
  settings.size = options.size.value_or(settings.size);
  fitTo(settings.size, 1);
}

void App::State::fitTo(glm::ivec2 size, float scale) {
  const double surplus = mostPixels > 0 && window ? static_cast<double>(size.x) * size.y / mostPixels : 1;
  const int coarseness = std::max(static_cast<int>(std::ceil(std::sqrt(surplus))), 1);
  viewport = settings.canvas ? render::Viewport::letterbox(size, *settings.canvas, settings.fit)
                             : render::Viewport::filling(size, scale, coarseness);
}

Result<void> App::State::open() {
  const auto startRenderer = [&](const render::Device& device) {
    return render::Renderer::create(device).map([&](render::Renderer&& made) { renderer = std::move(made); });
  };
  if (isHeadless()) {
    return Headless::create(options.glPath).and_then([&](Headless&& made) {
      return startRenderer(headless.emplace(std::move(made)).device());
    });
  }
  if (!Window::hasDisplay())
    return fail(ErrorCode::Device, "there is no display; with --screenshot FILE a picture is saved instead");
  return Window::create({settings.title, settings.size, settings.vsync, options.glPath})
      .and_then([&](Window&& made) { return startRenderer(window.emplace(std::move(made)).device()); });
}

Result<void> App::State::takePicture(const render::Scene& scene, const render::View& view) {
  const Result<Pixels> drawn = renderer->capture(scene, view);
  if (!drawn) return fail(drawn.error());
  Pixels picture(viewport.window, kBlack);
  picture.paste(*drawn, {{0, 0}, glm::min(drawn->size(), viewport.picture.size)}, viewport.picture.origin);
  const Result<Pixels> wanted = options.expect.empty() ? Pixels() : readArtFile(options.expect);
  const Result<Pixels> mask = options.mask.empty() ? Pixels() : readArtFile(options.mask);
  if (!options.screenshot.empty()) {
    auto written = inputs->checkOutput(options.screenshot).and_then([&] {
      return render::writePng(options.screenshot, picture);
    });
    if (!written) return written;
  }
  if (options.expect.empty()) return {};
  if (!wanted || !mask) return fail(wanted ? mask.error() : wanted.error());
  const Comparison comparison = comparePictures(*wanted, picture, options.tolerance, *mask);
  if (comparison.matches) return {};
  return fail(ErrorCode::Malformed, options.expect, "", "the picture differs: " + comparison.summary);
}

// A window that has a picture keeps it through a short wait, so that a reload or a door does not flash.
Result<void> App::State::prepare(const render::Scene& scene, const render::View& view) {
  using namespace std::chrono_literals;
  auto due = std::chrono::steady_clock::now() + (hasShownScene ? 500ms : 0ms);
  hasShownScene = true;
  return renderer->prepareWithProgress(scene, view, [&](float share) {
    if (std::chrono::steady_clock::now() < due) return;
    renderer->presentProgress(share, viewport.window);
    window->swap();
    due = std::chrono::steady_clock::now() + 100ms;
  });
}

bool App::State::check(const Result<void>& outcome) {
  if (outcome) return true;
  if (!hasFailed) logFaults(outcome.error());
  isMisused = isMisused || detail::InputFiles::isRefusal(outcome.error());
  isOver = hasFailed = true;
  return false;
}

App::App(int argc, const char* const* argv, AppSettings settings)
    : App(std::move(settings), optionsOrExit(argc, argv)) {}
App::App(AppSettings settings, AppOptions options)
    : state_(std::make_unique<State>(std::move(settings), std::move(options))) {
  beforeExit = [state = state_.get()] {
    state->hasFailed = true;
    state->saveOutputs();
    state->passingFolder.remove();
  };
}

// A game may leave its loop before frame() has returned false.
App::~App() {
  beforeExit = {};
  state_->saveOutputs();
}

void App::State::saveOutputs() {
  saveRecording();
  stepSpan.reset();
  frameSpan.reset();
  if (const std::filesystem::path file = std::exchange(options.trace, {}); !file.empty())
    check(inputs->checkOutput(file).and_then([&] { return saveTrace(file); }));
}

void App::State::showFrame() {
  const TraceSpan span("swap");
  window->swap();
  const auto now = std::chrono::steady_clock::now();
  const auto before = std::exchange(lastShown, now);
  if (window->size() == glm::ivec2(0)) lastShown.reset();  // A minimised window waits between frames.
  if (!governor || !before || !lastShown) return;
  governor->addFrame(std::chrono::duration<double>(now - *before).count());
  renderer->setResolution(governor->resolution());
}

bool App::frame() {
  state_->stepSpan.reset();
  state_->frameSpan.emplace("frame");
  if (state_->beginFrame()) return true;
  state_->saveOutputs();
  return false;
}

bool App::State::beginFrame() {
  // The player is told before playing, if the recording would replace a file that the game has loaded.
  if (!std::exchange(hasBegun, true) && inputs) check(inputs->checkOutput(options.recordInput));
  if (!isOver && !renderer) check(open());
  if (isOver) return false;
  if (std::exchange(inStep, false)) stepInput.beginFrame();
  if (headless && isSeen) {
    isOver = true;
    if (!hasDrawn)
      check(fail(ErrorCode::InvalidArgument, "the last frame drew nothing, so there is no picture"));
    return false;
  }
  if (headless || unseenFrames < options.ticks) {
    stepsDue = unseenFrames < options.ticks ? 1 : 0;
    unseenFrames += stepsDue;
    seconds = static_cast<double>(stepsDue) / sim::kTicksPerSecond;
    isSeen = headless && unseenFrames == options.ticks;
    if (tape && stepsDue > 0) tell(readTape(nullptr));
    return true;
  }
  if (std::exchange(hasDrawn, false)) showFrame();
  if (tape) {
    beginTapedFrame();
    return !isOver;
  }
  tell(readWindow());
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(lastFrame, now).value_or(now);
  const float owed = clock.alpha();
  stepsDue = clock.advance(elapsed.count());
  alpha = clock.alpha();
  seconds = std::max(static_cast<double>(stepsDue) + alpha - owed, 0.0) / sim::kTicksPerSecond;
  isSeen = true;
  isOver = window->closeRequested();
  return !isOver;
}

bool App::step() {
  State& state = *state_;
  if (state.inStep) state.stepInput.beginFrame();
  state.inStep = state.stepsDue > 0;
  state.stepSpan.reset();
  if (!state.inStep) return false;
  state.stepSpan.emplace("step");
  --state.stepsDue;
  ++state.ticks;
  return true;
}

void App::draw(const render::Scene& scene, const render::Camera& camera) { draw(scene, view(camera)); }

void App::draw(const render::Scene& scene, const render::View& view) {
  State& state = *state_;
  if (!state.isSeen || state.hasFailed) return;
  if (state.headless) {
    state.hasDrawn = state.check(state.takePicture(scene, view));
    return;
  }
  const bool isNew = view.size.x > 0 && std::exchange(state.prepared, scene.identity()) != scene.identity();
  state.hasDrawn = state.check(isNew ? state.prepare(scene, view) : state.renderer->draw(scene, view));
  state.renderer->present(state.viewport);
}

void App::drawInto(render::ImageId image, const render::Scene& scene, render::View view) {
  State& state = *state_;
  if (state.hasFailed || view.size.x <= 0 || view.size.y <= 0) return;
  view.showsOverlay = view.showsPost = false;
  if (!state.secondRenderer) state.secondRenderer = orExit(render::Renderer::create(device()));
  state.secondRenderer->setSplatBudget(state.renderer->splatBudget());
  if (state.check(state.secondRenderer->draw(scene, view)))
    state.renderer->copyInto(scene, image, *state.secondRenderer);
}

// With no window the picture is still to come.
void App::quit() { state_->isOver = state_->isOver || !state_->isHeadless(); }
int App::status() const { return state_->isMisused ? 2 : static_cast<int>(state_->hasFailed); }

const Input& App::input() const { return state_->inStep ? state_->stepInput : state_->input; }
double App::seconds() const { return state_->seconds; }
float App::alpha() const { return state_->alpha; }
std::uint64_t App::ticks() const { return state_->ticks; }
bool App::isSeen() const { return state_->isSeen; }

void App::setMostPixels(int pixels) {
  state_->mostPixels = pixels;
  if (state_->window) state_->fitTo(state_->window->size(), state_->window->scale());
}

void App::setTargetFrameRate(double framesPerSecond, float least) {
  expect(framesPerSecond >= 0 && least >= render::kLeastResolution && least <= 1, "InvalidFrameRate",
         "a frame rate is not negative, and the least resolution is from 0.25 to 1");
  state_->governor.reset();
  if (framesPerSecond > 0) state_->governor.emplace(framesPerSecond, least);
  if (state_->renderer) state_->renderer->setResolution(1);
}

const render::Viewport& App::viewport() const { return state_->viewport; }

float App::scaleOf(const render::Camera& camera) const {
  if (!camera.pixelArt) return state_->viewport.scale;
  return magnified(camera, state_->viewport.scale).shownPixelsPerUnit() / camera.shownPixelsPerUnit();
}

render::View App::view(const render::Camera& camera) {
  const Result<render::View> made =
      magnified(camera, state_->viewport.scale).view(state_->viewport.picture.size);
  if (made) return *(state_->lastView = *made);
  // A camera that has had a view is taken to have met a rounding error, and one that never had one to be
  // wrong.
  if (!state_->lastView) {
    state_->check(fail(made.error()));
  } else if (!std::exchange(state_->hasLostView, true)) {
    log(LogLevel::Warning,
        "the camera has no view, so the last one is kept (said once): " + made.error().message());
  }
  return state_->lastView.value_or(render::View{});
}

std::optional<render::Pick> App::pick(const render::Scene& scene, const render::View& view) {
  if (!state_->renderer || state_->hasFailed) return std::nullopt;
  const auto found = state_->renderer->pick(scene, view, state_->input.mouse);
  if (!found) state_->check(fail(found.error()));
  return found.value_or(std::nullopt);
}

render::Renderer& App::renderer() {
  if (!state_->renderer) orExit(state_->open());
  return state_->renderer.value();
}

const render::Device& App::device() {
  static_cast<void>(renderer());
  return state_->window ? state_->window->device() : state_->headless->device();
}

Window* App::window() {
  if (!state_->isHeadless()) static_cast<void>(renderer());
  return state_->window ? &*state_->window : nullptr;
}

void exitWith(const Error& error) {
  logFaults(error);
  if (const std::function<void()> finish = std::exchange(beforeExit, {})) finish();
  std::exit(1);
}

}  // namespace relief::game
