// Carries the order of coinciding faces into the depth buffer, so that solid and soft texels agree on it.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

// Gives each layer in view its share of the depth buffer, and each face its rank. Needs `gathered.order`
// sorted.
void assignRanks(const SceneData& scene, Gathered& gathered, FramePlan& plan);

}  // namespace relief::render
