#include "support/files.hpp"

#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "support/test.hpp"

namespace relief::test {

namespace fs = std::filesystem;

fs::path inRepository(const fs::path& path) { return RELIEF_SOURCE_DIR / path; }

Folder::Folder() {
  std::random_device random;
  while (path_.empty() || !fs::create_directory(path_)) {
    path_ = fs::temp_directory_path() / ("relief-test-" + std::to_string(random()));
  }
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Folder::write(const std::string& name, std::string_view bytes) {
  take(writeFile(path_ / name, bytes));
  return path_ / name;
}

fs::path Folder::write(const std::string& name, const Pixels& pixels) {
  return write(name, take(render::encodePng(pixels)));
}

}  // namespace relief::test
