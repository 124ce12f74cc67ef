// What lies round a save's values: a signature and the format's version before them, and a checksum after.
#pragma once

#include <relief/core/result.hpp>

namespace relief::sim {

[[nodiscard]] std::string sealSave(std::string_view values);
// Returns the values, which are part of `bytes`.
[[nodiscard]] Result<std::string_view> unsealSave(std::string_view bytes, const std::filesystem::path& file);

}  // namespace relief::sim
