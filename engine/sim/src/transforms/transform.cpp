#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <relief/core/assert.hpp>
#include <relief/core/detail/vector_clones.hpp>
#include <relief/sim/transform.hpp>
#include <string>

namespace relief::sim {
namespace {

[[gnu::always_inline]] inline Affine affineOf(const Transform& transform) {
  const glm::mat3 turn = glm::mat3_cast(transform.rotation);
  const glm::vec3 shear = transform.shear;
  return {turn[0] * transform.scale.x, (turn[1] + turn[0] * shear.x) * transform.scale.y,
          (turn[2] + (turn[0] * shear.y + turn[1] * shear.z)) * transform.scale.z, transform.position};
}

[[gnu::always_inline]] inline Affine product(const Affine& outer, const Affine& inner) {
  const auto turned = [&](glm::vec3 v) { return (outer[0] * v.x + outer[1] * v.y) + outer[2] * v.z; };
  return {turned(inner[0]), turned(inner[1]), turned(inner[2]), turned(inner[3]) + outer[3]};
}

// The part of `vector` that is across `axis`, at unit length. If it has none, that of the first fallback
// which has.
glm::dvec3 unitAcross(glm::dvec3 axis, std::initializer_list<glm::dvec3> vectors) {
  for (const glm::dvec3 vector : vectors) {
    const glm::dvec3 across = vector - axis * glm::dot(axis, vector);
    if (glm::length(across) > 1e-6 * glm::length(vector)) return glm::normalize(across);
  }
  return kUp;
}

}  // namespace

Affine matrixOf(const Transform& transform) { return affineOf(transform); }
Affine combined(const Affine& outer, const Affine& inner) { return product(outer, inner); }

Transform transformOf(const Affine& matrix) {
  const glm::dmat3 axes(glm::mat3{matrix[0], matrix[1], matrix[2]});
  const double hand = glm::determinant(axes) < 0 ? -1 : 1;
  const glm::dvec3 x = unitAcross(glm::dvec3(0), {axes[0] * hand, glm::cross(axes[1], axes[2]),
                                                  glm::cross(axes[1] + axes[2], glm::dvec3(kUp)), kRight});
  const glm::dvec3 y = unitAcross(x, {axes[1], glm::cross(axes[2], x), kForward, kUp});
  const glm::dmat3 turn(x, y, glm::cross(x, y));
  glm::dmat3 own = glm::transpose(turn) * axes;
  // An axis that is squashed onto the earlier ones is all shear, which needs some scale to hold it.
  for (int i = 1; i < 3; ++i) {
    if (const double least = 1e-12 * glm::length(own[i]); std::abs(own[i][i]) < least) own[i][i] = least;
  }
  // What is too small to be more than rounding counts as none.
  const auto shearOf = [&](int column, int row) {
    const double shear = own[column][column] != 0 ? own[column][row] / own[column][column] : 0;
    return std::abs(shear) < 5e-7 ? 0 : shear;
  };
  return {matrix[3], glm::quat_cast(turn), glm::dvec3(own[0].x, own[1].y, own[2].z),
          glm::dvec3(shearOf(1, 0), shearOf(2, 0), shearOf(2, 1))};
}

Affine inverseOf(const Affine& matrix) {
  const glm::dmat3 axes(glm::mat3{matrix[0], matrix[1], matrix[2]});
  expect(std::abs(glm::determinant(axes)) >
             1e-9 * glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]),
         "SingularTransform", "a space that is scaled to nothing has no way in from the world");
  const glm::dmat3 back = glm::inverse(axes);
  return glm::dmat4x3(back[0], back[1], back[2], back * -glm::dvec3(matrix[3]));
}

void bake(std::span<const std::uint32_t> parents, std::span<const Transform> locals, std::span<Affine> worlds,
          const Affine& root) {
  constexpr std::size_t kRowsAhead = 16;
  expect(parents.size() == locals.size() && parents.size() == worlds.size(), "SizesDiffer",
         "the three arrays must have one size");
  for (std::size_t row = 0; row < parents.size(); ++row) {
    if (row + kRowsAhead < parents.size() && parents[row + kRowsAhead] < row)
      RELIEF_PREFETCH(&worlds[parents[row + kRowsAhead]][1]);
    const std::uint32_t parent = parents[row];
    expect(parent < row || parent == kNoParent, "ParentAfterChild", "each parent must be an earlier row");
    worlds[row] = product(parent == kNoParent ? root : worlds[parent], affineOf(locals[row]));
  }
}

Result<std::vector<std::uint32_t>> parentsFirst(std::span<const std::uint32_t> parents) {
  enum class State : std::uint8_t { Waiting, OnPath, Placed };
  std::vector<State> states(parents.size(), State::Waiting);
  std::vector<std::uint32_t> order;
  order.reserve(parents.size());
  for (std::uint32_t first = 0; first < parents.size(); ++first) {
    const auto placed = std::ssize(order);
    for (std::uint32_t row = first; row != kNoParent; row = parents[row]) {
      if (row >= parents.size())
        return fail(ErrorCode::InvalidArgument, "", "row " + std::to_string(order.back()),
                    "its parent is no row");
      if (states[row] == State::OnPath)
        return fail(ErrorCode::InvalidArgument, "", "row " + std::to_string(row), "it is its own ancestor");
      if (states[row] == State::Placed) break;
      states[row] = State::OnPath;
      order.push_back(row);
    }
    std::reverse(order.begin() + placed, order.end());
    for (const std::uint32_t row : std::span(order).subspan(placed)) states[row] = State::Placed;
  }
  return order;
}

}  // namespace relief::sim
