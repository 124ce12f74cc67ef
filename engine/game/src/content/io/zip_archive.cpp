#include "content/io/zip_archive.hpp"

#include <fmt/format.h>

#include <relief/core/file.hpp>

#include "relief_options.hpp"

#if RELIEF_WITH_ZIP
#include <zip.h>
#endif

namespace relief::game {

#if RELIEF_WITH_ZIP

ZipArchive::ZipArchive(std::filesystem::path file, std::string_view bytes)
    : file_(std::move(file)), archive_(nullptr, zip_discard) {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> guard(&error, zip_error_fini);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  if (source == nullptr) throw std::bad_alloc();
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
  if (archive_) return;
  zip_source_free(source);
  Place{file_, fmt::format("byte {}", bytes.size())}.refuse(
      zip_error_code_zip(&error) == ZIP_ER_NOZIP
          ? "the zip is cut short before its list of files"
          : fmt::format("the zip is damaged: {}", zip_error_strerror(&error)));
}

std::optional<std::string> ZipArchive::find(const std::string& name) const {
  zip_int64_t index = zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE);
  if (index < 0) index = zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE | ZIP_FL_NODIR);
  const char* found = index >= 0 ? zip_get_name(archive_.get(), index, 0) : nullptr;
  return found != nullptr ? std::optional<std::string>(found) : std::nullopt;
}

Result<std::string> ZipArchive::read(const std::string& fullName) const {
  constexpr std::size_t kPart = std::size_t{1} << 16;  // it grows by this, so a false size costs nothing
  const auto refused = [&](ErrorCode code, std::string cause) {
    return fail(code, file_, fullName, std::move(cause));
  };
  zip_stat_t stat;
  if (zip_stat(archive_.get(), fullName.c_str(), ZIP_FL_NOCASE, &stat) != 0)
    return refused(ErrorCode::Io, "the zip has no such file");
  if (stat.size > kMaxFileBytes)
    return refused(ErrorCode::Unsupported, "unpacked, it is past the limit of 1 GiB");
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
      zip_fopen_index(archive_.get(), stat.index, 0), zip_fclose);
  if (!entry)
    return refused(ErrorCode::Unsupported,
                   fmt::format("it cannot be unpacked: {}", zip_strerror(archive_.get())));
  std::string bytes;
  for (zip_int64_t got = 1; got > 0 && bytes.size() <= stat.size;) {
    const std::size_t done = bytes.size();
    bytes.resize(done + kPart);
    got = zip_fread(entry.get(), &bytes[done], kPart);
    if (got < 0)
      return refused(ErrorCode::Malformed, fmt::format("it is damaged: {}", zip_file_strerror(entry.get())));
    bytes.resize(done + got);
  }
  if (bytes.size() != stat.size)
    return refused(ErrorCode::Malformed, "it is not of the size that the zip gives for it");
  return bytes;
}

#else

ZipArchive::ZipArchive(std::filesystem::path file, std::string_view /*bytes*/)
    : file_(std::move(file)), archive_(nullptr, nullptr) {
  Place{file_, ""}.refuseWithout("RELIEF_WITH_ZIP", "a zip");
}

std::optional<std::string> ZipArchive::find(const std::string& /*name*/) const { return std::nullopt; }
Result<std::string> ZipArchive::read(const std::string& /*fullName*/) const { return {}; }

#endif

}  // namespace relief::game
