#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <relief/core/file.hpp>
#include <system_error>
#include <vector>

#include "watched_reads.hpp"

namespace relief {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Stream = std::unique_ptr<std::FILE, Closer>;

std::error_code lastError() { return {errno, std::generic_category()}; }

tl::unexpected<Error> ioError(const fs::path& file, std::string_view verb, std::error_code code) {
  return fail(ErrorCode::Io, file, "", fmt::format("cannot {} the file: {}", verb, code.message()));
}

std::error_code writeAll(const fs::path& file, std::string_view bytes) {
  const Stream stream(std::fopen(file.string().c_str(), "wb"));
  const bool written = stream && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size() &&
                       std::fflush(stream.get()) == 0;
  return written ? std::error_code{} : lastError();
}

// New content beside the file that it is to replace. It is removed unless it is committed.
class Draft {
 public:
  Draft() = default;
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  ~Draft() {
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
  }

  std::error_code write(const FileContent& content) {
    std::error_code code;
    const fs::file_status status = fs::status(content.file, code);
    // A device or pipe, such as /dev/stdout, is written to. Renaming over it would destroy it.
    if (fs::exists(status) && !fs::is_regular_file(status)) return writeAll(content.file, content.bytes);

    // Resolved, so that a symbolic link stays one and the file that it names is replaced.
    target_ = fs::absolute(content.file, code);
    if (!code) target_ = fs::weakly_canonical(target_, code);
    if (!code) fs::create_directories(target_.parent_path(), code);
    if (code) return code;
    draft_ = target_.parent_path() / fmt::format(".relief-{:08x}.tmp", std::random_device{}());
    code = writeAll(draft_, content.bytes);
    if (!code && fs::exists(status)) fs::permissions(draft_, status.permissions(), code);
    return code;
  }

  std::error_code commit() {
    std::error_code code;
    if (!draft_.empty()) fs::rename(draft_, target_, code);
    if (!code) draft_.clear();
    return code;
  }

 private:
  fs::path target_, draft_;
};

}  // namespace

Result<std::string> readFile(const fs::path& file) {
  noteRead(file);
  std::error_code code;
  const std::uintmax_t size = fs::file_size(file, code);  // also refuses folders, pipes and devices
  if (code && file.string().find("://") != std::string::npos)
    return fail(ErrorCode::Io, file, "", "it is a URL, and nothing is fetched: save the file and name that");
  if (code) return ioError(file, "read", code);
  if (size > kMaxFileBytes) {
    return fail(ErrorCode::Unsupported, file, "",
                fmt::format("the file has {} bytes; the limit is {}", size, kMaxFileBytes));
  }
  const Stream stream(std::fopen(file.string().c_str(), "rb"));
  if (!stream) return ioError(file, "read", lastError());
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
  if (std::ferror(stream.get()) != 0) return ioError(file, "read", lastError());
  return bytes;
}

Result<void> writeFile(const fs::path& file, std::string_view bytes) {
  const FileContent content{file, bytes};
  return writeFiles({&content, 1});
}

Result<void> writeFiles(std::span<const FileContent> contents) {
  std::vector<Draft> drafts(contents.size());
  for (std::size_t i = 0; i < contents.size(); ++i) {
    if (const auto code = drafts[i].write(contents[i])) return ioError(contents[i].file, "write", code);
  }
  for (std::size_t i = 0; i < contents.size(); ++i) {
    if (const auto code = drafts[i].commit()) return ioError(contents[i].file, "write", code);
  }
  return {};
}

}  // namespace relief
