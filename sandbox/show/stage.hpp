// A file as it is shown: its scene, and the looks of what the simulation has put into it.
#pragma once

#include <relief/game/world.hpp>

#include "cast.hpp"
#include "glow.hpp"
#include "hours.hpp"
#include "hud.hpp"

namespace relief::sandbox {

class Stage {
 public:
  // `world` is what was loaded from `file`.
  [[nodiscard]] static Result<Stage> of(game::World world, const std::filesystem::path& file);

  // Whether it is a place for a hero, and not just a thing to look at.
  [[nodiscard]] bool isPlayable() const { return world.kind == game::FileKind::Level || !world.maps.empty(); }
  // Runs the scene on by that time, and brings it to where things stand.
  void show(const Instant& now, const render::View& view, double seconds);

  // For a software driver. It does nothing a second time.
  void lighten();

  game::World world;
  Hud hud;
  bool keepsHours = true;

 private:
  Stage(game::World loaded, Cast cast, Hud loadedHud, render::ImageId marker);
  void mark(const Instant& now);

  Cast cast_;
  Hours hours_;
  Glow glow_;
  render::ImageId marker_;
  render::ArtViewId fromAbove_{};
  std::vector<std::pair<render::EmitterId, glm::vec3>> sky_;  // each with its place from the view's centre
  std::size_t breaches_ = 0;                                  // that the scene has
  bool isLight_ = false;
};

}  // namespace relief::sandbox
