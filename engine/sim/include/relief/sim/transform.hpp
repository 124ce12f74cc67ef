// A place in a parent's space, and the maths of a flat hierarchy on arrays that the caller owns.
#pragma once

#include <cstdint>
#include <glm/mat4x3.hpp>
#include <relief/core/result.hpp>
#include <relief/sim/angles.hpp>
#include <span>
#include <vector>

namespace relief::sim {

// Three axes and an origin, as columns.
using Affine = glm::mat4x3;

// A point is scaled, sheared, turned and then moved.
struct Transform {
  glm::vec3 position{0.0f};
  glm::quat rotation{1, 0, 0, 0};  // of unit length
  glm::vec3 scale{1.0f};           // may be uneven, and negative to mirror
  // x by y, x by z, and y by z. Leave it at 0: it is what lets a thing that was turned under an uneven scale
  // keep its shape under another parent.
  glm::vec3 shear{0.0f};
  friend bool operator==(const Transform&, const Transform&) = default;
};

[[nodiscard]] Affine matrixOf(const Transform& transform);
// A mirror comes out as a negative scale along x.
[[nodiscard]] Transform transformOf(const Affine& matrix);
// `inner` and then `outer`.
[[nodiscard]] Affine combined(const Affine& outer, const Affine& inner);
// Throws Misuse for one that squashes space flat.
[[nodiscard]] Affine inverseOf(const Affine& matrix);

inline constexpr std::uint32_t kNoParent = 0xffffffffU;

// Works out each row's world matrix in one pass. Each parent is an earlier row or kNoParent, which stands for
// `root`; anything else throws Misuse.
void bake(std::span<const std::uint32_t> parents, std::span<const Transform> locals, std::span<Affine> worlds,
          const Affine& root = Affine(1.0f));

// The rows in an order that has parents first, and is otherwise as near as can be to what it was. Fails for a
// cycle, or a parent that is no row.
[[nodiscard]] Result<std::vector<std::uint32_t>> parentsFirst(std::span<const std::uint32_t> parents);

}  // namespace relief::sim
