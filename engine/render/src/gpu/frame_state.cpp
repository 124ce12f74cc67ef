#include "gpu/frame_state.hpp"

#include "gpu/context.hpp"

namespace relief::render::gpu {

OwnCalls::OwnCalls(const Context& context) : context_(context) { context.known.enter(); }
OwnCalls::~OwnCalls() { context_.known.leave(); }

FrameState::FrameState(const Context& context) : calls_(context) {
  const GladGLContext& gl = context.gl;
  setEnabled(context, GL_SCISSOR_TEST, false);
  if (!context.known.changes(KnownSettings::Basics, 0)) return;
  for (const GLenum capability :
       {GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_DITHER, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD,
        GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING}) {
    setEnabled(context, capability, false);
  }
  setEnabled(context, GL_MULTISAMPLE, true);
  if (gl.PolygonMode != nullptr) gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  gl.CullFace(GL_BACK);
  if (context.caps.clipControl) gl.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  gl.DepthRangef(0, 1);
  gl.ClearDepthf(1);
  gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  gl.BlendEquation(GL_FUNC_ADD);
}

FrameState::~FrameState() {
  const Context& context = calls_.context();
  for (const GLenum capability :
       {GL_FRAMEBUFFER_SRGB, GL_DEPTH_CLAMP, GL_SCISSOR_TEST, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1,
        GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_PROGRAM_POINT_SIZE}) {
    setEnabled(context, capability, false);
  }
  setDepthMask(context, true);
  setFrontFace(context, GL_CCW);
  context.gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
  // The next frame would only have to set these again. The watch of web_functions.cpp has the same list.
  if (context.known.leaveDefaultsToWatch()) return;
  for (const GLenum capability : {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE})
    setEnabled(context, capability, false);
  useProgram(context, 0);
  bindVertexArray(context, 0);
  activate(context, 0);
}

}  // namespace relief::render::gpu
