// The sandbox: walks a hero through the demo level, or through any file that the engine reads.
#include <fmt/format.h>

#include <chrono>
#include <relief/game/headless.hpp>
#include <relief/game/replay_file.hpp>
#include <relief/game/window.hpp>
#include <relief/render/gpu/renderer.hpp>
#include <sandbox_paths.hpp>

#include "../tools/relief/options.hpp"
#include "live_files.hpp"

namespace relief::sandbox {
namespace {

constexpr const char* kControls = R"(Controls:
  W A S D, arrows   walk                      1 2 3 4      iso, side, top, free
  left button       walk to the pointer       I J K L U O  fly (free)
  space             jump (side-on maps)       G            snap the camera to the grid
  right drag        pan, or orbit (free)      F            follow the hero again
  middle drag       pan                       V            vsync on or off
  wheel             zoom                      Escape       quit
  B                 breach the brush ahead
)";

struct Arguments {
  std::filesystem::path file = std::filesystem::path(kAssetFolder) / "hamlet" / "hamlet.json";
  std::filesystem::path out, record, replay, shaders;
  std::optional<glm::ivec2> size;
  std::optional<render::GlPath> glPath;
  int ticks = 0;

  [[nodiscard]] glm::ivec2 pixels() const { return size.value_or(game::WindowSettings{}.size); }
};

Result<void> savePicture(Play& play, LiveFiles& files, const Arguments& arguments) {
  const auto context = game::Headless::create(arguments.glPath);
  if (!context) return fail(context.error());
  auto renderer = render::Renderer::create(context->device());
  if (!renderer) return fail(renderer.error());
  const std::filesystem::path out =
      arguments.out.empty() ? std::filesystem::path(kBuildFolder) / "sandbox.png" : arguments.out;
  return files.loadGivenShaders(*renderer)
      .and_then([&] { return play.frame({}, arguments.pixels(), 1, 0); })
      .and_then([&](const render::View& view) { return renderer->capture(play.scene(), view); })
      .and_then([&](const Pixels& picture) { return render::writePng(out, picture); })
      .map([&] { fmt::print("{}\n", out.string()); });
}

Result<void> runWindow(Play& play, LiveFiles& files, const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::duration<double> kTitlePeriod(0.25);
  const std::string name = "Relief: " + arguments.file.filename().string();
  auto window = game::Window::create({.title = name, .size = arguments.pixels(), .glPath = arguments.glPath});
  if (!window) return fail(window.error());
  auto renderer = render::Renderer::create(window->device());
  if (!renderer) return fail(renderer.error());
  if (auto loaded = files.loadGivenShaders(*renderer); !loaded) return loaded;
  fmt::print(stderr, "{}", kControls);

  bool vsync = true;
  int frames = 0;
  for (auto last = Clock::now(), titled = last; !window->closeRequested(); ++frames) {
    const game::Input& input = window->poll();
    if (input.pressed(game::Button::Escape)) break;
    if (input.pressed(game::Button::V)) window->setVsync(vsync = !vsync);
    const auto now = Clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(last, now);
    const auto view = play.frame(input, window->size(), window->scale(), elapsed.count());
    if (!view) return fail(view.error());
    if (auto drawn = renderer->draw(play.scene(), *view); !drawn) return drawn;
    renderer->present();
    window->swap();

    if (const std::chrono::duration<double> period = now - titled; period > kTitlePeriod) {
      files.reloadChanged(play, *renderer);
      std::string news = files.fault().empty() ? "" : "ERROR " + files.fault() + " | ";
      if (const auto share = files.shareLoaded(0)) news = fmt::format("loading {:.0f}% | ", 100 * *share);
      window->setTitle(fmt::format("{} | {}{} | {:.0f} fps", name, news, play.status(*view, input.mouse),
                                   std::exchange(frames, 0) / period.count()));
      titled = now;
    }
  }
  return {};
}

Result<void> playFile(const Arguments& arguments) {
  LiveFiles files(arguments.file, arguments.shaders);
  while (const auto share = files.shareLoaded(1))
    fmt::print(stderr, "loading {}: {:.0f}%\n", arguments.file.string(), 100 * *share);
  Result<Stage> stage = files.takeStage();
  if (!stage) return fail(stage.error());
  Play play(std::move(*stage));
  const bool windowed = arguments.out.empty() && game::Window::hasDisplay();
  auto ticks = static_cast<std::uint64_t>(arguments.ticks);
  if (!arguments.record.empty()) play.record();
  if (!arguments.replay.empty()) {
    Result<sim::Recording> recording = game::readReplay(arguments.replay);
    if (!recording) return fail(recording.error());
    if (!windowed && ticks == 0) ticks = recording->ticks();
    play.replay(std::move(*recording));
  }
  const auto checkReplay = [&]() -> Result<void> {
    const std::optional<std::uint64_t> tick = play.strayedAt();
    if (!tick) return {};
    return fail(ErrorCode::Malformed, arguments.replay, fmt::format("tick {}", *tick),
                *tick == 0 ? "it was recorded in another level, or by another version"
                           : "the run is no longer the one that was recorded");
  };
  play.skip(ticks);
  return checkReplay()
      .and_then(
          [&] { return windowed ? runWindow(play, files, arguments) : savePicture(play, files, arguments); })
      .and_then([&] {
        const std::optional<sim::Recording>& recording = play.recording();
        return recording ? game::writeReplay(arguments.record, *recording) : Result<void>();
      })
      .and_then(checkReplay);
}

int run(int argc, const char* const* argv) {
  CLI::App app("Walks a hero through a level or a Tiled map. With no display, it saves a picture.",
               "relief-sandbox");
  app.footer(kControls);
  Arguments arguments;
  app.add_option("FILE", arguments.file,
                 "A level, Tiled map, image, sheet, model or splat file; left out, the demo");
  app.add_option("--out", arguments.out, "Save a picture here and open no window")->type_name("PNG");
  app.add_option("--record", arguments.record, "Save the input here on quitting")->type_name("FILE");
  app.add_option("--replay", arguments.replay, "Play this back, and fail if the run differs")
      ->type_name("FILE");
  app.add_option("--shaders", arguments.shaders, "Use and watch this copy of the engine's shaders")
      ->type_name("DIR");
  cli::addSizeOption(app, arguments.size, "Of the window or picture; left out, 1280x720");
  cli::addTicksOption(app, arguments.ticks);
  cli::addGlOption(app, arguments.glPath);
  app.callback(
      [&] { cli::expectDistinct({arguments.file, arguments.replay}, {arguments.out, arguments.record}); });
  if (const auto status = cli::parse(app, argc, argv)) return *status;

  const Result<void> outcome = playFile(arguments);
  if (!outcome) cli::report(outcome.error());
  return outcome ? 0 : cli::kBadInput;
}

}  // namespace
}  // namespace relief::sandbox

int main(int argc, char** argv) { return relief::cli::guarded(relief::sandbox::run, argc, argv); }
