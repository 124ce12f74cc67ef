#pragma once

#include <cstdint>
#include <filesystem>
#include <relief/core/result.hpp>
#include <vector>

namespace relief::game {

struct SoundSamples {
  int channels = 1, rate = 0;
  std::vector<std::int16_t> samples;  // the channels take turns
};

// `name` is for errors.
[[nodiscard]] Result<SoundSamples> decodeSound(std::string_view bytes, const std::filesystem::path& name);

}  // namespace relief::game
