// Saved games as files, and the folder where a player's files belong. A game that has an App takes the folder
// from App::userFolder.
#pragma once

#include <relief/sim/save.hpp>

namespace relief::game {

// Returns the folder of this user's files for the game of that name, and makes it if need be. It lies in
// ~/.local/share, in %APPDATA% or in ~/Library/Application Support. On the web the browser keeps it.
[[nodiscard]] Result<std::filesystem::path> userFolder(std::string_view game);

// Replaces the file in one step, so a game that is killed while it saves leaves the old save whole.
[[nodiscard]] Result<void> saveGame(const std::filesystem::path& file, const sim::SaveFormat& format,
                                    const sim::Simulation& simulation, std::string_view note = {});
[[nodiscard]] Result<sim::Simulation> loadGame(const std::filesystem::path& file,
                                               const sim::SaveFormat& format);
// Returns the note that was saved with it, without building the simulation.
[[nodiscard]] Result<std::string> noteOfSave(const std::filesystem::path& file);

}  // namespace relief::game
