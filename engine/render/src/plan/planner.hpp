// Turns a scene and a lens into a frame's plan. It keeps its memory, so a steady frame allocates nothing.
#pragma once

#include "plan/coverage.hpp"
#include "plan/gather.hpp"
#include "plan/motes/mote_gaps.hpp"
#include "plan/motes/mote_gatherer.hpp"

namespace relief::render {

// Who leaves out the pixels that nearer things hide. The picture is the same.
enum class HiddenPixels : std::uint8_t {
  DepthTest,  // which costs a GPU next to nothing
  Cropping,   // the plan does, where it can: a software driver pays for each pixel of a quad, hidden or not
};

// Whatever is in view.
[[nodiscard]] inline bool needsFullProgram(const SceneData& scene, const Lens& lens) {
  return lens.perspective || lens.nearClip || lens.farClip || scene.settings.samples > 1;
}

class Planner {
 public:
  // The plan lasts until the next call.
  [[nodiscard]] const FramePlan& plan(const SceneData& scene, const Lens& lens, HiddenPixels hidden);
  // The renderer no longer holds the particles, or the order of splats, that were planned.
  void forgetMotes() { motes_.forget(); }

 private:
  void order(const SceneData& scene);

  MoteGatherer motes_;
  MoteGaps gaps_;
  Gathered gathered_;
  Coverage coverage_;
  FramePlan plan_;
};

}  // namespace relief::render
