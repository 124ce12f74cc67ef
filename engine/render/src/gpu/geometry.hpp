// The draw calls: of quads that have no vertex data, and of instances of a mesh.
#pragma once

#include <array>
#include <cstddef>
#include <relief/render/mesh.hpp>

#include "gpu/storage.hpp"
#include "shading/quad_run.hpp"

namespace relief::render::gpu {

enum class DepthUse : std::uint8_t { None, Test, TestAndWrite, KeepFarthest };
enum class Winding : std::uint8_t { Anticlockwise, Clockwise };

// All the state of a draw, besides the program in use.
struct Pipeline {
  DepthUse depth = DepthUse::TestAndWrite;
  bool blends = false;  // It blends with premultiplied alpha.
  bool clips = false;   // The program writes two clip distances.
  bool alphaToCoverage = false;
  Winding front = Winding::Anticlockwise;
  bool cullsBacks = false;
  bool drawsDots = false;  // Each quad is one vertex, and the program writes its size.
};

class Quads {
 public:
  explicit Quads(Context& context);
  // Quad q has the vertices 4q to 4q + 3, in order round it. The shader finds all else from that number.
  void draw(const Pipeline& pipeline, std::size_t first, std::size_t count);
  void draw(const Pipeline& pipeline, const QuadRun& run);
  // Draws the QuadRun at that index of a table, with an indirect draw.
  void draw(const Pipeline& pipeline, const TableBuffer& runs, std::size_t index);
  // Triangle t has the vertices 3t to 3t + 2.
  void drawTriangles(const Pipeline& pipeline, std::size_t first, std::size_t count);

 private:
  void begin(const Pipeline& pipeline, std::size_t end);

  Name vertexArray_, indices_;
  std::size_t capacity_ = 0;
};

// The fields of a Vertex are the attributes 0 to 3.
class Triangles {
 public:
  Triangles(Context& context, const Mesh& mesh);
  void setVertices(std::span<const Vertex> vertices);
  void draw(const Pipeline& pipeline, std::size_t instances) const;
  [[nodiscard]] std::size_t count() const { return indexCount_ / 3; }

 private:
  Name vertexArray_, vertices_, indices_;
  std::size_t indexCount_;
};

}  // namespace relief::render::gpu
