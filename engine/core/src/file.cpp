#include <new>
#include <relief/core/detail/input_files.hpp>
#include <relief/core/detail/watched_reads.hpp>
#include <relief/core/file.hpp>

#include "system_file.hpp"

namespace relief {

Result<std::string> readFile(const std::filesystem::path& file) {
  detail::noteRead(file);
  detail::InputFiles::note(file);
  std::error_code code;
  const std::uintmax_t size =
      std::filesystem::file_size(file, code);  // also refuses folders, pipes and devices
  if (code && file.string().find("://") != std::string::npos)
    return fail(ErrorCode::Io, file, "", "it is a URL, and nothing is fetched: save the file and name that");
  if (code) return ioError(file, "read", code);
  if (size > kMaxFileBytes) {
    return fail(ErrorCode::Unsupported, file, "",
                fmt::format("the file has {} bytes; the limit is {}", size, kMaxFileBytes));
  }
  const Stream stream = openStream(file, FileAccess::Read);
  if (!stream) return ioError(file, "read", lastError());
  std::string bytes;
  try {
    bytes.resize(size);
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::Unsupported, file, "",
                fmt::format("there is not enough memory for its {} bytes", size));
  }
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
  if (std::ferror(stream.get()) != 0) return ioError(file, "read", lastError());
  return bytes;
}

}  // namespace relief
