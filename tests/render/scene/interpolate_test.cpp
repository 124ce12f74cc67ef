#include <relief/render/interpolate.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

sim::EntityId entityAt(std::uint32_t index) { return {index, 1}; }

sim::Pose between(const sim::Snapshot& previous, const sim::Snapshot& current, std::uint32_t id,
                  float alpha) {
  return render::interpolate(previous, current, entityAt(id), alpha).value_or(sim::Pose{glm::vec3(-999)});
}

TEST_CASE("a snapshot holds one entry for each id, in order") {
  sim::Snapshot snapshot;
  for (const std::uint32_t id : {7, 3, 9, 3})
    snapshot.set({entityAt(id), {{static_cast<float>(snapshot.entries().size()), 0, 0}}});
  REQUIRE(snapshot.entries().size() == 3);
  CHECK(snapshot.entries()[0].id == entityAt(3));
  CHECK(snapshot.find(entityAt(3))->pose.position.x == 3);
  CHECK(snapshot.find(entityAt(4)) == nullptr);
}

TEST_CASE("poses blend between two steps, turning the short way") {
  const auto turned = [](float degrees) { return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1)); };
  sim::Snapshot previous;
  sim::Snapshot current;
  previous.set({entityAt(1), {{0, 0, 0}, turned(170)}});
  current.set({entityAt(1), {{4, 8, 0}, turned(-170)}});
  CHECK(between(previous, current, 1, 0.25f).position == Near(glm::vec3(1, 2, 0)));
  CHECK(between(previous, current, 1, 0.5f).rotation * glm::vec3(1, 0, 0) == Near(glm::vec3(-1, 0, 0)));
}

TEST_CASE("what is new, at rest or teleported stands exactly at its pose, and what has gone has none") {
  constexpr glm::vec3 kPlace(1234.567f, 0.1f, 0);
  sim::Snapshot previous;
  sim::Snapshot current;
  previous.set({entityAt(2), {kPlace}});
  previous.set({entityAt(3)});
  previous.set({entityAt(4)});
  current.set({entityAt(1), {kPlace}});
  current.set({entityAt(2), {kPlace}});
  current.set({.id = entityAt(3), .pose = {kPlace}, .teleported = true});
  for (const std::uint32_t id : {1, 2, 3}) CHECK(between(previous, current, id, 0.3f).position == kPlace);
  CHECK(!render::interpolate(previous, current, entityAt(4), 0.3f));
}

}  // namespace
}  // namespace relief::test
