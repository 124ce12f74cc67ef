// Remembers the files that a command has read, so that it writes over none of them. This header is for the
// engine and its programs.
#pragma once

#include <filesystem>
#include <relief/core/result.hpp>
#include <set>

namespace relief::detail {

// While it lives it notes each file that any thread reads with readFile().
class InputFiles {
 public:
  InputFiles();
  InputFiles(const InputFiles&) = delete;
  InputFiles& operator=(const InputFiles&) = delete;
  ~InputFiles();

  // Returns what `work` does, and notes nothing that is read meanwhile.
  template <class Work>
  auto ignoring(Work work) {
    listen(false);
    auto result = work();
    listen(true);
    return result;
  }

  // Fails if the file was read, by any path or link. An empty path passes.
  [[nodiscard]] Result<void> checkOutput(const std::filesystem::path& file) const;
  // Whether the error is such a failure, which is wrong usage.
  [[nodiscard]] static bool isRefusal(const Error& error);

  static void note(const std::filesystem::path& file);

 private:
  void listen(bool listens);

  std::set<std::filesystem::path> files_;
};

}  // namespace relief::detail
