#pragma once

#include <filesystem>
#include <relief/core/result.hpp>

#include "audio/samples.hpp"

namespace relief::game {

// Decodes a file of any format that this build reads. `name` is for errors.
[[nodiscard]] Result<SoundSamples> decodeSound(std::string_view bytes, const std::filesystem::path& name);

}  // namespace relief::game
