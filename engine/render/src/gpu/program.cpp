#include "gpu/program.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "gpu/context.hpp"
#include "gpu/program_cache.hpp"
#include "gpu/requests.hpp"

namespace relief::render::gpu {
namespace {

std::string infoLog(PFNGLGETSHADERINFOLOGPROC read, GLuint object) {
  std::array<char, 4096> text{};
  read(object, text.size(), nullptr, text.data());
  return text.data();
}

std::string preludeOf(const Caps& caps) {
  std::string text = fmt::format("#version {} {}\n#define DRAW_BUFFERS {}\n", caps.glslVersion,
                                 caps.path == GlPath::Es30 ? "es" : "core", caps.drawBuffers);
  for (const auto& [name, holds] : {std::pair{"STORAGE_BUFFERS", caps.storageBuffers},
                                    {"LIGHT_BLOCK_AS_TABLE", caps.blocksAsTables},
                                    {"SUN_ROWS_AS_VARYINGS", caps.blocksAsVaryings},
                                    {"MAY_ROUND_DOTS", !caps.isSoftware},
                                    {"NO_TEXTURE_GATHER", !caps.textureGather},
                                    {"NO_BUFFER_TEXTURES", !caps.bufferTextures},
                                    {"NO_CLIP_DISTANCES", !caps.clipDistances},
                                    {"NO_DEPTH_CLAMP", !caps.depthClamp},
                                    {"NO_SAMPLE_MASKS", !caps.sampleControl}}) {
    if (holds) text += fmt::format("#define {}\n", name);
  }
  if (caps.snapsVertices) text += fmt::format("#define SUBPIXELS {}.0\n", 1 << caps.subpixelBits);
  return text;
}

void attach(const GladGLContext& gl, GLuint program, GLenum stage, const std::string& text) {
  const char* pointer = text.c_str();
  const GLuint shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, 1, &pointer, nullptr);
  gl.CompileShader(shader);
  gl.AttachShader(program,
                  shader);  // It is deleted with the program, since Emscripten forgets one that is marked.
}

std::string complaintsOf(const GladGLContext& gl, GLuint program) {
  std::array<GLuint, 2> shaders{};
  GLsizei count = 0;
  gl.GetAttachedShaders(program, shaders.size(), &count, shaders.data());
  std::string text;
  for (const GLuint shader : std::span(shaders).first(count)) {
    GLint compiled = GL_FALSE;
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled != GL_TRUE) text += infoLog(gl.GetShaderInfoLog, shader);
  }
  return text + infoLog(gl.GetProgramInfoLog, program);
}

}  // namespace

Program::Program(Context& context, const ProgramSource& source)
    : name_(context, ObjectKind::Program), file_(source.name) {
  const GladGLContext& gl = context.gl;
  const std::string prelude = preludeOf(context.caps);
  if (context.caps.programBinaries && source.usesCache) {
    cacheKey_ = std::hash<std::string>{}(context.renderer + context.version + prelude + source.vertex +
                                         source.fragment + source.compute);
    isFromCache_ = loadCachedProgram(name_, *cacheKey_);
    if (isFromCache_) return;
    gl.ProgramParameteri(name_.id(), GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
  }
  for (const auto& [stage, text] : {std::pair<GLenum, const std::string*>{GL_VERTEX_SHADER, &source.vertex},
                                    {GL_FRAGMENT_SHADER, &source.fragment},
                                    {GL_COMPUTE_SHADER, &source.compute}}) {
    if (!text->empty()) attach(gl, name_.id(), stage, prelude + *text);
  }
  gl.LinkProgram(name_.id());
}

bool Program::isReady() const {
  GLint isComplete = GL_TRUE;
  if (!isFinished_) name_.context().gl.GetProgramiv(name_.id(), GL_COMPLETION_STATUS_KHR, &isComplete);
  return isComplete == GL_TRUE;
}

Result<void> Program::finish() {
  if (isFinished_) return {};
  const Context& context = name_.context();
  GLint linked = GL_FALSE;
  context.gl.GetProgramiv(name_.id(), GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE && findsLost(name_.context()))
    return fail(ErrorCode::Device, "the OpenGL context was lost");
  if (linked != GL_TRUE) {
    return fail(ErrorCode::Device, file_, "",
                fmt::format("{} cannot build this shader:\n{}", context.renderer,
                            complaintsOf(context.gl, name_.id())));
  }
  if (cacheKey_ && !isFromCache_) cacheProgram(name_, *cacheKey_);
  findInputs();
  isFinished_ = true;
  return {};
}

void Program::findInputs() {
  const GladGLContext& gl = name_.context().gl;
  const GLuint id = name_.id();
  for (const auto& [name, home] : {std::pair{"Frame", kFrameBlock}, {"Light", kLightBlock}}) {
    if (const GLuint block = gl.GetUniformBlockIndex(id, name); block != GL_INVALID_INDEX)
      gl.UniformBlockBinding(id, block, home);
  }
  use();
  for (int slot = 0; slot < kTableSlots; ++slot)
    gl.Uniform1i(gl.GetUniformLocation(id, fmt::format("table{}", slot).c_str()), slot);
  for (const auto& [sampler, unit, offset] : kSamplers)
    gl.Uniform1i(gl.GetUniformLocation(id, sampler), static_cast<int>(unit) + offset);
  switches_ = gl.GetUniformLocation(id, "reliefSwitches");
  firstRecord_ = gl.GetUniformLocation(id, "firstRecord");
  clipFromRecords_ = gl.GetUniformLocation(id, "clipFromRecords");
  recordOrigin_ = gl.GetUniformLocation(id, "recordOrigin");
  arguments_ = gl.GetUniformLocation(id, "arguments");
  material_ = gl.GetUniformLocation(id, "material");
  values_ = gl.GetUniformLocation(id, "values");
}

void Program::use() const { useProgram(name_.context(), name_.id()); }

void Program::setSwitches(glm::uvec4 switches) const {
  if (switches_ >= 0 && std::exchange(lastSwitches_, switches) != switches)
    name_.context().gl.Uniform4uiv(switches_, 1, &switches.x);
}

void Program::setFirstRecord(std::size_t index) const {
  if (firstRecord_ >= 0) name_.context().gl.Uniform1i(firstRecord_, static_cast<GLint>(index));
}

void Program::setClipFromRecords(const glm::mat4& matrix, glm::vec3 origin) const {
  if (recordOrigin_ >= 0) name_.context().gl.Uniform3fv(recordOrigin_, 1, &origin.x);
  name_.context().gl.UniformMatrix4fv(clipFromRecords_, 1, GL_FALSE, &matrix[0].x);
}

void Program::setArguments(glm::uvec4 arguments) const {
  if (arguments_ >= 0 && std::exchange(lastArguments_, arguments) != arguments)
    name_.context().gl.Uniform4uiv(arguments_, 1, &arguments.x);
}

void Program::setMaterial(std::span<const glm::vec4> rows) const {
  if (material_ >= 0) name_.context().gl.Uniform4fv(material_, static_cast<GLsizei>(rows.size()), &rows[0].x);
}

void Program::setValues(std::span<const glm::vec4> rows) const {
  if (values_ >= 0 && !rows.empty())
    name_.context().gl.Uniform4fv(values_, static_cast<GLsizei>(rows.size()), &rows[0].x);
}

void Program::dispatch(std::size_t groups) const {
  constexpr std::size_t kLongestRow = 32768;  // OpenGL promises 65,535
  const GladGLContext& gl = name_.context().gl;
  const std::size_t rows = (groups + kLongestRow - 1) / kLongestRow;
  gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);  // An earlier draw may still be reading what this writes.
  gl.DispatchCompute((groups + rows - 1) / rows, rows, 1);
  gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                   GL_BUFFER_UPDATE_BARRIER_BIT);
}

}  // namespace relief::render::gpu
