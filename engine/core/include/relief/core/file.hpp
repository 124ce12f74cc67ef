// Whole files, read and written with errors that name the file and the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <relief/core/result.hpp>
#include <span>
#include <string>
#include <string_view>

namespace relief {

inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

// The bytes of a regular file of at most kMaxFileBytes.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& file);

// Replaces `file` in one step: after a failure it is as it was. Missing folders above it are made. The
// content is on the disk before it takes the file's name. A read-only file is refused, and a link is written
// through. A file that has other hard links, or cannot be renamed, is overwritten in place. Until that is
// done its new content is also in a hidden `.relief-*.tmp` file beside it.
[[nodiscard]] Result<void> writeFile(const std::filesystem::path& file, std::string_view bytes);

struct FileContent {
  std::filesystem::path file;
  std::string_view bytes;
};

// The same for several files: none is replaced until all are written.
[[nodiscard]] Result<void> writeFiles(std::span<const FileContent> contents);

}  // namespace relief
