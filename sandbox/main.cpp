// The sandbox: plays one of four scenes, or walks a hero through any file that the engine reads.
#include "../tools/relief/options.hpp"
#include "sandbox.hpp"

namespace relief::sandbox {
namespace {

constexpr const char* kControls = R"(Controls:
  W A S D, arrows   walk                      1 2 3 4, C   iso, side, top, free
  left button       walk to the pointer       I J K L U O  fly (free)
  space             jump (side-on)            F            follow the hero again
  B                 breach the brush ahead    G            snap the camera to the grid
  right drag        pan, or orbit (free)      Tab, R, P    next scene, restart, pause
  middle drag       pan                       F1, H        inspector, hints
  wheel             zoom                      V, F11       vsync, full screen
  Q, E              turn (iso)                Escape       quit
In tactics the menu's settings list the controls.
)";

int run(int argc, const char* const* argv) {
  CLI::App app("Plays a scene, a level or a Tiled map. With no display, it saves a picture.",
               "relief-sandbox");
  app.footer(kControls);
  Arguments arguments;
  game::AppOptions& options = arguments.options;
  int ticks = 0;
  app.add_option("FILE", arguments.file,
                 "village (the default), diorama, platformer, tactics, or a level, map, image, sheet, model "
                 "or splat file");
  app.add_option("--screenshot,--out", options.screenshot, "Save a picture here and open no window")
      ->type_name("PNG");
  app.add_option("--expect", options.expect, "Open no window, and fail unless the picture matches this one")
      ->type_name("PNG");
  cli::addToleranceOption(app, options.tolerance);
  cli::addMaskOption(app, options.mask);
  app.add_option("--input", options.input, "Play this script of keys, mouse and pad")->type_name("FILE");
  app.add_option("--record-input", options.recordInput, "Save such a script here on quitting")
      ->type_name("FILE");
  app.add_option("--user-folder", options.userFolder, "Keep the saves and settings of tactics here")
      ->type_name("DIR");
  app.add_option("--trace", options.trace, "Save the times of frames, passes and jobs here, for Perfetto")
      ->type_name("FILE");
  app.add_option("--record", arguments.record, "Save the hero's controls here on quitting, for --replay")
      ->type_name("FILE");
  app.add_option("--replay", arguments.replay, "Play this back, and fail if the run differs")
      ->type_name("FILE");
  app.add_option("--shaders", arguments.shaders, "Use and watch this copy of the engine's shaders")
      ->type_name("DIR");
  app.add_option_function<std::string>(
         "--quality",
         [&](const std::string& name) {
           arguments.quality = name == "full" ? Quality::Full : Quality::Light;
         },
         "Left out: light in a window on a software driver, and else full")
      ->check(CLI::IsMember({"full", "light"}));
  app.add_option("--fps", arguments.frameRate,
                 "Lower the resolution to hold this rate, or with 0 never. Left out: 60, 25 with light "
                 "settings, and 0 with --quality full")
      ->check(CLI::Range(0.0, 1000.0));
  app.add_flag("--side-on", arguments.isSideOn, "Open a Tiled map as a platformer's, seen from the side");
  app.add_option("--frames", arguments.frames, "Quit after this many frames")->check(CLI::PositiveNumber);
  app.add_flag("--paused", arguments.isPaused, "Open the window paused");
  app.add_flag("--bare", arguments.isBare, "Hide the hints, as H does");
  cli::addSizeOption(app, options.size, "Of the window or picture; left out, 1280x720");
  cli::addTicksOption(app, ticks);
  cli::addGlOption(app, options.glPath);
  app.callback([&] {
    cli::expectDistinct({arguments.file, arguments.replay, options.expect, options.mask, options.input},
                        {options.screenshot, arguments.record, options.recordInput, options.trace});
  });
  if (const auto status = cli::parse(app, argc, argv)) return *status;
  options.ticks = ticks;

  const Result<int> status = cli::withMemoryFor(arguments.file, [&] { return runSandbox(arguments); });
  return status ? *status : cli::report(status.error());
}

}  // namespace
}  // namespace relief::sandbox

int main(int argc, char** argv) { return relief::cli::guarded(relief::sandbox::run, argc, argv); }
