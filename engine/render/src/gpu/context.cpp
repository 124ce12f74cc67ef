#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

bool hasSwitch(const Caps& caps, GLenum capability) {
  switch (capability) {
    case GL_FRAMEBUFFER_SRGB: return caps.srgbSwitch;
    case GL_PROGRAM_POINT_SIZE: return caps.dots;
    case GL_DEPTH_CLAMP: return caps.depthClamp;
    case GL_CLIP_DISTANCE0:
    case GL_CLIP_DISTANCE1: return caps.clipDistances;
    case GL_SAMPLE_ALPHA_TO_ONE:
    case GL_SAMPLE_MASK:
    case GL_SAMPLE_SHADING:
    case GL_MULTISAMPLE: return caps.sampleControl;
    case GL_PRIMITIVE_RESTART: return caps.path != GlPath::Es30;
    default: return true;
  }
}

}  // namespace

void setEnabled(const Context& context, GLenum capability, bool enabled) {
  if (hasSwitch(context.caps, capability)) (enabled ? context.gl.Enable : context.gl.Disable)(capability);
}

void resetUnpacking(const GladGLContext& gl) {
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (const GLenum setting :
       {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES})
    gl.PixelStorei(setting, 0);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

}  // namespace relief::render::gpu
