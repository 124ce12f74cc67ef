// A file as it is shown: its scene, and the looks of what the simulation has put into it.
#pragma once

#include <relief/game/world.hpp>
#include <relief/render/looks.hpp>

#include "hero_look.hpp"
#include "rules.hpp"

namespace relief::sandbox {

class Stage {
 public:
  [[nodiscard]] static Result<Stage> load(const std::filesystem::path& file);

  [[nodiscard]] Course course() const;
  // Brings the scene to where things stand between two steps.
  void show(const sim::Snapshot& previous, const sim::Snapshot& current, float alpha,
            const render::View& view);

  game::World world;

 private:
  Stage(game::World loaded, HeroLook hero);

  HeroLook hero_;
  render::MeshId cube_, ball_;
  render::Looks looks_;
  std::size_t breaches_ = 0;  // that the scene has
};

}  // namespace relief::sandbox
