#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <limits>
#include <relief/core/assert.hpp>
#include <relief/sim/solids.hpp>

namespace relief::sim {
namespace {

constexpr float kCellSize = 4.0f;
constexpr int kCellBits = 21;
constexpr double kMaxCellsOfBox = 64;

struct CellRange {
  glm::ivec3 first, last;

  explicit CellRange(const Aabb& box) : first(cellOf(box.min)), last(cellOf(box.max)) {}

  static glm::ivec3 cellOf(glm::vec3 point) {
    constexpr float kHalf = 1 << (kCellBits - 1);
    return glm::clamp(glm::floor(point / kCellSize), -kHalf, kHalf - 1) + kHalf;
  }

  [[nodiscard]] double count() const {
    const glm::dvec3 size = last - first + 1;
    return size.x * size.y * size.z;
  }

  template <class Visit>
  void forEachKey(Visit visit) const {
    for (std::int64_t z = first.z; z <= last.z; ++z) {
      for (std::int64_t y = first.y; y <= last.y; ++y) {
        for (std::int64_t x = first.x; x <= last.x; ++x) visit((((z << kCellBits) | y) << kCellBits) | x);
      }
    }
  }
};

bool isFinite(glm::vec3 v) { return !glm::any(glm::isnan(v)) && !glm::any(glm::isinf(v)); }

void expectValid(const Aabb& box) {
  expect(isFinite(box.min) && isFinite(box.max) && glm::all(glm::lessThanEqual(box.min, box.max)),
         "InvalidBox", "a box must be finite, with min at most max");
}

// A box that was moved flush against a solid is rounded into it or away from it. An overlap no deeper than
// this is still a touch, so the solid goes on blocking and the joins of a flush wall catch nothing.
float touchDepth(const Aabb& box) {
  const glm::vec3 far = glm::max(glm::abs(box.min), glm::abs(box.max));
  return std::max(1e-4f, 4 * std::numeric_limits<float>::epsilon() * std::max({far.x, far.y, far.z}));
}

bool overlapsAlong(const Aabb& a, const Aabb& b, int axis, float touch) {
  return a.min[axis] < b.max[axis] - touch && b.min[axis] < a.max[axis] - touch;
}

}  // namespace

template <class Visit>
void Solids::forEachNear(const Aabb& region, Visit visit) const {
  const CellRange range(region);
  if (range.count() > static_cast<double>(boxes_.size())) {
    std::ranges::for_each(boxes_, visit);
    return;
  }
  for (const std::uint32_t index : large_) visit(boxes_[index]);
  range.forEachKey([&](std::uint64_t key) {
    if (const auto cell = cells_.find(key); cell != cells_.end()) {
      for (const std::uint32_t index : cell->second) visit(boxes_[index]);
    }
  });
}

void Solids::add(const Aabb& box) {
  expectValid(box);
  const auto index = static_cast<std::uint32_t>(boxes_.size());
  boxes_.push_back(box);
  const CellRange range(box);
  if (range.count() > kMaxCellsOfBox) {
    large_.push_back(index);
  } else {
    range.forEachKey([&](std::uint64_t key) { cells_[key].push_back(index); });
  }
}

bool Solids::overlaps(const Aabb& box) const {
  expectValid(box);
  const float touch = touchDepth(box);
  bool found = false;
  forEachNear(box, [&](const Aabb& solid) {
    found = found || (overlapsAlong(box, solid, 0, touch) && overlapsAlong(box, solid, 1, touch) &&
                      overlapsAlong(box, solid, 2, touch));
  });
  return found;
}

Movement Solids::move(const Aabb& box, glm::vec3 delta) const {
  expectValid(box);
  expect(isFinite(delta), "InvalidMove", "a move must be finite");
  Movement movement;
  Aabb moved = box;
  for (int axis = 0; axis < 3; ++axis) {
    if (delta[axis] == 0) continue;
    const bool forwards = delta[axis] > 0;
    Aabb swept = moved;
    (forwards ? swept.max : swept.min)[axis] += delta[axis];
    const float touch = touchDepth(moved);
    float distance = std::abs(delta[axis]);
    forEachNear({swept.min - touch, swept.max + touch}, [&](const Aabb& solid) {
      const float gap = forwards ? solid.min[axis] - moved.max[axis] : moved.min[axis] - solid.max[axis];
      if (gap >= -touch && gap < distance && overlapsAlong(moved, solid, (axis + 1) % 3, touch) &&
          overlapsAlong(moved, solid, (axis + 2) % 3, touch)) {
        distance = std::max(gap, 0.0f);
        movement.blocked[axis] = true;
      }
    });
    movement.travelled[axis] = forwards ? distance : -distance;
    moved.min[axis] += movement.travelled[axis];
    moved.max[axis] += movement.travelled[axis];
  }
  return movement;
}

}  // namespace relief::sim
