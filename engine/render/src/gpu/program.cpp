#include "gpu/program.hpp"

#include <fmt/format.h>

#include <array>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

std::string infoLog(PFNGLGETSHADERINFOLOGPROC read, GLuint object) {
  std::array<char, 4096> text{};
  read(object, text.size(), nullptr, text.data());
  return text.data();
}

// Returns the compiler's complaint, if it has one.
std::string attach(const Context& context, GLuint program, GLenum stage, std::string_view defines,
                   std::string_view body) {
  const GladGLContext& gl = context.gl;
  const std::string text =
      fmt::format("#version {} core\n{}{}{}{}", context.path == GlPath::Gl43 ? 430 : 410,
                  context.storageBuffers ? "#define STORAGE_BUFFERS\n" : "",
                  context.blocksAsTables ? "#define LIGHT_BLOCK_AS_TABLE\n" : "", defines, body);
  const char* pointer = text.c_str();
  const GLuint shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, 1, &pointer, nullptr);
  gl.CompileShader(shader);
  GLint compiled = GL_FALSE;
  gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::string complaint = compiled == GL_TRUE ? "" : infoLog(gl.GetShaderInfoLog, shader);
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);  // it goes when the program does
  return complaint;
}

}  // namespace

Result<Program> Program::link(Context& context, const ProgramSource& source) {
  const GladGLContext& gl = context.gl;
  Program program;
  program.name_ = Name(context, ObjectKind::Program);
  const GLuint id = program.name_.id();
  std::string complaints;
  for (const auto& [stage, body] : {std::pair<GLenum, std::string_view>{GL_VERTEX_SHADER, source.vertex},
                                    {GL_FRAGMENT_SHADER, source.fragment},
                                    {GL_COMPUTE_SHADER, source.compute}}) {
    if (!body.empty()) complaints += attach(context, id, stage, source.defines, body);
  }
  gl.LinkProgram(id);
  GLint linked = GL_FALSE;
  gl.GetProgramiv(id, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) {
    return fail(ErrorCode::Device, source.name, "",
                fmt::format("{} cannot build this shader:\n{}{}", context.renderer, complaints,
                            infoLog(gl.GetProgramInfoLog, id)));
  }

  for (const auto& [name, home] : {std::pair{"Frame", kFrameBlock}, {"Light", kLightBlock}}) {
    if (const GLuint block = gl.GetUniformBlockIndex(id, name); block != GL_INVALID_INDEX)
      gl.UniformBlockBinding(id, block, home);
  }
  for (int slot = 0; slot < kTableSlots; ++slot) {
    gl.ProgramUniform1i(id, gl.GetUniformLocation(id, fmt::format("table{}", slot).c_str()), slot);
  }
  int unit = kTableSlots;
  for (const char* sampler : kSamplerNames)
    gl.ProgramUniform1i(id, gl.GetUniformLocation(id, sampler), unit++);
  program.firstRecord_ = gl.GetUniformLocation(id, "firstRecord");
  program.clipFromRecords_ = gl.GetUniformLocation(id, "clipFromRecords");
  program.arguments_ = gl.GetUniformLocation(id, "arguments");
  program.material_ = gl.GetUniformLocation(id, "material");
  program.values_ = gl.GetUniformLocation(id, "values");
  return program;
}

void Program::setFirstRecord(std::size_t index) const {
  if (firstRecord_ >= 0)
    name_.context().gl.ProgramUniform1i(name_.id(), firstRecord_, static_cast<GLint>(index));
}

void Program::setClipFromRecords(const glm::mat4& matrix) const {
  name_.context().gl.ProgramUniformMatrix4fv(name_.id(), clipFromRecords_, 1, GL_FALSE, &matrix[0].x);
}

void Program::setArguments(glm::uvec4 arguments) const {
  name_.context().gl.ProgramUniform4uiv(name_.id(), arguments_, 1, &arguments.x);
}

void Program::setMaterial(std::span<const glm::vec4> rows) const {
  if (material_ >= 0)
    name_.context().gl.ProgramUniform4fv(name_.id(), material_, static_cast<GLsizei>(rows.size()),
                                         &rows[0].x);
}

void Program::setValues(std::span<const glm::vec4> rows) const {
  if (values_ >= 0 && !rows.empty())
    name_.context().gl.ProgramUniform4fv(name_.id(), values_, static_cast<GLsizei>(rows.size()), &rows[0].x);
}

void Program::dispatch(std::size_t groups) const {
  constexpr std::size_t kLongestRow = 32768;  // OpenGL promises 65,535
  const GladGLContext& gl = name_.context().gl;
  const std::size_t rows = (groups + kLongestRow - 1) / kLongestRow;
  gl.UseProgram(name_.id());
  gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);  // an earlier draw may still be reading what this writes
  gl.DispatchCompute((groups + rows - 1) / rows, rows, 1);
  gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                   GL_BUFFER_UPDATE_BARRIER_BIT);
}

}  // namespace relief::render::gpu
