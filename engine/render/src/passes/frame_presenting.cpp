// How the last picture leaves a FrameDrawer.
#include "passes/frame.hpp"

namespace relief::render {

void FrameDrawer::copyBytesLate() {
  PassStats uncounted;  // The frame's stats are final.
  drawContext_.countInto(uncounted);
  PostPass::copyBytes(target_.color(), drawContext_);
}

const gpu::Target& FrameDrawer::target() {
  if (std::exchange(owesCopy_, false)) {
    const gpu::FrameState state(context_);
    toneMapped_.resume();
    copyBytesLate();
  }
  return shown();
}

void FrameDrawer::present(const Viewport& viewport, unsigned framebuffer) {
  const glm::ivec2 corner = viewport.picture.origin;
  if (!owesCopy_ || viewport.window != size() || viewport.coarseness != 1 || corner != glm::ivec2(0)) {
    const gpu::Target& picture = target();
    const gpu::OwnCalls calls(context_);
    picture.copyTo(framebuffer, viewport.window, corner, viewport.coarseness);
    return;
  }
  {
    const gpu::FrameState state(context_);
    gpu::drawOver(context_, framebuffer, size());
    copyBytesLate();
  }
  const gpu::OwnCalls calls(context_);
  gpu::drawOver(context_, framebuffer, size());  // A game finds it bound, as after a plain copy.
}

}  // namespace relief::render
