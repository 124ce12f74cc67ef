#include "gpu/program.hpp"

#include <fmt/format.h>

#include <array>

#include "gpu/context.hpp"
#include "gpu/storage.hpp"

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
      fmt::format("#version {} core\n{}{}{}", context.path == GlPath::Gl43 ? 430 : 410,
                  context.storageBuffers ? "#define STORAGE_BUFFERS\n" : "", defines, body);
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

Result<Name> linkProgram(Context& context, const ProgramSource& source) {
  const GladGLContext& gl = context.gl;
  Name program(context, ObjectKind::Program);
  const GLuint id = program.id();
  std::string complaints = attach(context, id, GL_VERTEX_SHADER, source.defines, source.vertex);
  complaints += attach(context, id, GL_FRAGMENT_SHADER, source.defines, source.fragment);
  gl.LinkProgram(id);
  GLint linked = GL_FALSE;
  gl.GetProgramiv(id, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) {
    return fail(ErrorCode::Device, source.name, "",
                fmt::format("{} cannot build this shader:\n{}{}", context.renderer, complaints,
                            infoLog(gl.GetProgramInfoLog, id)));
  }

  if (const GLuint block = gl.GetUniformBlockIndex(id, "Frame"); block != GL_INVALID_INDEX) {
    gl.UniformBlockBinding(id, block, 0);
  }
  gl.ProgramUniform1i(id, gl.GetUniformLocation(id, "atlas"), kAtlasUnit);
  for (int slot = 0; slot < kTableSlots; ++slot) {
    gl.ProgramUniform1i(id, gl.GetUniformLocation(id, fmt::format("table{}", slot).c_str()), slot);
  }
  return program;
}

}  // namespace relief::render::gpu
