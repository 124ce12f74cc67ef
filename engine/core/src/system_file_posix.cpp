#include <unistd.h>

#include <array>

#include "system_file.hpp"

namespace relief {

Stream openStream(const std::filesystem::path& file, FileAccess access) {
  constexpr std::array kModes{"rb", "wb", "ab"};
  return Stream(std::fopen(file.c_str(), kModes.at(static_cast<std::size_t>(access))));
}

bool syncToDisk(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

bool mayWrite(const std::filesystem::path& file) { return access(file.c_str(), W_OK) == 0; }

std::error_code replaceFile(const std::filesystem::path& draft, const std::filesystem::path& target) {
  std::error_code code;
  std::filesystem::rename(draft, target, code);
  if (code) return code;
  // Some file systems cannot sync a folder, and the content is safe either way.
  if (const Stream folder = openStream(target.parent_path(), FileAccess::Read)) fsync(fileno(folder.get()));
  return {};
}

}  // namespace relief
