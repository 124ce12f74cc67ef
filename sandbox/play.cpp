#include "play.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relief::sandbox {

Play::Play(Stage loaded, sim::Recording replay)
    : stage(std::move(loaded)),
      run(Course::of(stage.world), std::move(replay)),
      camera_(stage.world, run.rules().course()) {}

void Play::change(Stage loaded) {
  constexpr double kLongestCatchingUp = 30;  // seconds
  const bool hasNewCamera = loaded.world.camera != stage.world.camera;
  loaded.keepsHours = stage.keepsHours;
  stage = std::move(loaded);
  const auto ticks = static_cast<double>(run.rules().simulation().tick());
  stage.world.advance(std::min(ticks / sim::kTicksPerSecond, kLongestCatchingUp));
  run.change(Course::of(stage.world));
  if (hasNewCamera) camera_ = CameraControls(stage.world, run.rules().course());
}

void Play::frame(game::App& app, Player& player, Sounds& sounds, bool isPaused) {
  while (app.step()) {
    if (stage.isPlayable() && !isPaused) run.step(player.wish(app, stage.world.scene, view_, run.hero()));
  }
  const Instant now = run.instant(isPaused ? 0 : app.alpha());
  if (stage.isPlayable()) camera_.follow(now);
  camera_.update(app);
  view_ = app.view(camera_.camera());
  stage.show(now, view_, isPaused ? 0 : app.seconds());
  if (!stage.isPlayable() || !app.isSeen()) return;
  stage.hud.showPlay(stage.world.scene, view_, now);
  if (app.window() != nullptr) sounds.hear(now, view_);
}

std::string Play::status(glm::vec2 mouse) const {
  const game::World& world = stage.world;
  const glm::vec3 feet = glm::round(run.hero().body.position * 10.0f) / 10.0f + 0.0f;  // with no -0
  const render::TileGrid grid = world.maps.empty() ? render::TileGrid{} : world.maps.front().grid;
  const Result<glm::ivec2> cell = view_.pixelToCell(mouse, grid.plane, grid.position);
  const int coins = tallyOf(run.rules().simulation().entities, kindNamed("coin"));
  return fmt::format("{} {}x{} | hero {:.1f} {:.1f} {:.1f} | cell {}{}", camera_.modeName(), view_.size.x,
                     view_.size.y, feet.x, feet.y, feet.z,
                     cell ? fmt::format("{} {}", cell->x, cell->y) : "none",
                     coins > 0 ? fmt::format(" | coins {}", coins) : "");
}

}  // namespace relief::sandbox
