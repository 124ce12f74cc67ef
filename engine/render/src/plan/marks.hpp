// Finds the highlighted things among those in view, and lists each one's quads and bodies.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

void listMarks(const SceneData& scene, Gathered& gathered, FramePlan& plan);

}  // namespace relief::render
