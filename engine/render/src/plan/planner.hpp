// Turns a scene and a lens into a FramePlan. The result depends on those two alone; the planner is an object
// only to keep its memory from frame to frame.
#pragma once

#include "plan/frame_plan.hpp"
#include "plan/gather.hpp"

namespace relief::render {

class Planner {
 public:
  // Valid until the next call.
  const FramePlan& plan(const SceneData& scene, const Lens& lens);

 private:
  Gathered gathered_;
  FramePlan plan_;
};

}  // namespace relief::render
