#include "gpu/settings.hpp"

#include <algorithm>
#include <utility>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

// These are the capabilities that a frame switches more than once.
constexpr auto kSwitches = std::to_array<GLenum>(
    {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_CLIP_DISTANCE0,
     GL_CLIP_DISTANCE1, GL_SAMPLE_ALPHA_TO_ONE, GL_PROGRAM_POINT_SIZE, GL_FRAMEBUFFER_SRGB, GL_DEPTH_CLAMP});
static_assert(kSwitches.size() <= KnownSettings::kMostSwitches);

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

// A texture has only one target, so its name says all.
void bindTo(const Context& context, int unit, GLenum target, GLuint texture) {
  if (!context.known.changes(KnownSettings::FirstTexture + unit, texture)) return;
  activate(context, unit);
  context.gl.BindTexture(target, texture);
}

}  // namespace

void KnownSettings::enter() {
  if (watch_.changes == nullptr || *watch_.changes != seenChanges_) forget();
  isEntered_ = true;
  if (watch_.changes == nullptr) return;
  owesDefaults_ = *watch_.owesDefaults;
  *watch_.owesDefaults = 0;
}

void KnownSettings::leave() {
  isEntered_ = false;
  if (watch_.changes == nullptr) return;
  seenChanges_ = *watch_.changes;
  *watch_.owesDefaults = owesDefaults_;
}

bool KnownSettings::leaveDefaultsToWatch() {
  owesDefaults_ = 1;
  return watch_.changes != nullptr;
}

bool KnownSettings::changes(int index, GLuint value) {
  return std::exchange(values_.at(index), value + 1) != value + 1 || !isEntered_;
}

void setEnabled(const Context& context, GLenum capability, bool enabled) {
  if (!hasSwitch(context.caps, capability)) return;
  const auto index = static_cast<int>(std::ranges::find(kSwitches, capability) - kSwitches.begin());
  if (index == std::ssize(kSwitches) ||
      context.known.changes(KnownSettings::FirstSwitch + index, enabled ? 1 : 0))
    (enabled ? context.gl.Enable : context.gl.Disable)(capability);
}

void setDepthMask(const Context& context, bool writes) {
  const GLboolean mask = writes ? GL_TRUE : GL_FALSE;
  if (context.known.changes(KnownSettings::DepthMask, mask)) context.gl.DepthMask(mask);
}

void setFrontFace(const Context& context, GLenum winding) {
  if (context.known.changes(KnownSettings::FrontFace, winding)) context.gl.FrontFace(winding);
}

void setViewport(const Context& context, PixelRect rect) {
  // Each number is from 0 to 32,768, so a pair fits in one word.
  const auto packed = [](glm::ivec2 pair) {
    return static_cast<GLuint>(pair.x) + (static_cast<GLuint>(pair.y) << 16U);
  };
  const bool moves = context.known.changes(KnownSettings::ViewportOrigin, packed(rect.origin));
  if (context.known.changes(KnownSettings::ViewportSize, packed(rect.size)) || moves)
    context.gl.Viewport(rect.origin.x, rect.origin.y, rect.size.x, rect.size.y);
}

void activate(const Context& context, int unit) {
  if (context.known.changes(KnownSettings::ActiveUnit, unit)) context.gl.ActiveTexture(GL_TEXTURE0 + unit);
}

void useProgram(const Context& context, GLuint program) {
  if (context.known.changes(KnownSettings::Program, program)) context.gl.UseProgram(program);
}

void bindVertexArray(const Context& context, GLuint array) {
  if (context.known.changes(KnownSettings::VertexArray, array)) context.gl.BindVertexArray(array);
}

void bindUniformBlock(const Context& context, GLuint binding, GLuint buffer) {
  if (context.known.changes(binding == kFrameBlock ? KnownSettings::FrameBlock : KnownSettings::LightBlock,
                            buffer))
    context.gl.BindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
}

void bindTexture(const Context& context, Unit unit, GLenum target, GLuint texture) {
  const auto number = static_cast<int>(unit);
  bindTo(context, number, target, texture);
  if (context.known.changes(KnownSettings::FirstSampler + number, 0)) context.gl.BindSampler(number, 0);
}

void editTexture(const Context& context, GLenum target, GLuint texture) {
  bindTo(context, static_cast<int>(Unit::Spare), target, texture);
  activate(context, static_cast<int>(Unit::Spare));
}

void resetUnpacking(const Context& context) {
  if (!context.known.changes(KnownSettings::Unpacking, 0)) return;
  const GladGLContext& gl = context.gl;
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (const GLenum setting :
       {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES})
    gl.PixelStorei(setting, 0);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

}  // namespace relief::render::gpu
