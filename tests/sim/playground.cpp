#include "playground.hpp"

#include <relief/sim/tracks.hpp>

namespace relief::test {
namespace {

struct Walker {
  sim::Character body;
  glm::vec3 target{0.0f};
  float rise = 0;
};

// From -1 to 1.
float noiseAt(std::uint64_t a, std::uint64_t b) {
  return (static_cast<float>(sim::StateHash().add(a).add(b).value() % 2001) / 1000) - 1;
}

}  // namespace

Playground::Playground() {
  using namespace sim;
  const auto addLevel = [this](const Obb& box, ColliderKind kind = ColliderKind::Solid) {
    simulation.colliders.add({.box = box,
                              .kind = kind,
                              .layers = kLevelLayer,
                              .breachable = box.axes == Obb{}.axes && box.halfExtents.x < 1});
  };
  addLevel(obbOf({{-99, -99, -1}, {99, 99, 0}}));
  addLevel(obbOf({{-6, 4, 0.9f}, {6, 6, 1}}), ColliderKind::OneWay);
  for (std::uint64_t i = 0; i < 30; ++i) {
    const glm::vec3 place(9 * noiseAt(i, 0), 9 * noiseAt(i, 1), 0);
    const Transform ramp{place, rotationOf({3 * noiseAt(i, 2), 0.5f * noiseAt(i, 3)}), {2, 3, 0.2f}};
    addLevel(i % 2 == 0 ? transformed({}, matrixOf(ramp))
                        : Obb{.center = place, .halfExtents = {0.4f, 0.7f, 1.5f}});
  }
  wheel_ = simulation.spawn();
  const EntityId arm = simulation.spawn({{2, 0, 0.1f}, turnAbout(kUp, 0.3f), {-1.5f, 1, 1}}, wheel_);
  simulation.attach(arm, {{.halfExtents = {2, 2, 0.1f}}});
  simulation.attach(simulation.spawn({{0, 3, 1}}, arm),
                    {.box = {.halfExtents = glm::vec3(2)}, .kind = ColliderKind::Trigger});
  for (std::uint64_t i = 0; i < 12; ++i) {
    player = simulation.spawn();
    Walker walker;
    walker.body.blockedBy.ignored = simulation.attach(player, {walker.body.box()});
    walker.body.position = {6 * noiseAt(i, 4), 6 * noiseAt(i, 5), 3};
    simulation.entities.set(player, walker);
  }
  simulation.entities.set<Tally>(player);
}

sim::Controls Playground::scriptAt(std::uint64_t tick) {
  const glm::vec2 way = sim::directionOf(3 * noiseAt(tick / 50, 6));
  return {{way.x, way.y}, (tick % 170 == 0 ? 1U : 0U) | (tick % 290 == 0 ? 2U : 0U)};
}

void Playground::moveWalker(sim::EntityId entity, const sim::Controls& controls) {
  auto& walker = simulation.entities.get<Walker>(entity);
  auto& tally = simulation.entities.get<Tally>(player);
  const std::uint64_t tick = simulation.tick();
  if (tick % 60 == entity.index) {
    const sim::Path path =
        finder_.find(simulation.colliders, walker.body, {7 * noiseAt(tick, 7), 7 * noiseAt(tick, 8), 0},
                     {.maxDrop = 1, .maxCells = 200});
    walker.target = path.points.empty() ? glm::vec3(0) : path.points.front();
    tally.paths += path.points.size() > 1 ? 1 : 0;
  }
  const glm::vec2 way = entity == player
                            ? glm::vec2(controls.axes[0], controls.axes[1])
                            : sim::directionOf(sim::angleOf(walker.target - walker.body.position));
  walker.rise = walker.body.ground && (controls.buttons & 1U) != 0 ? 0.2f : walker.rise - 0.01f;
  const sim::Movement movement =
      sim::moveCharacter(simulation.colliders, walker.body, {way * 0.07f, walker.rise});
  if (movement.grounded) walker.rise = 0;
  tally.carried += movement.carried != glm::vec3(0) ? 1 : 0;
  tally.onSlopes += walker.body.groundNormal.z < 0.99f ? 1 : 0;
  const glm::vec3 eye = walker.body.position + sim::kUp;
  tally.hits += simulation.colliders.raycast(eye, eye + glm::vec3(way, -0.3f)) ? 1 : 0;
  if ((controls.buttons & 2U) != 0)
    tally.breaches += static_cast<int>(simulation.colliders.breach({eye - 1.0f, eye + 1.0f}));
  simulation.transforms.setWorldPosition(simulation.node(entity), walker.body.position);
  simulation.transforms.lookAt(simulation.node(entity), walker.target, sim::kUp,
                               {{-sim::kPi, 0, 0}, {sim::kPi, 0, 0}});
}

void Playground::step(const sim::Controls& controls) {
  using namespace sim;
  const TransformTracks tracks({{{0, {-3, 0, 0}}, {5, {3, 1, 0.15f}}}, Interpolation::Eased},
                               {{{0, turnAbout(kUp, 0)}, {5, turnAbout(kUp, 2.5f)}}}, {}, Repeat::PingPong);
  simulation.transforms.setLocal(simulation.node(wheel_),
                                 tracks.at(static_cast<double>(simulation.tick()) / 60));
  simulation.moveColliders();
  simulation.entities.each<Walker>([&](EntityId entity, const Walker&) { moveWalker(entity, controls); });
  auto& tally = simulation.entities.get<Tally>(player);
  tally.triggers += static_cast<int>(simulation.finishStep().size());
  tally.pairs += static_cast<int>(simulation.colliders.findPairs().size());
}

}  // namespace relief::test
