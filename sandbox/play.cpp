#include "play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <relief/render/interpolate.hpp>

namespace relief::sandbox {

using game::Button;

Play::Play(Stage stage)
    : stage_(std::move(stage)),
      rules_(stage_.course(), stage_.world.camera.center),
      camera_(stage_.world.camera) {
  rules_.capture(current_);
  if (!stage_.world.maps.empty()) camera_.jumpTo(hero().body.position);
}

void Play::change(Stage stage) {
  constexpr double kLongestCatchingUp = 30;  // seconds
  if (stage.world.camera != stage_.world.camera) {
    camera_ = CameraControls(stage.world.camera);
    if (!stage.world.maps.empty()) camera_.jumpTo(hero().body.position);
  }
  stage_ = std::move(stage);
  stage_.world.advance(
      std::min(static_cast<double>(current_.tick) / sim::kTicksPerSecond, kLongestCatchingUp));
  rules_.change(stage_.course());
  rules_.capture(current_);
}

void Play::replay(sim::Recording recording) {
  replay_ = std::move(recording);
  checkReplay();
}

void Play::checkReplay() {
  const std::uint64_t tick = rules_.simulation().tick();
  const std::optional<std::uint64_t> hash = replay_.hashAt(tick);
  if (!strayedAt_ && hash && *hash != rules_.simulation().hash()) strayedAt_ = tick;
}

// The top of a solid, or else the plane of the hero's feet.
std::optional<glm::vec3> Play::pointedAt(glm::vec2 pixel, const render::View& view) const {
  constexpr float kReach = 100;
  const glm::vec3 feet = hero().body.position;
  const auto level = view.pixelToWorld(pixel, {{0, 0, 1}, feet.z});
  const auto point = level ? level : view.pixelToWorld(pixel, {{0, 1, 0}, feet.y});  // the ground is edge-on
  if (!point) return std::nullopt;
  const glm::vec3 away = glm::normalize(view.projection.screenToWorldRay(view.pixelToNdc(pixel)).direction) *
                         (view.projection.mode == render::ProjectionMode::FreeCinematic ? kReach : -kReach);
  const auto hit = rules_.simulation().colliders.raycast(glm::vec3(*point) - away, glm::vec3(*point) + away,
                                                         {.mask = sim::kLevelLayer});
  return hit && hit->normal.z > 0.5f ? hit->position : glm::vec3(*point);
}

void Play::readWish(const game::Input& input, const render::View& view) {
  const auto held = [&](Button letter, Button arrow) {
    return input.held(letter) || input.held(arrow) ? 1 : 0;
  };
  wish_.direction =
      groundAxes(view) * glm::vec2(held(Button::D, Button::Right) - held(Button::A, Button::Left),
                                   held(Button::W, Button::Up) - held(Button::S, Button::Down));
  wish_.jump = wish_.jump || input.pressed(Button::Space);
  wish_.breach = wish_.breach || input.pressed(Button::B);
  if (input.held(Button::MouseLeft) || input.pressed(Button::MouseLeft))
    wish_.goal = pointedAt(input.mouse, view);
}

void Play::tick() {
  const std::uint64_t tick = rules_.simulation().tick();
  const sim::Controls controls = tick < replay_.ticks() ? replay_.controlsAt(tick) : wish_.controls();
  wish_ = {wish_.direction};
  rules_.step(controls);
  if (recording_) recording_->add(controls, rules_.simulation().hash());
  checkReplay();
  std::swap(previous_, current_);
  rules_.capture(current_);
}

void Play::skip(std::uint64_t ticks) {
  for (std::uint64_t i = 0; i < ticks; ++i) tick();
  previous_ = current_;
  stage_.world.advance(static_cast<double>(ticks) / sim::kTicksPerSecond);
  if (replay_.ticks() > 0 && ticks > 0) camera_.jumpTo(hero().body.position);
}

Result<render::View> Play::frame(const game::Input& input, glm::ivec2 size, float scale, double seconds) {
  game::World& world = stage_.world;
  camera_.update(input, size, scale, static_cast<float>(seconds));
  Result<render::View> view = camera_.view(size);
  if (!view) return view;
  if (world.kind != game::FileKind::Level && world.kind != game::FileKind::TiledMap) {
    world.advance(seconds);
    return view;
  }

  readWish(input, *view);
  const float owed = clock_.alpha();
  const int steps = clock_.advance(seconds);
  for (int i = 0; i < steps; ++i) tick();
  // By the clock's time, which drops what a stall took.
  world.advance(std::max(static_cast<double>(steps) + clock_.alpha() - owed, 0.0) / sim::kTicksPerSecond);
  const sim::Pose pose =
      render::interpolate(previous_, current_, rules_.hero(), clock_.alpha()).value_or(sim::Pose{});
  camera_.follow(pose.position, hero().stride > 0, static_cast<float>(seconds));
  world.scrollTo(camera_.center());
  stage_.show(previous_, current_, clock_.alpha(), *view);
  return camera_.view(size);
}

std::string Play::status(const render::View& view, glm::vec2 mouse) const {
  const game::World& world = stage_.world;
  const glm::vec3 feet = glm::round(hero().body.position * 10.0f) / 10.0f + 0.0f;  // with no -0
  const render::TileGrid grid = world.maps.empty() ? render::TileGrid{} : world.maps.front().grid;
  const Result<glm::ivec2> cell = view.pixelToCell(mouse, grid.plane, grid.position);
  return fmt::format("{} {}x{} | hero {:.1f} {:.1f} {:.1f} | cell {}{}", camera_.modeName(), view.size.x,
                     view.size.y, feet.x, feet.y, feet.z,
                     cell ? fmt::format("{} {}", cell->x, cell->y) : "none",
                     hero().coins > 0 ? fmt::format(" | coins {}", hero().coins) : "");
}

}  // namespace relief::sandbox
