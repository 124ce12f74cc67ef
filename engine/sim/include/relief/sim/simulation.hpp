// All the state of a game's world: entities, where they are, and what they run into. It is a value, so a copy
// is a state that can be gone back to. SaveFormat writes it to bytes.
#pragma once

#include <relief/sim/colliders.hpp>
#include <relief/sim/hierarchy.hpp>
#include <relief/sim/random.hpp>
#include <relief/sim/snapshot.hpp>

namespace relief::sim {

class Simulation {
 public:
  explicit Simulation(CollisionSpace space = CollisionSpace::Volume) : colliders(space) {}

  // An entity with a node, under that of `parent` if one is given.
  EntityId spawn(const Transform& local = {}, EntityId parent = {});
  // It goes with its node and collider, and so does all that is under it.
  void destroy(EntityId entity);
  // These throw Misuse for an entity that spawn() did not make.
  [[nodiscard]] NodeId node(EntityId entity) const;
  [[nodiscard]] ColliderId collider(EntityId entity) const;

  // Gives it a collider, in place of any that it had. The box is in its node's space, and follows that. It
  // cannot be breachable.
  ColliderId attach(EntityId entity, Collider collider);
  // It and all that is under it are shown at their new places at once, and not on the way there. A Character
  // that is a component of it goes there too.
  void teleport(EntityId entity, glm::vec3 position);

  // Brings attached colliders to their nodes. Call it between moving platforms and moving what stands on
  // them.
  void moveColliders();
  // Does that, counts the tick, and returns Colliders::updateTriggers.
  std::span<const TriggerEvent> finishStep();
  [[nodiscard]] std::uint64_t tick() const { return tick_; }

  // It bakes the transforms, which changes no state.
  void capture(Snapshot& snapshot);
  // Returns the hash of the whole state. See docs/simulation.md for what keeps it the same from run to run.
  [[nodiscard]] std::uint64_t hash() const;

  Entities entities;
  Hierarchy transforms;
  Colliders colliders;
  Random random;

 private:
  friend class SaveFormat;

  std::uint64_t tick_ = 0;
  std::vector<EntityId> owners_;  // by a node's index
};

}  // namespace relief::sim
