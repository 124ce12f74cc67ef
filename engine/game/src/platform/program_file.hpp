#pragma once

#include <filesystem>

namespace relief::game {

// Returns the file of the running program, with links followed. Empty if the system does not tell.
[[nodiscard]] std::filesystem::path programFile();

}  // namespace relief::game
