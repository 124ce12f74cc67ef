// The last step of a plan: the translucent pass becomes a list of draw calls.
#pragma once

#include "plan/frame_plan.hpp"

namespace relief::render {

// Needs the list of quads and the bodies. It also gives the motes their slots, runs and table.
void listStretches(FramePlan& plan);

}  // namespace relief::render
