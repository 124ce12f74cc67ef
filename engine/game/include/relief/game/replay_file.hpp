// A recording of input, as a file.
#pragma once

#include <filesystem>
#include <relief/core/result.hpp>
#include <relief/sim/recording.hpp>

namespace relief::game {

[[nodiscard]] Result<sim::Recording> readReplay(const std::filesystem::path& file);
// In one step.
[[nodiscard]] Result<void> writeReplay(const std::filesystem::path& file, const sim::Recording& recording);

}  // namespace relief::game
