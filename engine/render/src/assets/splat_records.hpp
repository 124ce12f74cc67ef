// Splats as the GPU reads them.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <relief/render/splats.hpp>

namespace relief::render {

inline constexpr double kDrawnSigmas = 3.75;  // No splat is drawn further out.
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

struct SplatRecords {
  // Adds that splat of the set, with its place counted from `middle`.
  void add(const SplatSet& set, std::size_t index, glm::dvec3 middle);
  // Adds clear splats until there are so many.
  void padTo(std::size_t count, int shDegree);
  [[nodiscard]] std::size_t bytes() const {
    return (records.size() * sizeof(SplatRecord)) + (shRows.size() * sizeof(glm::uvec4));
  }

  std::vector<SplatRecord> records;
  // `shDegree` rows to a splat: a half that is the worth of a step, then a signed byte for each number.
  std::vector<glm::uvec4> shRows;
};

}  // namespace relief::render
