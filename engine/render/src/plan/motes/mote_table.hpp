// Lays out all that the shaders know of a frame's motes, as one table.
#pragma once

#include "plan/frame_plan.hpp"

namespace relief::render {

// After listStretches.
void writeMoteTable(FramePlan& plan);

}  // namespace relief::render
