// When particles are born and die, which a scene knows without drawing them.
#include <limits>

#include "support/files.hpp"
#include "support/points.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

std::size_t aliveAfter(const Emitter& emitter, int steps) {
  Scene scene;
  const EmitterId id = scene.addEmitter(emitter);
  runSteps(scene, steps);
  return scene.particleCount(id);
}

TEST_CASE("a burst is born on the first step, and the k-th of the rest at k / rate") {
  CHECK(aliveAfter({.burst = 5}, 0) == 0);
  CHECK(aliveAfter({.burst = 5}, 1) == 5);
  CHECK(aliveAfter({.burst = 5}, 59) == 5);
  CHECK(aliveAfter({.burst = 5}, 60) == 0);
  CHECK(aliveAfter({.rate = 100, .burst = 5, .life = 2}, 60) == 105);
  CHECK(aliveAfter({.rate = 100, .life = 2}, 1) == 1);
  CHECK(aliveAfter({.rate = 100, .life = 2}, 600) == 200);
  CHECK(aliveAfter({.rate = 1e6f, .life = 2}, 60) == 1'000'000);
  // 0.7 as a float is a little less.
  CHECK(aliveAfter({.rate = 0.7f, .life = 100}, 599) == 6);
  CHECK(aliveAfter({.rate = 0.7f, .life = 100}, 600) == 7);
}

TEST_CASE("bursts repeat, emission ends, and a warm start is time already run") {
  const Emitter pulse{.burst = 10, .burstEvery = 0.1f, .duration = 1, .life = 100};
  CHECK(aliveAfter(pulse, 6) == 10);
  CHECK(aliveAfter(pulse, 7) == 20);
  CHECK(aliveAfter(pulse, 300) == 100);
  CHECK(aliveAfter({.burst = 1, .burstEvery = 0.004f, .life = 9}, 60) == 250);
  CHECK(aliveAfter({.rate = 30, .duration = 0.5f, .life = 100}, 300) == 15);
  CHECK(aliveAfter({.rate = 30, .warmup = 2, .life = 100}, 0) == 60);
  CHECK(aliveAfter({.burst = 10'000, .life = {1, 3}}, 90) == Near(7500.0, 150));
  CHECK(aliveAfter({.burst = 1, .life = 1e7f}, 6000) == 1);
}

TEST_CASE("the count does not depend on how time is cut up, and a long wait costs no more than a life") {
  Scene scene;
  const EmitterId id = scene.addEmitter(busyFountain());
  for (int frame = 0; frame < 144 * 5; ++frame) scene.advanceParticles(1.0 / 144);
  CHECK(scene.particleCount(id) == aliveAfter(busyFountain(), 300));
  CHECK(aliveAfter({.rate = 1000, .life = 2}, 2'000'000'000) == 2000);
}

TEST_CASE("an emitter can be changed, burst and removed as it runs") {
  Scene scene;
  const EmitterId id = scene.addEmitter({.rate = 10, .life = 100});
  runSteps(scene, 63);
  scene.updateEmitter(id, {.rate = 100, .life = 100});
  runSteps(scene, 60);
  CHECK(scene.particleCount(id) == 110);
  scene.updateEmitter(id, {.life = 100});
  scene.burst(id, 7);
  runSteps(scene, 60);
  CHECK(scene.particleCount(id) == 117);
  scene.updateEmitter(id, {.seed = 1, .life = 100});
  CHECK(scene.particleCount(id) == 0);
  CHECK(scene.emitter(scene.addEmitter(scene.emitter(id))).seed == 1);
  scene.removeEmitter(id);
  CHECK(misuseOf([&] { return scene.particleCount(id); }) == "StaleEmitter");
}

TEST_CASE("out of room, no more are born, with one warning") {
  const Warnings warnings;
  CHECK(aliveAfter({.rate = 1e6f, .burst = kMaxParticles, .life = 10}, 5) == kMaxParticles);
  CHECK(warnings.text ==
        "some particles are not born: an emitter has room for 16777216, and a scene for 67108864\n");
}

TEST_CASE("an emitter's numbers are brought into range") {
  const Warnings warnings;
  Scene scene;
  const Emitter& taken = scene.emitter(scene.addEmitter({.rate = -1,
                                                         .life = {2, 1},
                                                         .spreadDegrees = 181,
                                                         .bounce = 2,
                                                         .sizeOverLife = {{0.5f, 1}, {0.2f, 1}}}));
  CHECK(taken.rate == 0);
  CHECK(taken.life == Range(2));
  CHECK(taken.spreadDegrees == 180);
  CHECK(taken.bounce == 1);
  CHECK(taken.sizeOverLife[1].time == 0.5f);
  CHECK(warnings.text == Containing{"an emitter's rate is -1"});
}

TEST_CASE("an emitter, a set of splats or a cloud that names nothing is a misuse") {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  Scene scene;
  CHECK(misuseOf([&] { return scene.addEmitter({.frames = {ImageId{9}}}); }) == "UnknownImage");
  CHECK(misuseOf([&] { return scene.addCloud({}); }) == "UnknownSplatSet");
  CHECK(misuseOf([&] { return scene.addSplatSet({.splats = {{}}, .shDegree = 1}); }) == "InvalidSplats");

  const Warnings warnings;
  const SplatSetId set = take(scene.addSplatSet({{{}, {.opacity = kNan}, {.position = {kNan, 0, 0}}}}));
  CHECK(warnings.text == "dropped 2 of 3 splats for a number that is not finite\n");
  const CloudId cloud = scene.addCloud({set});
  scene.removeCloud(cloud);
  CHECK(misuseOf([&] { scene.updateCloud(cloud, {set}); }) == "StaleCloud");
}

}  // namespace
}  // namespace relief::test
