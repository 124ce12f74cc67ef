// Picks levels of an LDtk project by name, as a set of maps.
#pragma once

#include "content/ldtk/ldtk_project.hpp"

namespace relief::game {

// The request names a level by its identifier, its iid or "World/Level"; or a world; or with no name, all
// levels. One level that is named starts at (0, 0).
[[nodiscard]] MapSet readLdtkSet(const Source& source, const JsonDocument& json, const MapRequest& request);

}  // namespace relief::game
