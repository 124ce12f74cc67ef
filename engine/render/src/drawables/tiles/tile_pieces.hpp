// Finds the tile layers that are drawn as one: the pieces of a larger layer whose cells line up.
#pragma once

#include <optional>
#include <relief/render/tiles.hpp>

namespace relief::render {

// Whether both are pieces of the same larger layer.
[[nodiscard]] bool arePiecesOfOne(const TileLayer& a, const TileLayer& b);

// If the cells of `grid` are cells of `lattice`, this returns which of those its cell (0, 0) is.
[[nodiscard]] std::optional<glm::ivec2> shiftOnto(const TileGrid& lattice, const TileGrid& grid);

}  // namespace relief::render
