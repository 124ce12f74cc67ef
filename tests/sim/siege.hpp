// A small game whose crowd chases a target over stairs, with random numbers, breaches and entities that come
// and go. The stored save is of it, and every system must run on from there to the same hash.
#pragma once

#include <relief/sim/crowd.hpp>
#include <relief/sim/save.hpp>

namespace relief::test {

class Siege {
 public:
  static constexpr int kSavedAt = 150, kEnd = 400;
  // The stored save has the first hash, and runs on to the second. A new game has the others at those ticks.
  static constexpr std::uint64_t kSavedHash = 0x424b0dc2838b093b, kEndHash = 0x805ad3562f7a7675;
  static constexpr std::uint64_t kNewSavedHash = 0x39bf0bd112873406, kNewEndHash = 0x045858729689f7d5;

  // It holds each kind of field that a save can.
  struct Keep {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    char name[6] = "Keep";
    glm::vec3 target{0.0f};
    std::optional<sim::EntityId> newest;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    std::int16_t stores[2][2] = {{-3, 300}, {0, 7}};
    std::size_t spawned = 0;
    double time = 0;
    std::array<std::optional<float>, 2> marks;
  };

  [[nodiscard]] static sim::SaveFormat format() { return sim::SaveFormat().add<Keep>("keep"); }

  Siege();
  explicit Siege(sim::Simulation loaded) : simulation(std::move(loaded)) {}
  // Steps until that tick.
  void runTo(int tick);

  sim::Simulation simulation;

 private:
  void step(Keep& keep);

  sim::FlowField field_;
  sim::Crowd crowd_;
};

}  // namespace relief::test
