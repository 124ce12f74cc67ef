// The sandbox: walks a hero through the demo level, or through any file that the engine reads.
#include <fmt/format.h>

#include <chrono>
#include <relief/game/headless.hpp>
#include <relief/game/window.hpp>
#include <relief/render/gpu/renderer.hpp>
#include <sandbox_paths.hpp>

#include "../tools/relief/options.hpp"
#include "play.hpp"

namespace relief::sandbox {
namespace {

constexpr const char* kControls = R"(Controls:
  W A S D, arrows   walk                      1 2 3 4      iso, side, top, free
  left button       walk to the pointer       I J K L U O  fly (free)
  space             jump (side-on maps)       G            snap the camera to the grid
  right drag        pan, or orbit (free)      F            follow the hero again
  middle drag       pan                       V            vsync on or off
  wheel             zoom                      Escape       quit
)";

struct Arguments {
  std::filesystem::path file = std::filesystem::path(kAssetFolder) / "hamlet" / "hamlet.json";
  std::filesystem::path out;
  std::optional<glm::ivec2> size;
  std::optional<render::GlPath> glPath;
  int ticks = 0;

  [[nodiscard]] glm::ivec2 pixels() const { return size.value_or(game::WindowSettings{}.size); }
};

Result<void> savePicture(Play& play, const Arguments& arguments) {
  const auto context = game::Headless::create(arguments.glPath);
  if (!context) return fail(context.error());
  auto renderer = render::Renderer::create(context->device());
  if (!renderer) return fail(renderer.error());
  const std::filesystem::path out =
      arguments.out.empty() ? std::filesystem::path(kBuildFolder) / "sandbox.png" : arguments.out;
  return play.frame({}, arguments.pixels(), 1, 0)
      .and_then([&](const render::View& view) { return renderer->capture(play.scene(), view); })
      .and_then([&](const Pixels& picture) { return render::writePng(out, picture); })
      .map([&] { fmt::print("{}\n", out.string()); });
}

Result<void> runWindow(Play& play, const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::duration<double> kTitlePeriod(0.25);
  const std::string name = "Relief: " + arguments.file.filename().string();
  auto window = game::Window::create({.title = name, .size = arguments.pixels(), .glPath = arguments.glPath});
  if (!window) return fail(window.error());
  auto renderer = render::Renderer::create(window->device());
  if (!renderer) return fail(renderer.error());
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
      window->setTitle(fmt::format("{} | {} | {:.0f} fps", name, play.status(*view, input.mouse),
                                   std::exchange(frames, 0) / period.count()));
      titled = now;
    }
  }
  return {};
}

int run(int argc, const char* const* argv) {
  CLI::App app("Walks a hero through a level or a Tiled map. With no display, it saves a picture.",
               "relief-sandbox");
  app.footer(kControls);
  Arguments arguments;
  app.add_option("FILE", arguments.file, "A level, Tiled map, image or splat file; left out, the demo");
  app.add_option("--out", arguments.out, "Save a picture here and open no window")->type_name("PNG");
  cli::addSizeOption(app, arguments.size, "Of the window or picture; left out, 1280x720");
  cli::addTicksOption(app, arguments.ticks);
  cli::addGlOption(app, arguments.glPath);
  app.callback([&] { cli::expectDistinct({arguments.file}, {arguments.out}); });
  if (const auto status = cli::parse(app, argc, argv)) return *status;

  const Result<void> outcome = Play::open(arguments.file).and_then([&](Play&& play) {
    play.skip(arguments.ticks);
    const bool windowed = arguments.out.empty() && game::Window::hasDisplay();
    return windowed ? runWindow(play, arguments) : savePicture(play, arguments);
  });
  if (!outcome) log(LogLevel::Error, outcome.error().message());
  return outcome ? 0 : cli::kBadInput;
}

}  // namespace
}  // namespace relief::sandbox

int main(int argc, char** argv) { return relief::cli::guarded(relief::sandbox::run, argc, argv); }
