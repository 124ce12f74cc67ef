// What differs between systems in opening and replacing a file.
#pragma once

#include <cstdint>
#include <filesystem>

#include "file_stream.hpp"

namespace relief {

enum class FileAccess : std::uint8_t { Read, Write, Append };

// Returns null and sets errno if it fails. While it is open, the file can still be replaced.
[[nodiscard]] Stream openStream(const std::filesystem::path& file, FileAccess access);
// Returns false and sets errno if it fails.
[[nodiscard]] bool syncToDisk(std::FILE* stream);
[[nodiscard]] bool mayWrite(const std::filesystem::path& file);

// Gives `draft` the name of `target` in one step, and makes that last. The error is device_or_resource_busy
// if another program's hold on the target is what prevents it.
[[nodiscard]] std::error_code replaceFile(const std::filesystem::path& draft,
                                          const std::filesystem::path& target);

}  // namespace relief
