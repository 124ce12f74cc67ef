#include "gpu/frame_state.hpp"

#include "gpu/context.hpp"

namespace relief::render::gpu {

FrameState::FrameState(const Context& context) : context_(context) {
  const GladGLContext& gl = context.gl;
  context.known.enter();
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
  const GladGLContext& gl = context_.gl;
  for (const GLenum capability :
       {GL_FRAMEBUFFER_SRGB, GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_SCISSOR_TEST, GL_BLEND, GL_CLIP_DISTANCE0,
        GL_CLIP_DISTANCE1, GL_CULL_FACE, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE,
        GL_PROGRAM_POINT_SIZE}) {
    setEnabled(context_, capability, false);
  }
  setDepthMask(context_, true);
  setFrontFace(context_, GL_CCW);
  useProgram(context_, 0);
  bindVertexArray(context_, 0);
  activate(context_, 0);
  gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
  context_.known.leave();
}

OwnCalls::OwnCalls(const Context& context) : context_(context) { context.known.enter(); }
OwnCalls::~OwnCalls() { context_.known.leave(); }

}  // namespace relief::render::gpu
