#include <algorithm>
#include <cmath>
#include <limits>
#include <relief/core/assert.hpp>
#include <relief/sim/blocks.hpp>

namespace relief::sim {

std::optional<std::vector<Block>> cutOut(const Block& block, const Block& hole) {
  const glm::dvec3 size = hole.max - hole.min;
  expect(size.x >= 0 && size.y >= 0 && size.z >= 0 && std::isfinite(size.x + size.y + size.z), "InvalidBox",
         "a hole must be finite, with min at most max");
  glm::dvec3 rounding;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = block.min[axis];
    const double high = block.max[axis];
    rounding[axis] = 2 * std::numeric_limits<float>::epsilon() * std::max(std::abs(low), std::abs(high));
    if (size[axis] == 0 || hole.max[axis] <= low + rounding[axis] || hole.min[axis] >= high - rounding[axis])
      return std::nullopt;
  }
  std::vector<Block> pieces;
  Block rest = block;
  for (int axis = 2; axis >= 0; --axis) {
    if (hole.min[axis] > rest.min[axis] + rounding[axis]) {
      pieces.push_back(rest);
      pieces.back().max[axis] = rest.min[axis] = hole.min[axis];
    }
    if (hole.max[axis] < rest.max[axis] - rounding[axis]) {
      pieces.push_back(rest);
      pieces.back().min[axis] = rest.max[axis] = hole.max[axis];
    }
  }
  return pieces;
}

}  // namespace relief::sim
