// The game's loop, its files and its sound.
#include "tactics.hpp"

#include <fmt/format.h>

#include <relief/game/save_file.hpp>

#include "screens.hpp"

namespace relief::tactics {
namespace {

game::Actions defaultActions() {
  using enum game::Button;
  game::Actions actions = game::Actions::walking();
  actions.bind("act", {Space, Enter, PadA});
  actions.bind("next hero", {N, PadRightBumper});
  actions.bind("end turn", {T, PadY});
  actions.bind("bag", {I, PadX});
  actions.bind("menu", {Escape, PadStart});
  actions.bind("turn left", {Q, LeftTrigger});
  actions.bind("turn right", {E, RightTrigger});
  return actions;
}

class Game {
 public:
  Game(const game::AppOptions& options, std::optional<bool> isLight, double frameRate)
      : app_({.title = "The Stolen Bell"}, options), screens_(art_, preferences_) {
    preferences_.actions = defaultActions();
    game::orWarn(preferences_.read(settingsFile()));
    isLight_ = isLight.value_or(app_.window() != nullptr && app_.device().isSoftware());
    if (isLight_) app_.setMostPixels(640 * 400);
    app_.setTargetFrameRate(frameRate);
    obey(Request::Title);
  }

  int loop(std::optional<int> frames) {
    while (app_.frame()) {
      screens_.ui.zoom = std::clamp(preferences_.number("zoom", 1), 0.5f, 1.5f);
      screens_.ui.begin(app_, board_->world.scene);
      screens_.pass(app_.seconds());
      const game::Input input = screens_.ui.untaken(app_.input());
      if (const auto cell = board_->point(app_, input, preferences_.actions, *battle_)) battle_->order(*cell);
      while (app_.step()) {
        if (!isAtTitle_ && !screens_.pausesPlay()) step();
        board_->follow(*battle_);
      }
      board_->show(app_, *battle_, isAtTitle_);
      const Request request =
          isAtTitle_ ? screens_.title(savedNote_) : screens_.play(*battle_, *board_, input);
      screens_.ui.end();
      app_.draw(board_->world.scene, board_->view);
      obey(request);
      if (battle_->campaign().phase == Phase::Leaving) travel();
      followSettings();
      if (app_.isSeen() && frames && --*frames == 0) app_.quit();
    }
    return app_.status();
  }

 private:
  [[nodiscard]] std::filesystem::path settingsFile() { return app_.userFolder() / "settings.json"; }
  [[nodiscard]] std::filesystem::path saveFile() { return app_.userFolder() / "game.save"; }

  void play(std::string_view sound, game::Bus bus = game::Bus::Effects) {
    if (const auto loaded = app_.audio().load(game::asset("sounds") / sound))
      app_.audio().play(*loaded, {.bus = bus});
  }

  void step() {
    battle_->step();
    const Campaign& campaign = battle_->campaign();
    if (campaign.strike && campaign.strike->ticks == Strike::kLands) play("squash.wav");
    if (campaign.strike && campaign.strike->ticks == 1) play("jump.wav");
    if (battle_->unit(battle_->actor()).steps > 0 && battle_->simulation.tick() % 12 == 0) play("step.wav");
    if (std::exchange(phase_, campaign.phase) != campaign.phase && phase_ == Phase::Won) play("finish.ogg");
    if (campaign.found != Item::None && campaign.foundAt + 1 == battle_->simulation.tick()) {
      screens_.announce(fmt::format("Found: {}", factsOf(campaign.found).name));
      play("errand.ogg");
    }
  }

  void followSettings() {
    game::Audio& audio = app_.audio();
    audio.setBusVolume(game::Bus::Music,
                       preferences_.number("music", 0.7f) * (screens_.pausesPlay() ? 0.5f : 1),
                       playsFight_.has_value() ? 0.2f : 0);
    for (const game::Bus bus : {game::Bus::Effects, game::Bus::Interface})
      audio.setBusVolume(bus, preferences_.number("sounds", 1));
    if (screens_.ui.wasUsed()) play("talk.wav", game::Bus::Interface);
    const bool fights = !isAtTitle_ && (phase_ == Phase::Party || phase_ == Phase::Foes);
    if (std::exchange(playsFight_, fights) != fights)
      game::orWarn(audio.playMusic(game::asset(fights ? "tactics/fight.ogg" : "tactics/road.ogg"),
                                   {.crossFade = 1.5f}));
    const bool isFullscreen = preferences_.flag("fullscreen", false);
    if (std::exchange(isFullscreen_, isFullscreen) != isFullscreen && app_.window() != nullptr)
      app_.window()->setFullscreen(isFullscreen);
  }

  void open(std::size_t map) {
    board_ = std::make_unique<Board>(map, art_);
    if (isLight_) board_->lighten();
  }

  void travel() {
    open(battle_->campaign().map + 1U);
    battle_ = std::make_unique<Battle>(board_->world.solids, board_->world.spawns, battle_.get());
    obey(Request::Save);
  }

  void resume() {
    Result<sim::Simulation> loaded = game::loadGame(saveFile(), Battle::saveFormat());
    if (!loaded) {
      screens_.announce(std::string(loaded.error().cause()));
      return;
    }
    battle_ = std::make_unique<Battle>(std::move(*loaded));
    open(battle_->campaign().map);
    isAtTitle_ = false;
  }

  void obey(Request request) {
    if (request == Request::Quit) app_.quit();
    if (request == Request::NewGame) isAtTitle_ = false;
    if (request == Request::Continue) resume();
    if (request == Request::SaveSettings) game::orWarn(preferences_.write(settingsFile()));
    if (request == Request::Save) {
      const Result<void> saved = game::saveGame(saveFile(), Battle::saveFormat(), battle_->simulation,
                                                battle_->campaign().map == 0 ? "At the ford" : "At the keep");
      screens_.announce(saved ? "Saved" : std::string(saved.error().cause()));
    }
    if (request != Request::Title) return;
    open(0);
    battle_ = std::make_unique<Battle>(board_->world.solids, board_->world.spawns);
    isAtTitle_ = true;
    // A save that cannot be read is still offered, so that the player is told why.
    if (std::error_code ignored; std::filesystem::exists(saveFile(), ignored))
      savedNote_ = game::noteOfSave(saveFile()).value_or("It is damaged");
  }

  game::App app_;
  Art art_;
  game::Preferences preferences_;
  Screens screens_;
  std::unique_ptr<Board> board_;
  std::unique_ptr<Battle> battle_;
  std::optional<std::string> savedNote_;
  Phase phase_ = Phase::Peace;
  std::optional<bool> playsFight_;
  bool isAtTitle_ = true, isLight_ = false, isFullscreen_ = false;
};

}  // namespace

int run(const game::AppOptions& options, std::optional<bool> isLight, std::optional<int> frames,
        double frameRate) {
  return Game(options, isLight, frameRate).loop(frames);
}

}  // namespace relief::tactics
