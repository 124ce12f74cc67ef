// A long run of quads, which is drawn as instances so that it needs no indices of its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec4.hpp>

namespace relief::render {

inline constexpr std::uint32_t kQuadsPerInstance = 256, kIndicesPerQuad = 6;

// The first five numbers are OpenGL's arguments of an indirect draw. The shader reads the run's two ends.
struct QuadRun {
  [[nodiscard]] static QuadRun of(std::uint32_t first, std::uint32_t end) {
    return {.indices = std::min(end - first, kQuadsPerInstance) * kIndicesPerQuad,
            .instances = (end - first + kQuadsPerInstance - 1) / kQuadsPerInstance,
            .first = first,
            .end = end,
            .dots = {end - first, 1, 0, 0}};
  }

  std::uint32_t indices, instances, firstIndex, baseVertex, baseInstance;
  std::uint32_t first, end, unused;
  glm::uvec4 dots;  // These are the arguments of an indirect draw with one vertex for each quad.
};

}  // namespace relief::render
