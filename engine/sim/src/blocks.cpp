#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <relief/core/assert.hpp>
#include <relief/sim/detail/breacher.hpp>

namespace relief::sim {
namespace {

using AxisOrder = std::array<int, 3>;
constexpr AxisOrder kLevelsFirst{2, 1, 0};

AxisOrder longestFirst(const Block& block) {
  AxisOrder axes = kLevelsFirst;
  std::ranges::sort(axes, std::greater(),
                    [&](int axis) { return std::pair(block.max[axis] - block.min[axis], axis); });
  return axes;
}

std::optional<std::vector<Block>> cutAlong(const AxisOrder& axes, const Block& block, const Block& hole) {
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
  for (const int axis : axes) {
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

}  // namespace

std::optional<std::vector<Block>> cutOut(const Block& block, const Block& hole) {
  return cutAlong(kLevelsFirst, block, hole);
}

void Breacher::begin(const Block& hole) {
  static_cast<void>(cutOut({}, hole));  // which checks it
  hole_ = hole;
  ++holes_;
}

std::optional<std::vector<Block>> Breacher::cut(const Block& block, Family& family) {
  Count count = family == Family::None ? Count{} : families_[static_cast<std::size_t>(family) - 1];
  if (count.lastHole != holes_) count = {std::min(count.holes, kPlainHoles) + 1, holes_};
  auto pieces = cutAlong(count.holes <= kPlainHoles ? kLevelsFirst : longestFirst(block), block, hole_);
  if (!pieces) return pieces;
  if (family == Family::None) {
    families_.emplace_back();
    family = static_cast<Family>(families_.size());
  }
  families_[static_cast<std::size_t>(family) - 1] = count;
  return pieces;
}

}  // namespace relief::sim
