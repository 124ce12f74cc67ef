// The two passes over what is in view.
#pragma once

#include "passes/painter.hpp"
#include "passes/scene_buffers.hpp"

namespace relief::render {

struct SurfacePass {
  const SceneData& scene;
  const FramePlan& plan;
  const SceneBuffers& buffers;
  Variant look;  // what all that is drawn shares
  Painter& painter;

  // Opaque texels, near to far. They write depth, so that what they hide is never shaded.
  void drawSolid() const;
  // The rest, far to near: tested against that depth, and blended.
  void drawTranslucent() const;
};

}  // namespace relief::render
