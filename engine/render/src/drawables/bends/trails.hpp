// Finds the points of the trails behind an emitter's particles. It keeps nothing from frame to frame, so a
// trail is the same however often the scene was drawn.
#pragma once

#include <functional>
#include <relief/render/bending.hpp>

#include "drawables/particles/emitter_state.hpp"

namespace relief::render {

class Scenery;

// Calls `visit` with the points of each live particle's trail, from its tail to the particle. `lead` is
// EmitterStore::lead().
void forEachTrail(const EmitterState& state, float lead, Scenery* obstacles,
                  const std::function<void(std::span<const RibbonPoint>)>& visit);

}  // namespace relief::render
