// How the processor moves particles, against closed forms. The tests that draw hold the GPU to the same.
#include <algorithm>
#include <cstring>

#include "drawables/particles/particle_pool.hpp"
#include "scene/scene_data.hpp"
#include "support/points.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

class Flight {
 public:
  explicit Flight(const Emitter& emitter) : id(scene.addEmitter(emitter)) {}

  // Oldest first, in the world.
  std::vector<ParticleRecord> after(int steps) {
    runSteps(scene, steps);
    std::vector<ParticleRecord> records(state().logged());
    if (records.empty()) return records;
    std::vector<ParticleJob> jobs;
    residency_.plan(scene.data().emitters, {&id.index, 1}, jobs);
    pool_.run(jobs);
    pool_.of(jobs[0]).forEachBlock(
        [&](const ParticleBlock& block, std::uint32_t from, std::uint32_t end, std::uint32_t index) {
          writeRecords(block, from, end, &records[index]);
        });
    for (ParticleRecord& record : records)
      record.position = state().turn() * record.position + glm::vec3(state().origin());
    return records;
  }
  [[nodiscard]] const EmitterState& state() const { return scene.data().emitters.all()[id.index]; }

  Scene scene;
  EmitterId id;

 private:
  ParticleResidency residency_;
  ParticlePool pool_;
};

template <class Measure>
double meanOf(const std::vector<ParticleRecord>& records, Measure measure) {
  double sum = 0;
  for (const ParticleRecord& record : records) sum += measure(record);
  return sum / static_cast<double>(records.size());
}

TEST_CASE("gravity, drag and wind follow their closed forms, for particles born between steps too") {
  const auto thrown =
      Flight({.position = {1, 2, 3}, .rate = 7, .life = 9, .velocity = {1, 0, 4}, .gravity = {0, 0, -9.8f}})
          .after(120);
  REQUIRE(thrown.size() == 14);
  for (int k = 1; k <= 14; ++k) {
    const float t = 2 - (static_cast<float>(k) / 7);
    CHECK(thrown[k - 1].position == Near(glm::vec3(1 + t, 2, 3 + (4 * t) - (4.9f * t * t)), 1e-3));
  }
  const auto slowed =
      Flight(
          {.burst = 1, .life = 9, .velocity = {6, 0, 0}, .gravity = {0, 0, -4}, .wind = {0, 1, 0}, .drag = 2})
          .after(60);
  const float share = (1 - std::exp(-2.0f)) / 2;
  CHECK(slowed[0].position == Near(glm::vec3(6 * share, 1, -2 * (1 - share)), 1e-3));
  CHECK(slowed[0].velocity == Near(glm::vec3(6 * std::exp(-2.0f), 1, -4 * share), 1e-4));
}

TEST_CASE("a particle bounces to the square of its share of the height, never gains any, and comes to rest") {
  for (const float bounce : {0.5f, 1.0f}) {
    Flight flight({.position = {0, 0, 5},
                   .burst = 1,
                   .life = 99,
                   .velocity = {1, 0, 0},
                   .gravity = {0, 0, -8},
                   .ground = 1,
                   .bounce = bounce});
    float highest = flight.after(62)[0].position.z;
    for (int step = 0; step < 600; ++step) {
      const float height = flight.after(1)[0].position.z;
      REQUIRE(height >= 1);
      highest = std::max(highest, height);
    }
    CHECK(highest - 1 <= 4 * bounce * bounce * 1.001);
    CHECK(highest - 1 > 4 * bounce * bounce * 0.95);
    if (bounce < 1) CHECK(flight.after(1)[0].velocity == Near(glm::vec3(0), 1e-3));
  }
}

TEST_CASE("each shape is filled evenly, and a spread is a cone of even directions") {
  const auto born = [](Emitter emitter) {
    emitter.burst = 20'000;
    std::vector<ParticleRecord> records = Flight(emitter).after(1);
    for (ParticleRecord& record : records) record.position -= record.velocity / 60.0f;
    return records;
  };
  using Record = const ParticleRecord&;
  const auto box = born({.shape = EmitterShape::Box, .box = {2, 4, 6}});
  for (int axis = 0; axis < 3; ++axis) {
    CHECK(meanOf(box, [&](Record r) { return std::abs(r.position[axis]) <= axis + 1.0f; }) == 1);
    CHECK(meanOf(box, [&](Record r) { return r.position[axis] > (axis + 1.0f) / 2; }) == Near(0.25, 0.01));
  }
  const auto ball = born({.shape = EmitterShape::Sphere, .radius = 2, .speed = Range{1, 3}});
  CHECK(meanOf(ball, [](Record r) { return glm::length(r.position) < 1; }) == Near(0.125, 0.01));
  CHECK(meanOf(ball, [](Record r) {
          return glm::dot(glm::normalize(r.position), glm::normalize(r.velocity));
        }) == Near(1.0));
  CHECK(meanOf(ball, [](Record r) { return glm::length(r.velocity); }) == Near(2.0, 0.02));

  // Turned so that +x becomes +y.
  const auto cone = born({.rotation = glm::angleAxis(glm::radians(90.0f), glm::vec3(0, 0, 1)),
                          .shape = EmitterShape::Cone,
                          .radius = 2,
                          .velocity = {2, 0, 0},
                          .spreadDegrees = 60});
  CHECK(meanOf(cone, [](Record r) { return std::abs(r.position.y); }) < 1e-5);
  CHECK(meanOf(cone, [](Record r) { return glm::length(r.position) < 1; }) == Near(0.25, 0.01));
  CHECK(meanOf(cone, [](Record r) {
          return r.velocity.y > 0.999f && glm::dot(r.position, r.velocity) >= -1e-5f;
        }) == 1);
  CHECK(meanOf(cone, [](Record r) { return r.velocity.y; }) == Near(1.5, 0.01));
  CHECK(meanOf(cone, [](Record r) { return r.velocity.z; }) == Near(0.0, 0.02));
  CHECK(meanOf(cone, [](Record r) { return glm::length(r.velocity); }) == Near(2.0));
}

TEST_CASE("turbulence has the strength asked for, no drift, and moves neighbours together") {
  const auto after = [](float side) {
    return Flight({.burst = 20'000, .shape = EmitterShape::Box, .box = glm::vec3(side), .turbulence = 60})
        .after(1);
  };
  const auto wide = after(100);
  CHECK(std::sqrt(meanOf(wide, [](const ParticleRecord& r) { return glm::dot(r.velocity, r.velocity); })) ==
        Near(1.1, 0.1));
  CHECK(meanOf(wide, [](const ParticleRecord& r) { return r.velocity.x; }) == Near(0.0, 0.02));
  const auto close = after(0.01f);
  CHECK(close.front().velocity == Near(close.back().velocity, 0.1));
}

TEST_CASE("a moving emitter leaves an even trail in world space, and carries its particles in local space") {
  for (const ParticleSpace space : {ParticleSpace::World, ParticleSpace::Local}) {
    Emitter emitter{.space = space, .rate = 240, .life = 9};
    Flight flight(emitter);
    for (int step = 1; step <= 10; ++step) {
      emitter.position.x = static_cast<float>(step);
      flight.scene.updateEmitter(flight.id, emitter);
      runSteps(flight.scene, 1);
    }
    const auto trail = flight.after(0);
    REQUIRE(trail.size() == 40);
    for (int k = 1; k <= 40; ++k)
      CHECK(trail[k - 1].position.x == Near(space == ParticleSpace::Local ? 10 : k / 4.0));
  }
}

TEST_CASE("in local space the ground moves with the emitter") {
  Emitter emitter{.position = {0, 0, 1}, .space = ParticleSpace::Local, .burst = 1, .life = 9};
  emitter.gravity = {0, 0, -10};
  emitter.ground = emitter.bounce = 0;
  Flight flight(emitter);
  emitter.position.z = 6;
  flight.scene.updateEmitter(flight.id, emitter);
  CHECK(flight.after(120).at(0).position.z == Near(5.0));
}

TEST_CASE("catching up at once gives the bits that stepping does") {
  Flight stepped(busyFountain());
  for (int step = 0; step < 400; step += 1 + (step % 3)) stepped.after(1 + (step % 3));
  const auto expected = stepped.after(0);
  const auto actual = Flight(busyFountain()).after(static_cast<int>(stepped.state().steps()));
  REQUIRE(actual.size() == expected.size());
  CHECK(actual.size() > 1000);
  CHECK(std::ranges::equal(std::as_bytes(std::span(actual)), std::as_bytes(std::span(expected))));
}

TEST_CASE("an emitter's bounds hold every particle, whatever its settings and however they change") {
  Random random(11);
  const auto anyEmitter = [&](ParticleSpace space) {
    const auto maybe = [&](float most) { return random.oneIn(2) ? 0 : random.between(0, most); };
    const auto anyWay = [&](float most) { return random.inside(glm::vec3(-1), glm::vec3(1)) * maybe(most); };
    return Emitter{.position = anyWay(5),
                   .rotation = {1, anyWay(2)},
                   .space = space,
                   .rate = 60,
                   .life = {0.5f, 1.5f},
                   .shape = static_cast<EmitterShape>(random.below(4)),
                   .velocity = anyWay(9),
                   .spreadDegrees = maybe(180),
                   .gravity = anyWay(20),
                   .wind = anyWay(4),
                   .drag = maybe(random.oneIn(4) ? 500 : 3),
                   .turbulence = maybe(9),
                   .ground = random.oneIn(2) ? std::optional(random.between(-3, 3)) : std::nullopt,
                   .bounce = random.between(0, 1)};
  };
  for (int trial = 0; trial < 150; ++trial) {
    const auto space = static_cast<ParticleSpace>(trial % 2);
    Flight flight(anyEmitter(space));
    for (int leg = 0; leg < 12; ++leg) {
      if (trial % 3 == 0 && random.oneIn(3)) flight.scene.updateEmitter(flight.id, anyEmitter(space));
      const auto records = flight.after(1 + random.below(40));
      const Bounds bounds = flight.state().bounds();
      CAPTURE(trial, leg);
      REQUIRE(std::ranges::all_of(
          records, [&](const ParticleRecord& r) { return bounds.distanceTo(r.position) == 0; }));
    }
  }
}

TEST_CASE("a burst is born where the emitter was when it was asked for") {
  Flight flight({.life = 9});
  for (const float x : {5.0f, 8.0f}) {
    flight.scene.updateEmitter(flight.id, {.position = {x, 0, 0}, .life = 9});
    flight.scene.burst(flight.id, 1);
  }
  const auto born = flight.after(1);
  CHECK(born.at(0).position.x == Near(5.0));
  CHECK(born.at(1).position.x == Near(8.0));
}

}  // namespace
}  // namespace relief::test
