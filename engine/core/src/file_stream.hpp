// What reading and writing a file share.
#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <relief/core/result.hpp>
#include <system_error>

namespace relief {

struct StreamCloser {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

inline std::error_code lastError() { return {errno, std::generic_category()}; }

inline tl::unexpected<Error> ioError(const std::filesystem::path& file, std::string_view verb,
                                     std::error_code code) {
  return fail(ErrorCode::Io, file, "", fmt::format("cannot {} the file: {}", verb, code.message()));
}

}  // namespace relief
