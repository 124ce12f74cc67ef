// What each entity looks like: its sheet and clip, or with none a plain shape.
#pragma once

#include <relief/game/world.hpp>
#include <relief/render/animation.hpp>
#include <relief/render/looks.hpp>

#include "instant.hpp"

namespace relief::sandbox {

class Cast {
 public:
  // Reads the sheets that the world's entities name, from the folder of its file.
  [[nodiscard]] static Result<Cast> load(game::World& world, const std::filesystem::path& folder);

  void submit(render::Scene& scene, const Instant& now, const render::View& view, double seconds);
  [[nodiscard]] render::Thing thingOf(sim::EntityId entity) const { return looks_.thingOf(entity); }

 private:
  struct Sheet {
    render::SpriteSheet art;
    std::map<std::string, render::FacingSet, std::less<>> facings;  // by action, as they are asked for
  };
  struct Costume {
    Sheet* sheet = nullptr;
    float texels = 1;  // to a unit
  };
  struct Actor {
    render::AnimationPlayer player;
    std::string_view action;
    bool mirrored = false;
  };

  Result<Costume> costumeOf(const std::filesystem::path& file, float texels, render::Scene& scene);
  render::Sprite act(sim::EntityId entity, const Costume& costume, const Instant& now,
                     const render::View& view, double seconds);
  void bindShape(sim::EntityId entity, const sim::Spawn& spawn, const Instant& now);

  std::map<std::filesystem::path, Sheet> sheets_;
  std::vector<Costume> costumes_;  // for each of the world's spawns
  Costume hero_;
  std::map<sim::EntityId, Actor> actors_;
  render::MeshId cube_{}, ball_{};
  render::Looks looks_;
};

}  // namespace relief::sandbox
