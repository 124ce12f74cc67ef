#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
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
  // NVIDIA remarks so on each allocation, and on a sampler that has no texture though no pixel reads it.
  const bool isRemark = type == GL_DEBUG_TYPE_OTHER && severity == GL_DEBUG_SEVERITY_LOW;
  if (severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE || failsShader ||
      isRemark) {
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

bool isEs(const GladGLContext& gl) { return gl.ES_VERSION_2_0 != 0; }
bool hasDebugOutput(const GladGLContext& gl) {
  return !isEs(gl) && (gl.VERSION_4_3 != 0 || gl.KHR_debug != 0);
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

// Returns whether a context is current.
bool load(GladGLContext& gl, Device::GlLoader loader) {
  gl.GetString = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
  if (gl.GetString == nullptr) return false;
#ifndef __EMSCRIPTEN__  // A page need not download the desktop's loader.
  if (!text(gl, GL_VERSION).starts_with("OpenGL ES")) return gladLoadGLContext(&gl, loader) != 0;
#endif
  return gladLoadGLES2Context(&gl, loader) != 0;
}

// A browser gives the true name only through an extension.
std::string rendererOf(const GladGLContext& gl) {
  constexpr GLenum kUnmaskedRenderer = 0x9246;
  for (int i = 0, count = gl.ES_VERSION_3_0 != 0 ? integer(gl, GL_NUM_EXTENSIONS) : 0; i < count; ++i) {
    const auto* name = reinterpret_cast<const char*>(gl.GetStringi(GL_EXTENSIONS, i));
    if (std::string_view(name).ends_with("WEBGL_debug_renderer_info")) return text(gl, kUnmaskedRenderer);
  }
  return text(gl, GL_RENDERER);
}

Result<void> checkVersion(const Context& context, std::optional<GlPath> path) {
  const GladGLContext& gl = context.gl;
  if (path ? path == GlPath::Es30 : isEs(gl)) {
    if (gl.ES_VERSION_3_0 != 0 && gl.EXT_color_buffer_float != 0) return {};
    return fail(
        ErrorCode::Device, "", "",
        fmt::format("OpenGL ES 3.0 or WebGL 2 is needed, with EXT_color_buffer_float, but {} has {}{}",
                    context.renderer, context.version, gl.ES_VERSION_3_0 != 0 ? " without that" : ""));
  }
  const bool wants43 = path == GlPath::Gl43;
  if ((wants43 ? gl.VERSION_4_3 : gl.VERSION_4_1) != 0) return {};
  return fail(ErrorCode::Device, "", "",
              fmt::format("OpenGL {} is needed, but {} has {}. Update the graphics driver, or install Mesa "
                          "(Debian: libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1",
                          wants43 ? "4.3" : "4.1", context.renderer, context.version));
}

// Synchronous messages turn a driver's threads off, so only a debug context gets them. A callback that the
// host has set stays in place.
void listen(Context& context) {
  const GladGLContext& gl = context.gl;
  if (!hasDebugOutput(gl) || (integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_DEBUG_BIT) == 0) return;
  void* callback = nullptr;
  gl.GetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &callback);
  if (callback != nullptr) return;
  gl.Enable(GL_DEBUG_OUTPUT);
  gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  gl.DebugMessageCallback(onDebugMessage, &context);
  gl.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr, GL_FALSE);
}

gpu::DriverFacts factsOf(const Context& context) {
  const GladGLContext& gl = context.gl;
  return {.renderer = context.renderer,
          .version = (10 * integer(gl, GL_MAJOR_VERSION)) + integer(gl, GL_MINOR_VERSION),
          .subpixelBits = integer(gl, GL_SUBPIXEL_BITS),
          .vertexStorageBlocks = gl.VERSION_4_3 != 0 ? integer(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) : 0,
          .binaryFormats = integer(gl, GL_NUM_PROGRAM_BINARY_FORMATS),
          .hasParallelCompile = gl.KHR_parallel_shader_compile != 0,
          .hasClipControl = gl.ARB_clip_control != 0,
          .isEs = isEs(gl),
          .isWebGl = context.version.find("WebGL") != std::string::npos};
}

void readLimits(Context& context) {
  const GladGLContext& gl = context.gl;
  std::array<GLint, 2> viewport{};
  gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  context.maxTextureSide = integer(gl, GL_MAX_TEXTURE_SIZE);
  context.maxTargetSide =
      std::min({integer(gl, GL_MAX_RENDERBUFFER_SIZE), context.maxTextureSide, viewport[0], viewport[1]});
  context.maxSamples = integer(gl, GL_MAX_SAMPLES);
  context.maxLayers = integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
  context.maxTableRows = context.caps.bufferTextures ? integer(gl, GL_MAX_TEXTURE_BUFFER_SIZE)
                                                     : kTableTextureWidth * context.maxTextureSide;
  if (context.caps.computeShaders) {
    GLint64 bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    context.maxTableBytes = bytes;
  }
}

}  // namespace

std::string_view nameOf(GlPath path) {
  return std::array{"4.1", "4.3", "es3.0"}.at(static_cast<std::size_t>(path));
}

std::optional<GlPath> glPathNamed(std::string_view name) {
  for (const GlPath path : {GlPath::Gl41, GlPath::Gl43, GlPath::Es30}) {
    if (name == nameOf(path)) return path;
  }
  return std::nullopt;
}

Result<Device> Device::create(GlLoader loader, std::optional<GlPath> path) {
  auto context = std::make_unique<Context>();
  if (!load(context->gl, loader))
    return fail(ErrorCode::Device, "no OpenGL context is current on this thread");
  const GladGLContext& gl = context->gl;
  context->renderer = rendererOf(gl);
  context->version = text(gl, GL_VERSION);
  if (const Result<void> suits = checkVersion(*context, path); !suits) return fail(suits.error());
  const char* profile = std::getenv("RELIEF_PROFILE");
  const Result<gpu::Caps> caps = gpu::Caps::of(factsOf(*context), path, profile != nullptr ? profile : "");
  if (!caps) return fail(caps.error());
  context->caps = *caps;
  // A browser chooses the number of threads itself.
  if (caps->parallelCompile && gl.MaxShaderCompilerThreadsKHR != nullptr) gl.MaxShaderCompilerThreadsKHR(~0U);
  // App's loader for a page has this function, which is no part of OpenGL.
  if (const GlFunction watch = caps->errorsStall ? loader("reliefWatchState") : nullptr) {
    volatile std::uint32_t* words = reinterpret_cast<volatile std::uint32_t* (*)()>(watch)();
    context->known.watch({&words[0], &words[1]});
  }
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
  if (!hasDebugOutput(context_->gl)) return;
  void* listener = nullptr;
  context_->gl.GetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &listener);
  if (listener == context_.get()) context_->gl.DebugMessageCallback(nullptr, nullptr);
}

GlPath Device::path() const { return context_->caps.path; }
const std::string& Device::rendererName() const { return context_->renderer; }
bool Device::isSoftware() const { return context_->caps.isSoftware; }
const std::string& Device::versionName() const { return context_->version; }
int Device::debugMessageCount() const { return context_->debugMessages; }
void Device::finish() const { context_->gl.Finish(); }

int Device::restorations() const { return context_->generation; }

// A browser may have moved to another GPU, which has other limits.
void Device::restore() {
  ++context_->generation;
  context_->isLost = false;
  context_->known.forget();
  readLimits(*context_);
}

}  // namespace relief::render
