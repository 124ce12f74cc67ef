// The draw calls: of quads that have no vertex data, and of instances of a mesh.
#pragma once

#include <array>
#include <cstddef>
#include <relief/render/mesh.hpp>

#include "gpu/program.hpp"
#include "gpu/storage.hpp"

namespace relief::render::gpu {

enum class DepthUse : std::uint8_t { None, Test, TestAndWrite };
enum class Winding : std::uint8_t { Anticlockwise, Clockwise };

// All the state of a draw.
struct Pipeline {
  const Program* program = nullptr;
  DepthUse depth = DepthUse::TestAndWrite;
  bool blends = false;  // premultiplied alpha
  bool clips = false;   // the program writes two clip distances
  bool alphaToCoverage = false;
  Winding front = Winding::Anticlockwise;
  bool cullsBacks = false;
};

// A long run of quads is drawn as instances of this many, so that it needs no indices of its own. Its twin is
// in shaders/quads_per_instance.glsl.
inline constexpr std::uint32_t kQuadsPerInstance = 256;

// What OpenGL reads to draw a run, and then the run's ends for the shader. shaders/mote_runs.comp writes it
// too.
struct QuadRun {
  [[nodiscard]] static QuadRun of(std::uint32_t first, std::uint32_t end);

  std::uint32_t indices, instances;
  std::array<std::uint32_t, 3> zeros;
  std::uint32_t first, end, unused;
};

class Quads {
 public:
  explicit Quads(Context& context);
  // Quad q has the vertices 4q to 4q + 3, in order round it. The shader finds all else from that number.
  void draw(const Pipeline& pipeline, std::size_t first, std::size_t count);
  void draw(const Pipeline& pipeline, const QuadRun& run);
  // That one of a table of QuadRuns.
  void draw(const Pipeline& pipeline, const Table& runs, std::size_t index);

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
