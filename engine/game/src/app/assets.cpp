// Finds a game's own files.
#include <atomic>
#include <relief/core/log.hpp>
#include <relief/game/app.hpp>
#include <relief/game/art_file.hpp>

#include "platform/program_file.hpp"

namespace relief::detail {

// A source that relief_add_assets writes defines this too, and sets it to the name of the program's target.
inline const char* installedName = nullptr;  // NOLINT(misc-use-internal-linkage)

}  // namespace relief::detail

namespace relief::game {
namespace {

// Returns the places where the assets may be, in order.
std::vector<std::filesystem::path> assetFolders() {
  const std::filesystem::path program = programFile();
  const std::filesystem::path above = program.parent_path().parent_path();
  std::vector folders{program.parent_path() / "assets"};
  if (detail::installedName != nullptr) folders.push_back(above / "share" / detail::installedName / "assets");
  if (detail::installedName == nullptr || program.stem() != detail::installedName)
    folders.push_back(above / "share" / program.stem() / "assets");
#ifdef __APPLE__
  folders.push_back(above / "Resources" / "assets");
#endif
  return folders;
}

}  // namespace

std::filesystem::path asset(const std::filesystem::path& name) {
  const std::vector<std::filesystem::path> folders = assetFolders();
  std::string places;
  for (const std::filesystem::path& folder : folders) {
    std::error_code code;
    if (std::filesystem::is_directory(folder, code)) {
      // Past a link, so that a path that leads out of the folder means what it does in the source.
      const std::filesystem::path real = std::filesystem::canonical(folder, code);
      return (code ? folder : real) / name;
    }
    places += (places.empty() ? "" : " or ") + folder.string();
  }
  static std::atomic_flag hasWarned;
  if (!hasWarned.test_and_set()) log(LogLevel::Warning, "there is no folder of assets at " + places);
  return folders.front() / name;
}

Result<render::ImageId> loadImage(const std::filesystem::path& file, render::Scene& scene) {
  return readArtFile(file).and_then([&](const Pixels& pixels) {
    return scene.assets().shareImage(pixels).map_error(
        [&](const Error& error) { return Error(error.code(), file, "", error.message()); });
  });
}

}  // namespace relief::game
