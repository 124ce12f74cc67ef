// Small Tiled maps, written out for one test. Their tilesets are those of tests/samples/tiled/art.
#pragma once

#include <relief/game/world.hpp>
#include <string>

#include "support/files.hpp"

namespace relief::test {

inline constexpr const char* kOrthogonal =
    R"(orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16")";
inline constexpr const char* kIsometric =
    R"(orientation="isometric" width="3" height="2" tilewidth="64" tileheight="32")";

// Tiles 1 to 3 are square letters, 4 a tall one, 5 and 6 diamonds, and 7 a tree. `body` starts on line 3.
std::string mapText(const std::string& attributes, const std::string& body);
// `inside` comes before the layer's data.
std::string csvLayer(const std::string& name, const std::string& cells, const std::string& inside = "");
// From "name=value name=value".
std::string properties(const std::string& pairs);

// The warnings of a file that must open.
std::string warningsOf(const std::filesystem::path& file);
Result<game::World> loadMap(const std::string& text, game::MapOrder order = game::MapOrder::Painted);

}  // namespace relief::test
