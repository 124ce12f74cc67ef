#include "gpu/geometry.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

void apply(const Context& context, const Pipeline& pipeline) {
  const GladGLContext& gl = context.gl;
  setEnabled(context, GL_DEPTH_TEST, pipeline.depth != DepthUse::None);
  setDepthMask(context, pipeline.depth >= DepthUse::TestAndWrite);
  const GLenum passing = pipeline.depth == DepthUse::KeepFarthest ? GL_GREATER : GL_LESS;
  if (context.known.changes(KnownSettings::DepthFunction, passing)) gl.DepthFunc(passing);
  // With no alpha-to-one, blending keeps an opaque background opaque under the alpha that became coverage.
  const bool mendsAlpha = pipeline.alphaToCoverage && !context.caps.sampleControl;
  setEnabled(context, GL_BLEND, pipeline.blends || mendsAlpha);
  const GLenum kept = mendsAlpha ? GL_ZERO : GL_ONE_MINUS_SRC_ALPHA;
  if ((pipeline.blends || mendsAlpha) && context.known.changes(KnownSettings::Blending, kept))
    gl.BlendFuncSeparate(GL_ONE, kept, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  setEnabled(context, GL_CLIP_DISTANCE0, pipeline.clips);
  setEnabled(context, GL_CLIP_DISTANCE1, pipeline.clips);
  setEnabled(context, GL_SAMPLE_ALPHA_TO_COVERAGE, pipeline.alphaToCoverage);
  setEnabled(context, GL_SAMPLE_ALPHA_TO_ONE, pipeline.alphaToCoverage);
  setFrontFace(context, pipeline.front == Winding::Clockwise ? GL_CW : GL_CCW);
  setEnabled(context, GL_CULL_FACE, pipeline.cullsBacks);
  setEnabled(context, GL_PROGRAM_POINT_SIZE, pipeline.drawsDots);
}

template <class Value>
void fill(const Name& buffer, GLenum target, const std::vector<Value>& values) {
  const GladGLContext& gl = buffer.context().gl;
  gl.BindBuffer(target, buffer.id());
  gl.BufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(Value)), values.data(),
                GL_STATIC_DRAW);
}

// OpenGL takes an offset into a buffer as a pointer.
const void* atOffset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

}  // namespace

Quads::Quads(Context& context)
    : vertexArray_(context, ObjectKind::VertexArray), indices_(context, ObjectKind::Buffer) {}

void Quads::begin(const Pipeline& pipeline, std::size_t end) {
  bindVertexArray(indices_.context(), vertexArray_.id());
  if (end > capacity_) {
    capacity_ = std::bit_ceil(end + (end / 4));
    std::vector<GLuint> indices;
    indices.reserve(capacity_ * kIndicesPerQuad);
    for (GLuint i = 0; i < capacity_ * 4; i += 4)
      indices.insert(indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
    fill(indices_, GL_ELEMENT_ARRAY_BUFFER, indices);
  }
  apply(indices_.context(), pipeline);
}

void Quads::draw(const Pipeline& pipeline, const QuadRun& run) {
  const GladGLContext& gl = indices_.context().gl;
  begin(pipeline, kQuadsPerInstance);
  if (pipeline.drawsDots) {
    gl.DrawArrays(GL_POINTS, 0, static_cast<GLsizei>(run.dots.x));
  } else {
    gl.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(run.indices), GL_UNSIGNED_INT, nullptr,
                             static_cast<GLsizei>(run.instances));
  }
}

void Quads::draw(const Pipeline& pipeline, const TableBuffer& runs, std::size_t index) {
  const GladGLContext& gl = indices_.context().gl;
  begin(pipeline, kQuadsPerInstance);
  gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, runs.name().id());
  if (pipeline.drawsDots) {
    gl.DrawArraysIndirect(GL_POINTS, atOffset((index * sizeof(QuadRun)) + offsetof(QuadRun, dots)));
  } else {
    gl.DrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, atOffset(index * sizeof(QuadRun)));
  }
  gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
}

void Quads::draw(const Pipeline& pipeline, std::size_t first, std::size_t count) {
  const GladGLContext& gl = indices_.context().gl;
  begin(pipeline, pipeline.drawsDots ? 0 : first + count);
  if (pipeline.drawsDots) {
    gl.DrawArrays(GL_POINTS, static_cast<GLint>(first), static_cast<GLsizei>(count));
    return;
  }
  constexpr std::size_t kQuadsPerFlush = 1536;
  for (const std::size_t end = first + count; first < end; first += count) {
    const bool flushes = indices_.context().caps.flushesLongDraws && end - first > 2 * kQuadsPerFlush;
    count = flushes ? kQuadsPerFlush : end - first;
    gl.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(count * kIndicesPerQuad), GL_UNSIGNED_INT,
                    atOffset(first * kIndicesPerQuad * sizeof(GLuint)));
    if (flushes) gl.Flush();
  }
}

void Quads::drawTriangles(const Pipeline& pipeline, std::size_t first, std::size_t count) {
  const GladGLContext& gl = indices_.context().gl;
  begin(pipeline, 0);
  gl.DrawArrays(GL_TRIANGLES, static_cast<GLint>(3 * first), static_cast<GLsizei>(3 * count));
}

Triangles::Triangles(Context& context, const Mesh& mesh)
    : vertexArray_(context, ObjectKind::VertexArray),
      vertices_(context, ObjectKind::Buffer),
      indices_(context, ObjectKind::Buffer),
      indexCount_(mesh.indices.size()) {
  const GladGLContext& gl = context.gl;
  bindVertexArray(context, vertexArray_.id());
  fill(vertices_, GL_ARRAY_BUFFER, mesh.vertices);
  fill(indices_, GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
  GLuint attribute = 0;
  const auto add = [&](GLint size, GLenum type, std::size_t offset) {
    gl.EnableVertexAttribArray(attribute);
    gl.VertexAttribPointer(attribute++, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, sizeof(Vertex),
                           atOffset(offset));
  };
  add(3, GL_FLOAT, offsetof(Vertex, position));
  add(3, GL_FLOAT, offsetof(Vertex, normal));
  add(2, GL_FLOAT, offsetof(Vertex, uv));
  add(4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
  bindVertexArray(context, 0);
  gl.BindBuffer(GL_ARRAY_BUFFER, 0);
}

void Triangles::setVertices(std::span<const Vertex> vertices) {
  const GladGLContext& gl = vertices_.context().gl;
  gl.BindBuffer(GL_ARRAY_BUFFER, vertices_.id());
  gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
                GL_STREAM_DRAW);
  gl.BindBuffer(GL_ARRAY_BUFFER, 0);
}

void Triangles::draw(const Pipeline& pipeline, std::size_t instances) const {
  const GladGLContext& gl = indices_.context().gl;
  bindVertexArray(indices_.context(), vertexArray_.id());
  apply(indices_.context(), pipeline);
  gl.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(indexCount_), GL_UNSIGNED_INT, nullptr,
                           static_cast<GLsizei>(instances));
}

}  // namespace relief::render::gpu
