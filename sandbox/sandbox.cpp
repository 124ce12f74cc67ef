#include "sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <relief/core/detail/input_files.hpp>
#include <relief/core/log.hpp>
#include <relief/game/inspector.hpp>
#include <relief/game/replay_file.hpp>

#include "live_files.hpp"
#include "play.hpp"
#include "tactics/tactics.hpp"

namespace relief::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

std::filesystem::path fileOfScene(std::size_t scene) {
  return game::asset(fmt::format("{0}/{0}.json", kScenes.at(scene)));
}

// Logs it, and returns its first line.
std::string noted(const Error& error) {
  for (const Error& fault : error.faults()) log(LogLevel::Error, fault.message());
  const std::string message = error.message();
  return message.substr(0, message.find('\n'));
}

class Sandbox {
 public:
  explicit Sandbox(Arguments arguments)
      : arguments_(std::move(arguments)),
        app_({}, arguments_.options),
        inspector_(app_),
        sounds_(app_.audio()),
        files_(arguments_.isSideOn ? game::MapOrder::SideOn : game::MapOrder::Placed),
        // In a checkout the engine's own are beside the assets.
        shaders_(arguments_.shaders.empty() ? game::asset("../shaders") : arguments_.shaders) {}

  Result<void> start(sim::Recording replay) {
    std::error_code ignored;
    const auto named = std::ranges::find(kScenes, arguments_.file.string());
    if (named != kScenes.end() && !std::filesystem::is_regular_file(arguments_.file, ignored))
      scene_ = named - kScenes.begin();
    files_.open(scene_ ? fileOfScene(*scene_) : arguments_.file);
    while (const auto share = files_.shareLoaded(1))
      fmt::print(stderr, "loading {}: {:.0f}%\n", files_.file().string(), 100 * *share);
    return files_.take().value().map([&](Stage&& stage) { begin(std::move(stage), std::move(replay)); });
  }

  Result<int> loop() {
    if (auto checked = checkReplay().and_then([&] { return inputs_.checkOutput(arguments_.record); });
        !checked)
      return fail(checked.error());
    for (bool isFirst = true; app_.frame(); isFirst = false) {
      if (isFirst && !arguments_.shaders.empty()) {
        if (auto loaded = app_.renderer().loadShaders(arguments_.shaders); !loaded)
          return fail(loaded.error());
      }
      if (isFirst) chooseQuality();
      if (isFirst && app_.window() != nullptr) app_.window()->setTitle("Relief: building shaders");
      const bool isLive = app_.window() != nullptr && app_.isSeen();
      if (isLive || isTaped()) takeKeys();
      if (isLive || isTaped()) takeLoad();
      if (arguments_.quality == Quality::Light) play_->stage.lighten();
      play_->frame(app_, player_, sounds_, (isLive || isTaped()) && arguments_.isPaused);
      if (app_.isSeen()) draw();
      if (isLive) lookRound();
      if (isLive && arguments_.frames && --*arguments_.frames == 0) app_.quit();
    }
    const std::optional<sim::Recording>& recording = play_->run.recording();
    return inputs_.checkOutput(arguments_.record)
        .and_then(
            [&] { return recording ? game::writeReplay(arguments_.record, *recording) : Result<void>(); })
        .and_then([&] { return checkReplay(); })
        .map([&] { return app_.status(); });
  }

 private:
  // With an input script or its recording, keys count in unseen frames too, and no load takes a tick.
  [[nodiscard]] bool isTaped() const {
    return !arguments_.options.input.empty() || !arguments_.options.recordInput.empty();
  }

  void begin(Stage stage, sim::Recording replay = {}) {
    sounds_.hush();
    play_ = std::make_unique<Play>(std::move(stage), std::move(replay));
    if (!arguments_.record.empty()) play_->run.record();
  }

  [[nodiscard]] Result<void> checkReplay() const {
    const std::optional<std::uint64_t> tick = play_->run.strayedAt();
    if (!tick) return {};
    return fail(ErrorCode::Malformed, arguments_.replay, fmt::format("tick {}", *tick),
                *tick == 0 ? "it was recorded in another level, or by another version"
                           : "the run is no longer the one that was recorded");
  }

  void chooseQuality() {
    constexpr int kMostLightPixels = 640 * 400;
    if (arguments_.quality == Quality::Auto && app_.window() != nullptr && app_.device().isSoftware()) {
      arguments_.quality = Quality::Light;
      log(LogLevel::Info,
          app_.device().rendererName() +
              " draws in software, so the settings are lighter: fewer pixels, plainer shadows and water, and "
              "no bounced light, wind, shafts or post effects. For all of them, give --quality full.");
    }
    const bool isLight = arguments_.quality == Quality::Light;
    if (isLight) app_.setMostPixels(kMostLightPixels);
    if (arguments_.frameRate || arguments_.quality != Quality::Full)
      app_.setTargetFrameRate(arguments_.frameRate.value_or(isLight ? 25 : 60));
  }

  void takeKeys() {
    const auto asksFor = [&](std::string_view action) { return player_.asksFor(app_.input(), action); };
    if (asksFor("quit")) app_.quit();
    if (game::Window* window = app_.window()) {
      if (asksFor("vsync")) window->setVsync(hasVsync_ = !hasVsync_);
      if (asksFor("fullscreen")) window->setFullscreen(isFullscreen_ = !isFullscreen_);
    }
    if (asksFor("pause")) arguments_.isPaused = !arguments_.isPaused;
    if (asksFor("hints")) arguments_.isBare = !arguments_.isBare;
    if (asksFor("inspect")) inspector_.setOpen(!inspector_.isOpen());
    const bool goesOn = asksFor("scene") && scene_;
    if (goesOn) scene_ = (*scene_ + 1) % kScenes.size();
    if (goesOn || asksFor("restart")) {
      files_.open(scene_ ? fileOfScene(*scene_) : files_.file());
      startsAnew_ = true;
    }
  }

  // A fault in an effect's code shows only when it is compiled, and must not end the run.
  [[nodiscard]] Result<void> tryEffectsOf(Stage& stage) {
    if (stage.world.effects.empty()) return {};
    if (arguments_.quality == Quality::Light) stage.lighten();
    return app_.renderer().prepare(stage.world.scene, play_->view());
  }

  void takeLoad() {
    while (isTaped() && startsAnew_ && files_.shareLoaded(1)) continue;
    std::optional<Result<Stage>> stage = files_.take();
    if (!stage) return;
    if (const Result<void> tried = *stage ? tryEffectsOf(**stage) : Result<void>(); !tried)
      *stage = fail(tried.error());
    stageFault_ = *stage ? "" : noted(stage->error());
    if (!*stage) return;
    if (std::exchange(startsAnew_, false)) {
      begin(std::move(**stage));
    } else {
      if (files_.isAsSaved()) log(LogLevel::Info, "reloaded " + files_.file().string());
      play_->change(std::move(**stage));
    }
    inspectorHasLevel_ = inspectorHasLevel_ && !files_.isAsSaved();
  }

  void draw() {
    Stage& stage = play_->stage;
    render::Scene& scene = stage.world.scene;
    if (!arguments_.isBare) {
      const Hero* hero = stage.isPlayable() ? &play_->run.hero() : nullptr;
      stage.hud.showHints(scene, play_->view(),
                          Player::hints(hero, app_.input().hasGamepad, scene_.has_value()));
    }
    if (!news_.empty() && !arguments_.isBare) stage.hud.showNews(scene, play_->view(), news_);
    if (inspector_.isOpen() && stage.world.kind == game::FileKind::Level && !startsAnew_ &&
        !std::exchange(inspectorHasLevel_, true)) {
      if (const auto level = game::LevelDocument::read(files_.file())) inspector_.setLevel(*level);
    }
    const game::Inspector::Edits edits = inspector_.draw(stage.world, play_->view());
    if (edits.light) stage.keepsHours = false;
    if (edits.level && edits.level->file() == files_.file()) files_.open(*edits.level);
  }

  // A few times a second: the files, and the title.
  void lookRound() {
    constexpr std::chrono::duration<double> kPeriod(0.25);
    ++frames_;
    const std::chrono::duration<double> period = Clock::now() - lookedRound_;
    if (period < kPeriod) return;
    const std::optional<float> share = files_.shareLoaded(0);
    files_.watch();
    if (const auto loaded = shaders_.reloadChanged(app_.renderer()))
      shaderFault_ = *loaded ? "" : noted(loaded->error());
    const std::string& fault = stageFault_.empty() ? shaderFault_ : stageFault_;
    news_ = fault.empty() ? "" : "ERROR " + fault;
    if (share) news_ = fmt::format("loading {:.0f}%", 100 * *share);
    const float resolution = app_.renderer().stats().resolution;
    app_.window()->setTitle(fmt::format(
        "Relief: {} | {}{}{} | {}{}{}{:.0f} fps", files_.file().filename().string(), news_,
        news_.empty() ? "" : " | ", play_->status(app_.input().mouse), arguments_.isPaused ? "paused | " : "",
        arguments_.quality == Quality::Light ? "light settings | " : "",
        resolution < 1 ? fmt::format("resolution {:.0f}% | ", 100 * resolution) : "",
        std::exchange(frames_, 0) / period.count()));
    lookedRound_ = Clock::now();
  }

  detail::InputFiles inputs_;
  Arguments arguments_;
  game::App app_;
  game::Inspector inspector_;
  Player player_;
  Sounds sounds_;
  LiveStage files_;
  LiveShaders shaders_;
  std::unique_ptr<Play> play_;
  std::optional<std::size_t> scene_;  // of kScenes
  std::string stageFault_, shaderFault_, news_;
  bool startsAnew_ = false, inspectorHasLevel_ = false;
  bool hasVsync_ = true, isFullscreen_ = false;
  Clock::time_point lookedRound_ = Clock::now();
  int frames_ = 0;
};

// It is a game of its own, with its own menus, so it shares only the command line.
Result<int> runTactics(const Arguments& arguments) {
  if (!arguments.record.empty() || !arguments.replay.empty())
    return fail(ErrorCode::InvalidArgument, "tactics has no replays; use --record-input and --input");
  const bool isLight = arguments.quality == Quality::Light;
  const int status = tactics::run(arguments.options,
                                  arguments.quality == Quality::Auto ? std::nullopt : std::optional(isLight),
                                  arguments.frames, arguments.frameRate.value_or(0));
  if (status == 0 && !arguments.options.screenshot.empty())
    fmt::print("{}\n", arguments.options.screenshot.string());
  return status;
}

}  // namespace

Result<int> runSandbox(Arguments arguments) {
  game::AppOptions& options = arguments.options;
  if (options.screenshot.empty() && options.expect.empty() && !game::Window::hasDisplay())
    options.screenshot = std::filesystem::absolute("sandbox.png");
  if (std::error_code ignored;
      arguments.file == "tactics" && !std::filesystem::is_regular_file(arguments.file, ignored))
    return runTactics(arguments);
  const std::filesystem::path picture = options.screenshot;
  Result<sim::Recording> replay =
      arguments.replay.empty() ? sim::Recording{} : game::readReplay(arguments.replay);
  if (!replay) return fail(replay.error());
  if (options.ticks == 0 && options.input.empty() && (!picture.empty() || !options.expect.empty()))
    options.ticks = replay->ticks();

  Sandbox sandbox(std::move(arguments));
  Result<int> status = sandbox.start(std::move(*replay)).and_then([&] { return sandbox.loop(); });
  if (status == 0 && !picture.empty()) fmt::print("{}\n", picture.string());
  return status;
}

}  // namespace relief::sandbox
