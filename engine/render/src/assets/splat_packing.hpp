// A set of splats as the GPU reads it.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <relief/render/splats.hpp>

#include "scene/bounds.hpp"

namespace relief::render {

// A scale is stored as its logarithm, so the smallest splats keep their shape as well as the largest.
inline constexpr float kLeastLogScale = -40, kLogScaleSteps = 1024;  // The base is 2.

struct SplatRecord {
  glm::vec3 position;                     // It counts from the set's middle.
  std::array<std::uint16_t, 3> color;     // These are half floats.
  std::uint16_t opacity;                  // 0 to 65535
  std::array<std::uint16_t, 3> logScale;  // These count steps above kLeastLogScale.
  // A unit quaternion less its largest part, which is positive: 15 bits each, from -√½ to √½. The lowest bits
  // of the first two say which of x, y, z and w that is.
  std::array<std::uint16_t, 3> rotation;
};
static_assert(sizeof(SplatRecord) == 32);

struct PackedSplats {
  std::vector<SplatRecord> records;
  // `shDegree` rows to a splat: a half that is the worth of a step, then a signed byte for each number.
  std::vector<glm::uvec4> shRows;
  int shDegree = 0;
  bool antialiased = false;

  glm::dvec3 middle{0};
  // From the middle: of the splats' centres, of all that they draw, and of the bulk without its strays.
  Bounds centers, drawn, bulk;
};

// It leaves out the splats that have a number which is not finite.
[[nodiscard]] PackedSplats packSplats(const SplatSet& set);

}  // namespace relief::render
