// What entities look like. A look is given in its entity's own space, and follows it from snapshot to
// snapshot. The simulation knows nothing of it.
#pragma once

#include <map>
#include <relief/render/scene.hpp>
#include <relief/sim/snapshot.hpp>
#include <variant>

namespace relief::render {

// A sprite's art and a brush do not turn with their entity. A sprite takes its scale along x and z.
using Look = std::variant<Sprite, Brush, MeshInstance, Light, Emitter, SplatCloud, Figure>;

// For one scene.
class Looks {
 public:
  // Replaces the look in that slot. An entity has as many slots as it needs.
  void bind(sim::EntityId entity, const Look& look, int slot = 0);
  void unbind(sim::EntityId entity, int slot = 0);
  [[nodiscard]] bool contains(sim::EntityId entity, int slot = 0) const {
    return bound_.contains({entity, slot});
  }

  // To highlight that look. An entity's sprites, brushes and instances are all one thing.
  [[nodiscard]] Thing thingOf(sim::EntityId entity, int slot = 0) const;
  // Whose look was picked, or no entity.
  [[nodiscard]] sim::EntityId entityOf(const Thing& thing) const;

  // Once a frame, after Scene::clearSubmitted. `alpha` is FixedStep::alpha(). The looks of an entity that is
  // not in `current` are dropped, but its particles live out their lives.
  void submit(Scene& scene, const sim::Snapshot& previous, const sim::Snapshot& current, float alpha);

 private:
  // This is the id of a look that the scene keeps.
  using Kept = std::variant<std::monostate, EmitterId, CloudId, FigureId>;
  struct Bound {
    Look look;
    Kept kept;
  };

  std::map<std::pair<sim::EntityId, int>, Bound> bound_;
  std::vector<Kept> leaving_;
};

}  // namespace relief::render
