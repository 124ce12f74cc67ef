// The cells of a tile layer, from the encodings that Tiled writes.
#pragma once

#include <string_view>
#include <vector>

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

// Each gives exactly `size` cells or refuses, and never holds much more than that in memory.
[[nodiscard]] std::vector<Gid> cellsFromCsv(std::string_view text, glm::ivec2 size, const Place& place);
[[nodiscard]] std::vector<Gid> cellsFromBase64(std::string_view text, std::string_view compression,
                                               glm::ivec2 size, const Place& place);

void expectCellCount(std::size_t found, glm::ivec2 size, const Place& place);

}  // namespace relief::game
