// Names one entry of a level's lists.
#pragma once

#include <string>

namespace relief::game {

struct LevelEntry {
  std::string list;  // such as "brushes"
  std::size_t index = 0;
  friend bool operator==(const LevelEntry&, const LevelEntry&) = default;
};

}  // namespace relief::game
