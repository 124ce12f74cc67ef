#include "gpu/quads.hpp"

#include <bit>
#include <vector>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

constexpr std::size_t kIndicesPerQuad = 6;

void setEnabled(const GladGLContext& gl, GLenum capability, bool enabled) {
  (enabled ? gl.Enable : gl.Disable)(capability);
}

}  // namespace

Quads::Quads(Context& context)
    : vertexArray_(context, ObjectKind::VertexArray), indices_(context, ObjectKind::Buffer) {}

void Quads::draw(const Pipeline& pipeline, std::size_t count) {
  const GladGLContext& gl = indices_.context().gl;
  gl.BindVertexArray(vertexArray_.id());
  if (count > capacity_) {
    capacity_ = std::bit_ceil(count + (count / 4));
    std::vector<GLuint> indices;
    indices.reserve(capacity_ * kIndicesPerQuad);
    for (GLuint first = 0; first < capacity_ * 4; first += 4) {
      indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(GLuint)),
                  indices.data(), GL_STATIC_DRAW);
  }

  gl.UseProgram(pipeline.program->id());
  gl.Enable(GL_DEPTH_TEST);
  gl.DepthFunc(GL_LESS);
  gl.DepthMask(pipeline.writesDepth ? GL_TRUE : GL_FALSE);
  setEnabled(gl, GL_BLEND, pipeline.blends);
  gl.BlendEquation(GL_FUNC_ADD);
  gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  setEnabled(gl, GL_CLIP_DISTANCE0, pipeline.clips);
  setEnabled(gl, GL_CLIP_DISTANCE1, pipeline.clips);
  gl.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(count * kIndicesPerQuad), GL_UNSIGNED_INT, nullptr);
  gl.BindVertexArray(0);
}

}  // namespace relief::render::gpu
