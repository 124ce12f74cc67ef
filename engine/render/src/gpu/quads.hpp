// Draws quads that have no vertex data: the shader finds everything from the vertex's number.
#pragma once

#include <cstddef>

#include "gpu/name.hpp"

namespace relief::render::gpu {

// All the state of a draw. Depth is always tested, and nothing is culled by its winding.
struct Pipeline {
  const Name* program = nullptr;
  bool writesDepth = true;
  bool blends = false;  // premultiplied alpha
  bool clips = false;   // the program writes two clip distances
};

class Quads {
 public:
  explicit Quads(Context& context);
  // One draw call. Quad q has the vertices 4q to 4q + 3, in order round it.
  void draw(const Pipeline& pipeline, std::size_t count);

 private:
  Name vertexArray_, indices_;
  std::size_t capacity_ = 0;
};

}  // namespace relief::render::gpu
