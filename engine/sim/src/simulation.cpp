#include <relief/sim/character.hpp>
#include <relief/sim/crowd.hpp>
#include <relief/sim/simulation.hpp>

#include "placement.hpp"

namespace relief::sim {
namespace {

// Calls visit(entity) on the owner of each node from `top` down that has one.
template <class Visit>
void forEachOwner(const Simulation& simulation, std::span<const EntityId> owners, NodeId top, Visit visit) {
  const auto see = [&](NodeId node) {
    const Placed* placed =
        node.index < owners.size() ? simulation.entities.find<Placed>(owners[node.index]) : nullptr;
    if (placed != nullptr && placed->node == node) visit(owners[node.index]);
  };
  see(top);
  for (const NodeId node : simulation.transforms.descendants(top)) see(node);
}

}  // namespace

EntityId Simulation::spawn(const Transform& local, EntityId parent) {
  const NodeId added = transforms.add(local, parent ? node(parent) : NodeId{});
  const EntityId entity = entities.create();
  entities.set<Placed>(entity, {added});
  if (added.index >= owners_.size()) owners_.resize(added.index + 1);
  return owners_[added.index] = entity;
}

void Simulation::destroy(EntityId entity) {
  const Placed* placed = entities.find<Placed>(entity);
  const auto destroyOne = [this](EntityId gone) {
    const Attached* attached = entities.find<Attached>(gone);
    if (attached != nullptr && colliders.contains(attached->collider)) colliders.remove(attached->collider);
    entities.destroy(gone);
  };
  if (placed == nullptr || !transforms.contains(placed->node)) {
    destroyOne(entity);
    return;
  }
  const NodeId top = placed->node;
  forEachOwner(*this, owners_, top, destroyOne);
  transforms.removeSubtree(top);
}

NodeId Simulation::node(EntityId entity) const { return entities.get<Placed>(entity).node; }

ColliderId Simulation::collider(EntityId entity) const {
  static_cast<void>(node(entity));
  const auto* attached = entities.find<Attached>(entity);
  return attached != nullptr ? attached->collider : ColliderId{};
}

ColliderId Simulation::attach(EntityId entity, Collider collider) {
  expect(!collider.breachable, "InvalidBox", "a collider that follows an entity cannot be breachable");
  const Obb local = collider.box;
  collider.box = transformed(local, transforms.worldMatrix(node(entity)));
  collider.owner = entity;
  const ColliderId added = colliders.add(collider);
  if (const ColliderId old = this->collider(entity); colliders.contains(old)) colliders.remove(old);
  return entities.set<Attached>(entity, {added, local}).collider;
}

void Simulation::teleport(EntityId entity, glm::vec3 position) {
  transforms.setWorldPosition(node(entity), position);
  if (auto* character = entities.find<Character>(entity)) {
    character->position = position;
    character->ground = {};
  }
  if (auto* agent = entities.find<Agent>(entity)) {
    agent->position = position;
    agent->falling = true;  // It finds its ground in its next move.
  }
  forEachOwner(*this, owners_, node(entity),
               [this](EntityId moved) { entities.get<Placed>(moved).teleportedIn = tick_ + 1; });
}

void Simulation::moveColliders() {
  transforms.bake();
  entities.each<Attached, Placed>([this](EntityId, const Attached& attached, const Placed& placed) {
    if (!colliders.contains(attached.collider) || !transforms.contains(placed.node)) return;
    // One that is where it was is left alone, so that a second call in a step does not forget how it has
    // moved.
    const Obb box = transformed(attached.local, transforms.worldMatrix(placed.node));
    if (box != colliders[attached.collider].box) colliders.move(attached.collider, box);
  });
}

std::span<const TriggerEvent> Simulation::finishStep() {
  moveColliders();
  ++tick_;
  return colliders.updateTriggers();
}

void Simulation::capture(Snapshot& snapshot) {
  transforms.bake();
  snapshot.clear();
  snapshot.tick = tick_;
  snapshot.entities = entities;
  entities.forEachId([&](EntityId entity) {
    const Placed* placed = entities.find<Placed>(entity);
    if (placed == nullptr || !transforms.contains(placed->node)) return;
    // At the top, its own numbers are kept: a scale that passes through 0 is not a mirror and a half turn.
    const bool atTop = !transforms.parent(placed->node) && transforms.root() == Affine(1);
    const Transform world = atTop ? transforms.local(placed->node) : transforms.world(placed->node);
    snapshot.set({entity,
                  {world.position, world.rotation, world.scale},
                  placed->teleportedIn >= tick_ && placed->teleportedIn > 0});
  });
}

std::uint64_t Simulation::hash() const {
  StateHash hash;
  hash.add(tick_);
  entities.addTo(hash);
  transforms.addTo(hash);
  colliders.addTo(hash);
  if (random.state != 0) hash.add(random);  // The replays of games that never use it keep their hashes.
  return hash.value();
}

}  // namespace relief::sim
