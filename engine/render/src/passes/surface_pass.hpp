// The two passes over what is in view.
#pragma once

#include "passes/motes/mote_pass.hpp"
#include "passes/scene_buffers.hpp"

namespace relief::render {

struct SurfacePass {
  const SceneData& scene;
  const FramePlan& plan;
  const SceneBuffers& buffers;
  const MotePass& motes;
  const Repertoire& repertoire;  // empty unless the scene was prepared
  Variant look;                  // what all that is drawn shares
  Painter& painter;

  // Opaque texels, near to far. They write depth, so that what they hide is never shaded.
  void drawSolid() const;
  // The rest, far to near: tested against that depth, and blended.
  void drawTranslucent() const;
  // Whether that needs a copy of the depth bound.
  [[nodiscard]] bool readsDepth() const;
  // What is highlighted, hidden or not, as the number of its mark and whether it is seen. It needs that copy
  // too.
  void drawMarks() const;
  // Draws one of each kind, from whatever records there are.
  void rehearse() const;
};

}  // namespace relief::render
