// A level's geometry is blocks: boxes along the world's axes, exact as its file gives them.
#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <vector>

namespace relief::sim {

struct Block {
  glm::dvec3 min{0.0}, max{0.0};
  friend bool operator==(const Block&, const Block&) = default;
};

// What is left of `block` without `hole`: up to six pieces that do not overlap, the bottom and top ones
// whole. Nothing if the hole takes none of it. Faces that differ by no more than a float's rounding count as
// one, so no sliver stays.
[[nodiscard]] std::optional<std::vector<Block>> cutOut(const Block& block, const Block& hole);

}  // namespace relief::sim
