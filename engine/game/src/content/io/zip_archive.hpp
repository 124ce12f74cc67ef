// The files of a zip archive that is in memory.
#pragma once

#include <memory>

#include "content/io/source.hpp"

struct zip;

namespace relief::game {

class ZipArchive {
 public:
  // The bytes must outlive it.
  ZipArchive(std::filesystem::path file, std::string_view bytes);

  // The full name of the file with this one in any folder, if there is one.
  [[nodiscard]] std::optional<std::string> find(const std::string& name) const;
  // Errors name it as a file inside the archive.
  [[nodiscard]] Result<std::string> read(const std::string& fullName) const;

 private:
  std::filesystem::path file_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace relief::game
