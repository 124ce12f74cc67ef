// Replaces files so that a crash or a full disk leaves either the old content or the new.
#include <random>
#include <relief/core/file.hpp>
#include <utility>
#include <vector>

#include "system_file.hpp"

namespace relief {
namespace {

namespace fs = std::filesystem;

enum class Sync : std::uint8_t { No, ToDisk };

std::error_code writeAll(const fs::path& file, FileAccess access, std::string_view bytes, Sync sync) {
  const Stream stream = openStream(file, access);
  const bool written = stream && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size() &&
                       std::fflush(stream.get()) == 0 && (sync == Sync::No || syncToDisk(stream.get()));
  return written ? std::error_code{} : lastError();
}

bool isOpenStream(const fs::path& file) {
  return file.parent_path() == "/dev/fd" || file.parent_path() == "/proc/self/fd";
}

// The file that a path leads to through its links, whether or not that exists yet.
fs::path behindLinks(const fs::path& file, std::error_code& code) {
  constexpr int kMostLinks = 40;
  fs::path target = fs::absolute(file, code);
  std::error_code ignored;
  for (int link = 0; !code && link < kMostLinks && !isOpenStream(target) && fs::is_symlink(target, ignored);
       ++link)
    target = target.parent_path() / fs::read_symlink(target, code);
  return code || isOpenStream(target) ? target : fs::weakly_canonical(target, code);
}

// The permissions count even for a user who could override them.
bool isReadOnly(const fs::path& file, fs::perms permissions) {
  constexpr fs::perms kWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  return (permissions & kWrite) == fs::perms::none || !mayWrite(file);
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

  Result<void> write(const FileContent& content) {
    std::error_code code;
    target_ = behindLinks(content.file, code);
    if (code) return ioError(content.file, "write", code);
    const fs::file_status status = fs::status(target_, code);
    if (isOpenStream(target_) || (fs::exists(status) && !fs::is_regular_file(status))) {
      // Renaming over a device or a pipe would destroy it.
      code = writeAll(target_, FileAccess::Append, content.bytes, Sync::No);
    } else if (fs::exists(status) && isReadOnly(target_, status.permissions())) {
      return fail(ErrorCode::Io, content.file, "", "cannot write the file: it is read-only");
    } else if (fs::create_directories(target_.parent_path(), code); !code) {
      draft_ = target_.parent_path() / fmt::format(".relief-{:08x}.tmp", std::random_device{}());
      code = writeAll(draft_, FileAccess::Write, content.bytes, Sync::ToDisk);
      if (!code && fs::exists(status)) fs::permissions(draft_, status.permissions(), code);
    }
    return code ? ioError(content.file, "write", code) : Result<void>();
  }

  Result<void> commit(const FileContent& content) {
    if (draft_.empty()) return {};
    std::error_code code;
    if (fs::hard_link_count(target_, code) > 1 && !code) return overwrite(content);
    code = replaceFile(draft_, target_);
    if (code == std::errc::device_or_resource_busy) return overwrite(content);
    if (code) return ioError(content.file, "write", code);
    draft_.clear();
    return {};
  }

 private:
  // This is for a file that a rename would part from its other names, or that is held so that it cannot be
  // renamed. The draft is the safety copy until this is done.
  Result<void> overwrite(const FileContent& content) {
    const std::error_code code = writeAll(target_, FileAccess::Write, content.bytes, Sync::ToDisk);
    if (!code) return {};
    return fail(ErrorCode::Io, content.file, "",
                fmt::format("cannot write the file: {}; its content is in {}", code.message(),
                            std::exchange(draft_, {}).string()));
  }

  fs::path target_, draft_;
};

}  // namespace

Result<void> writeFile(const fs::path& file, std::string_view bytes) {
  const FileContent content{file, bytes};
  return writeFiles({&content, 1});
}

Result<void> writeFiles(std::span<const FileContent> contents) {
  std::vector<Draft> drafts(contents.size());
  for (const auto step : {&Draft::write, &Draft::commit}) {
    for (std::size_t i = 0; i < contents.size(); ++i) {
      if (auto done = (drafts[i].*step)(contents[i]); !done) return done;
    }
  }
  return {};
}

}  // namespace relief
