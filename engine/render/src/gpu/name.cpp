#include <array>
#include <span>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

void deleteWithShaders(const Context& context, GLuint program) {
  std::array<GLuint, 2> shaders{};
  GLsizei count = 0;
  context.gl.GetAttachedShaders(program, shaders.size(), &count, shaders.data());
  for (const GLuint shader : std::span(shaders).first(count)) context.gl.DeleteShader(shader);
  context.gl.DeleteProgram(program);
}

}  // namespace

Name::Name(Context& context, ObjectKind kind)
    : context_(&context), kind_(kind), generation_(context.generation) {
  const GladGLContext& gl = context.gl;
  switch (kind) {
    case ObjectKind::Buffer: gl.GenBuffers(1, &id_); break;
    case ObjectKind::Texture: gl.GenTextures(1, &id_); break;
    case ObjectKind::Renderbuffer: gl.GenRenderbuffers(1, &id_); break;
    case ObjectKind::Framebuffer: gl.GenFramebuffers(1, &id_); break;
    case ObjectKind::VertexArray: gl.GenVertexArrays(1, &id_); break;
    case ObjectKind::Program: id_ = gl.CreateProgram(); break;
    case ObjectKind::Query: gl.GenQueries(1, &id_); break;
  }
  if (id_ != 0) ++context.liveObjects;
  context.hasAllocated = true;
}

Name::~Name() {
  if (id_ == 0) return;
  --context_->liveObjects;
  if (generation_ != context_->generation || context_->isLost) return;
  context_->known.forget();  // Its name may be given out again.
  const GladGLContext& gl = context_->gl;
  switch (kind_) {
    case ObjectKind::Buffer: gl.DeleteBuffers(1, &id_); break;
    case ObjectKind::Texture: gl.DeleteTextures(1, &id_); break;
    case ObjectKind::Renderbuffer: gl.DeleteRenderbuffers(1, &id_); break;
    case ObjectKind::Framebuffer: gl.DeleteFramebuffers(1, &id_); break;
    case ObjectKind::VertexArray: gl.DeleteVertexArrays(1, &id_); break;
    case ObjectKind::Program: deleteWithShaders(*context_, id_); break;
    case ObjectKind::Query: gl.DeleteQueries(1, &id_); break;
  }
}

}  // namespace relief::render::gpu
