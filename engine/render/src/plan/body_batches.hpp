// The bodies in view become records and draw calls.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

// Needs the ranks and the lists of quads. It takes the blended bodies out of the translucent list, and notes
// where each stood.
void listBodies(const SceneData& scene, Gathered& gathered, FramePlan& plan);

// See append.
void addRecords(const SceneData& scene, const Gathered& gathered, const SeenBody& seen, BodyBatch batch,
                FramePlan& plan, std::vector<BodyBatch>& batches, std::size_t firstOpen = 0);

}  // namespace relief::render
