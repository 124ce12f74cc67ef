// Turns the lists of the solid and translucent passes into draw calls.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

// Needs the list of quads and the bodies. It also gives the motes their slots and runs.
void listStretches(const SceneData& scene, FramePlan& plan);
// Puts the solid quads of each effect together.
void listSolidStretches(const SceneData& scene, Gathered& gathered, FramePlan& plan);

}  // namespace relief::render
