#include <algorithm>
#include <relief/core/detail/task_local.hpp>
#include <relief/core/detail/watched_reads.hpp>
#include <relief/core/file_watch.hpp>

namespace relief {
namespace {

FileWatch*& recordingWatch() { return detail::taskLocal<FileWatch*>(); }

// Both parts have a value of their own for a file that is missing.
auto stampOf(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::pair(std::filesystem::last_write_time(file, ignored),
                   std::filesystem::file_size(file, ignored));
}

}  // namespace

void detail::noteRead(const std::filesystem::path& file) {
  if (recordingWatch() != nullptr) recordingWatch()->add(file);
}

FileWatch::Recorder::Recorder(FileWatch& watch) : outer(std::exchange(recordingWatch(), &watch)) {
  watch.stamps_.clear();
}

FileWatch::Recorder::~Recorder() { recordingWatch() = outer; }

void FileWatch::add(const std::filesystem::path& file) { stamps_.try_emplace(file, stampOf(file)); }

bool FileWatch::watches(const std::filesystem::path& file) const {
  std::error_code ignored;
  return std::ranges::any_of(stamps_, [&](const auto& entry) {
    return entry.first == file || std::filesystem::equivalent(entry.first, file, ignored);
  });
}

bool FileWatch::changed() const {
  return std::ranges::any_of(stamps_, [](const auto& entry) { return stampOf(entry.first) != entry.second; });
}

}  // namespace relief
