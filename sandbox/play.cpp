#include "play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <relief/render/interpolate.hpp>
#include <sandbox_paths.hpp>

namespace relief::sandbox {
namespace {

using game::Button;

constexpr std::uint64_t kHeroId = 1;
constexpr Color kBackdrop{22, 38, 43, 255};
constexpr float kEdge = 0.3f;
constexpr float kFar = 32768;

// Within the maps, or with none on the level plane through the view's centre.
Arena arenaOf(const game::World& world) {
  if (world.maps.empty()) return {{{-kFar, -kFar, std::min(0.0, world.camera.center.z)}, glm::vec3(kFar)}};
  Arena arena{{glm::vec3(kFar), glm::vec3(-kFar)}, world.maps.front().grid.plane == render::GridPlane::XZ};
  for (const game::WorldMap& map : world.maps) {
    for (const glm::vec2 cell :
         {glm::vec2(map.firstCell) + kEdge, glm::vec2(map.firstCell + map.cells) - kEdge}) {
      const glm::vec3 corner = map.grid.cellToWorld(cell);
      arena.bounds = {glm::min(arena.bounds.min, corner), glm::max(arena.bounds.max, corner)};
    }
  }
  arena.bounds.max.z += kFar;
  return arena;
}

glm::vec3 startOf(const game::World& world) {
  const auto spawn = std::ranges::find(world.markers, "spawn", &game::Marker::type);
  return spawn != world.markers.end() ? spawn->position : world.camera.center;
}

}  // namespace

Result<Play> Play::open(const std::filesystem::path& file) {
  Result<game::World> world = game::loadWorld(file, game::MapOrder::Placed);
  if (!world) return fail(world.error());
  if (world->scene.settings().background.a < 255) world->scene.setBackground(kBackdrop);
  return HeroLook::load(world->scene, std::filesystem::path(kAssetFolder) / "hero.png")
      .map([&](HeroLook&& look) { return Play(std::move(*world), std::move(look)); });
}

Play::Play(game::World world, HeroLook look)
    : world_(std::move(world)),
      arena_(arenaOf(world_)),
      hero_(world_.solids, arena_, startOf(world_)),
      look_(std::move(look)),
      camera_(world_.camera) {
  current_.set({kHeroId, hero_.pose()});
  if (!world_.maps.empty()) camera_.jumpTo(hero_.pose().position);
}

void Play::readWish(const game::Input& input, const render::View& view) {
  const auto held = [&](Button letter, Button arrow) {
    return input.held(letter) || input.held(arrow) ? 1 : 0;
  };
  wish_.direction =
      groundAxes(view) * glm::vec2(held(Button::D, Button::Right) - held(Button::A, Button::Left),
                                   held(Button::W, Button::Up) - held(Button::S, Button::Down));
  wish_.jump = wish_.jump || input.pressed(Button::Space);
  if (wish_.direction != glm::vec2(0)) wish_.goal.reset();
  if (input.held(Button::MouseLeft) || input.pressed(Button::MouseLeft)) {
    const glm::vec3 feet = hero_.pose().position;
    const auto point = view.pixelToWorld(input.mouse, {{0, 0, 1}, feet.z}).or_else([&](const Error&) {
      return view.pixelToWorld(input.mouse, {{0, 1, 0}, feet.y});  // the ground is edge-on
    });
    if (point) wish_.goal = *point;
  }
}

void Play::tick() {
  if (!hero_.step(world_.solids, wish_, clock_.stepSeconds())) wish_.goal.reset();
  wish_.jump = false;
  std::swap(previous_, current_);
  current_.clear();
  current_.set({kHeroId, hero_.pose()});
}

void Play::skip(int ticks) {
  for (int i = 0; i < ticks; ++i) tick();
  world_.scene.advanceParticles(static_cast<double>(ticks) / sim::kTicksPerSecond);
}

Result<render::View> Play::frame(const game::Input& input, glm::ivec2 size, float scale, double seconds) {
  camera_.update(input, size, scale, static_cast<float>(seconds));
  Result<render::View> view = camera_.view(size);
  if (!view || world_.kind == game::FileKind::Image || world_.kind == game::FileKind::Splats) return view;

  readWish(input, *view);
  const float owed = clock_.alpha();
  const int steps = clock_.advance(seconds);
  for (int i = 0; i < steps; ++i) tick();
  // By the clock's time, which drops what a stall took.
  world_.scene.advanceParticles(std::max(static_cast<double>(steps) + clock_.alpha() - owed, 0.0) /
                                sim::kTicksPerSecond);
  const sim::Pose pose =
      render::interpolate(previous_, current_, kHeroId, clock_.alpha()).value_or(hero_.pose());
  camera_.follow(pose.position, hero_.stride() > 0, static_cast<float>(seconds));
  world_.scene.clearSubmitted();
  world_.scene.submit(look_.sprite(pose, hero_.stride(), *view));
  return camera_.view(size);
}

std::string Play::status(const render::View& view, glm::vec2 mouse) const {
  const glm::vec3 feet = hero_.pose().position;
  const render::TileGrid grid = world_.maps.empty() ? render::TileGrid{} : world_.maps.front().grid;
  const Result<glm::ivec2> cell = view.pixelToCell(mouse, grid.plane, grid.position);
  return fmt::format("{} {}x{} | hero {:.1f} {:.1f} {:.1f} | cell {}", camera_.modeName(), view.size.x,
                     view.size.y, feet.x, feet.y, feet.z,
                     cell ? fmt::format("{} {}", cell->x, cell->y) : "none");
}

}  // namespace relief::sandbox
