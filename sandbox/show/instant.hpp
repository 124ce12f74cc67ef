// The simulation as a frame sees it: between two steps, and only to be read.
#pragma once

#include <relief/render/interpolate.hpp>

#include "../rules/rules.hpp"

namespace relief::sandbox {

struct Instant {
  const Course& course;
  const sim::Snapshot &previous, &current;
  float alpha;
  sim::EntityId hero;
  std::uint64_t tickShown;  // by the frame before

  [[nodiscard]] const sim::Entities& entities() const { return current.entities; }
  [[nodiscard]] glm::vec3 placeOf(sim::EntityId entity) const {
    return render::interpolate(previous, current, entity, alpha).value_or(sim::Pose{}).position;
  }
  [[nodiscard]] const sim::Spawn& spawnOf(const Role& role) const { return course.spawns[role.spawn]; }

  [[nodiscard]] double seconds() const {
    return (static_cast<double>(current.tick) + alpha) / sim::kTicksPerSecond;
  }
  [[nodiscard]] float since(Moment moment) const {
    return static_cast<float>(seconds() - (static_cast<double>(moment) / sim::kTicksPerSecond));
  }
  // Whether this is the first frame after it.
  [[nodiscard]] bool isNew(Moment moment) const { return moment > tickShown; }
};

}  // namespace relief::sandbox
