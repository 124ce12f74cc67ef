// What an App offers of the player's system: a folder, the clipboard, the cursor and the names of keys.
#include <fmt/format.h>

#include <random>
#include <relief/core/log.hpp>
#include <relief/game/save_file.hpp>

#include "app/app_state.hpp"

namespace relief::game {

void App::State::PassingFolder::remove() const {
  std::error_code ignored;
  if (!path.empty()) std::filesystem::remove_all(path, ignored);
}

std::filesystem::path App::userFolder() {
  State& state = *state_;
  std::filesystem::path& folder = state.options.userFolder;
  if (!folder.empty()) return folder;
  if (!state.isScripted) {
    const auto own =
        game::userFolder(state.settings.folder.empty() ? state.settings.title : state.settings.folder);
    if (own) return folder = *own;
    log(LogLevel::Warning, own.error().message() + "; nothing that is saved will outlast this run");
  }
  std::error_code ignored;
  state.passingFolder.path = std::filesystem::temp_directory_path(ignored) /
                             fmt::format("relief-user-{:08x}", std::random_device{}());
  std::filesystem::create_directories(state.passingFolder.path, ignored);
  return folder = state.passingFolder.path;
}

void App::setClipboard(const std::string& text) {
  if (Window* shown = window()) shown->setClipboard(text);
}

void App::setCursor(Cursor cursor) {
  if (Window* shown = window()) shown->setCursor(cursor);
}

void App::setCursor(const Pixels& image, glm::ivec2 hotSpot) {
  if (Window* shown = window()) shown->setCursor(image, hotSpot);
}

std::string App::labelOf(Button button) {
  const Window* shown = window();
  return shown != nullptr ? shown->labelOf(button) : game::labelOf(button);
}

bool orWarn(const Result<void>& result) {
  if (!result) log(LogLevel::Warning, result.error().message());
  return result.has_value();
}

}  // namespace relief::game
