// Where to draw a simulated thing between two steps.
#pragma once

#include <optional>
#include <relief/sim/snapshot.hpp>

namespace relief::render {

// `alpha` is FixedStep::alpha(). A thing that is new or has teleported stands at its current pose; one that
// is not in `current` has none.
[[nodiscard]] std::optional<sim::Pose> interpolate(const sim::Snapshot& previous,
                                                   const sim::Snapshot& current, sim::EntityId id,
                                                   float alpha);

}  // namespace relief::render
