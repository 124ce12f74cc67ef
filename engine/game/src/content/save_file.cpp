#include <relief/core/file.hpp>
#include <relief/game/save_file.hpp>

namespace relief::game {

Result<void> saveGame(const std::filesystem::path& file, const sim::SaveFormat& format,
                      const sim::Simulation& simulation, std::string_view note) {
  return format.write(simulation, note).and_then([&](const std::string& bytes) {
    return writeFile(file, bytes);
  });
}

Result<sim::Simulation> loadGame(const std::filesystem::path& file, const sim::SaveFormat& format) {
  return readFile(file).and_then([&](const std::string& bytes) { return format.read(bytes, file); });
}

Result<std::string> noteOfSave(const std::filesystem::path& file) {
  return readFile(file).and_then(
      [&](const std::string& bytes) { return sim::SaveFormat::noteOf(bytes, file); });
}

}  // namespace relief::game
