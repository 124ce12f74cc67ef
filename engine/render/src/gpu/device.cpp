#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <relief/core/log.hpp>

#include "gpu/context.hpp"
#include "gpu/storage.hpp"

namespace relief::render {
namespace {

using gpu::Context;

void GLAD_API_PTR onDebugMessage(GLenum source, GLenum type, GLuint /*id*/, GLenum severity,
                                 GLsizei /*length*/, const GLchar* text, const void* user) {
  Context& context = *static_cast<Context*>(const_cast<void*>(user));
  const std::string message = fmt::format("OpenGL: {}", text);
  // A shader that fails gives all this in its Result.
  const bool failsShader = source == GL_DEBUG_SOURCE_SHADER_COMPILER && type == GL_DEBUG_TYPE_ERROR;
  if (severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE || failsShader) {
    log(LogLevel::Debug, message);
    return;
  }
  ++context.debugMessages;
  if (type == GL_DEBUG_TYPE_ERROR) {
    ++context.errors;
    context.lastError = text;
  }
  log(type == GL_DEBUG_TYPE_ERROR ? LogLevel::Error : LogLevel::Warning, message);
}

void listen(Context& context) {
  const GladGLContext& gl = context.gl;
  context.reportsErrors = gl.VERSION_4_3 != 0 || gl.KHR_debug != 0;
  if (!context.reportsErrors) return;
  gl.Enable(GL_DEBUG_OUTPUT);
  gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  gl.DebugMessageCallback(onDebugMessage, &context);
  gl.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr, GL_FALSE);
}

int integer(const GladGLContext& gl, GLenum name) {
  GLint value = 0;
  gl.GetIntegerv(name, &value);
  return value;
}

std::string text(const GladGLContext& gl, GLenum name) {
  const GLubyte* value = gl.GetString(name);
  return value != nullptr ? reinterpret_cast<const char*>(value) : "";
}

void readLimits(Context& context) {
  const GladGLContext& gl = context.gl;
  std::array<GLint, 2> viewport{};
  gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  context.maxTargetSide = std::min({integer(gl, GL_MAX_RENDERBUFFER_SIZE), viewport[0], viewport[1]});
  context.maxSamples = integer(gl, GL_MAX_SAMPLES);
  context.maxTableRows = integer(gl, GL_MAX_TEXTURE_BUFFER_SIZE);
  if (context.path == GlPath::Gl43) {
    // OpenGL 4.3 allows a driver to have no storage buffers in vertex shaders.
    context.storageBuffers = integer(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) >= gpu::kTableSlots;
    GLint64 bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    context.maxTableBytes = bytes;
  }
}

bool namesSoftware(std::string_view renderer) {
  constexpr std::array<std::string_view, 3> kNames{"llvmpipe", "softpipe", "Software"};
  return std::ranges::any_of(
      kNames, [&](std::string_view name) { return renderer.find(name) != std::string_view::npos; });
}

}  // namespace

Result<Device> Device::create(GlLoader loader, std::optional<GlPath> path) {
  auto context = std::make_unique<Context>();
  if (gladLoadGLContext(&context->gl, loader) == 0) {
    return fail(ErrorCode::Device, "no OpenGL context is current on this thread");
  }
  const GladGLContext& gl = context->gl;
  context->renderer = text(gl, GL_RENDERER);
  context->version = text(gl, GL_VERSION);
  const bool wants43 = path == GlPath::Gl43;
  if ((wants43 ? gl.VERSION_4_3 : gl.VERSION_4_1) == 0) {
    return fail(ErrorCode::Device, "", "",
                fmt::format("OpenGL {} is needed, but {} has {}. Update the graphics driver, or install Mesa "
                            "(Debian: libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1",
                            wants43 ? "4.3" : "4.1", context->renderer, context->version));
  }
  // A software driver reads storage buffers one vertex at a time, and buffer textures many at once.
  const bool faster43 = gl.VERSION_4_3 != 0 && !namesSoftware(context->renderer);
  context->path = path.value_or(faster43 ? GlPath::Gl43 : GlPath::Gl41);
  context->blocksAsTables = context->path == GlPath::Gl41 && namesSoftware(context->renderer);
  readLimits(*context);
  listen(*context);
  return Device(std::move(context));
}

Device::Device(std::unique_ptr<Context> context) : context_(std::move(context)) {}
Device::Device(Device&&) noexcept = default;

Device& Device::operator=(Device&& other) noexcept {
  context_.swap(other.context_);
  return *this;
}

Device::~Device() {
  if (!context_) return;
  finish();
  if (!context_->reportsErrors) return;
  void* listener = nullptr;
  context_->gl.GetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &listener);
  if (listener == context_.get()) context_->gl.DebugMessageCallback(nullptr, nullptr);
}

GlPath Device::path() const { return context_->path; }
const std::string& Device::rendererName() const { return context_->renderer; }
bool Device::isSoftware() const { return namesSoftware(context_->renderer); }
const std::string& Device::versionName() const { return context_->version; }
int Device::debugMessageCount() const { return context_->debugMessages; }
void Device::finish() const { context_->gl.Finish(); }

}  // namespace relief::render
