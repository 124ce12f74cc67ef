// Files and log messages that last as long as a test.
#pragma once

#include <filesystem>
#include <relief/core/log.hpp>
#include <relief/core/pixels.hpp>
#include <string>

namespace relief::test {

// A path from the repository's root.
std::filesystem::path inRepository(const std::filesystem::path& path);

class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, std::string_view bytes);
  std::filesystem::path write(const std::string& name, const Pixels& pixels);

 private:
  std::filesystem::path path_;
};

// The warnings and errors logged while it lives, a line each.
struct Warnings {
  std::string text;
  LogRedirect redirect{[this](LogLevel level, std::string_view message) {
    if (level >= LogLevel::Warning) text.append(message).append("\n");
  }};
};

}  // namespace relief::test
