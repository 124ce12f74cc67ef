// Reads Tiled's .world files, which list maps by name or by a pattern of names.
#pragma once

#include "content/worlds/map_set.hpp"

namespace relief::game {

// Returns null for a file of another kind.
[[nodiscard]] std::unique_ptr<JsonDocument> parseTiledWorld(const Source& source);
[[nodiscard]] MapSet readTiledWorld(const Source& source, JsonDocument& json);

}  // namespace relief::game
