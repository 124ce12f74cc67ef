// Finds a game's own files.
#include <relief/game/app.hpp>
#include <relief/game/art_file.hpp>

#include "platform/program_file.hpp"

namespace relief::game {

std::filesystem::path asset(const std::filesystem::path& name) {
  const std::filesystem::path program = programFile();
  const std::filesystem::path beside = program.parent_path() / "assets";
  const std::filesystem::path installed =
      program.parent_path().parent_path() / "share" / program.stem() / "assets";
  std::error_code ignored;
  const bool isInstalled =
      !std::filesystem::is_directory(beside, ignored) && std::filesystem::is_directory(installed, ignored);
  // Past a link, so that a path that leads out of the folder means what it does in the source.
  const std::filesystem::path real = std::filesystem::canonical(isInstalled ? installed : beside, ignored);
  return (real.empty() ? beside : real) / name;
}

Result<render::ImageId> loadImage(const std::filesystem::path& file, render::Scene& scene) {
  return readArtFile(file).and_then([&](const Pixels& pixels) {
    return scene.addImage(pixels).map_error(
        [&](const Error& error) { return Error(error.code(), file, "", error.message()); });
  });
}

}  // namespace relief::game
