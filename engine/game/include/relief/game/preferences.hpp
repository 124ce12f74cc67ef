// A player's settings and bindings, kept in one JSON file.
//
//   preferences.actions = game::Actions::walking();
//   game::orWarn(preferences.read(app.userFolder() / "settings.json"));
//   ui.slider("Music", preferences.number("music", 0.8f));
#pragma once

#include <relief/core/result.hpp>
#include <relief/game/actions.hpp>

namespace relief::game {

class Preferences {
 public:
  // Each returns the setting of that name, which it first makes with `fallback` if there is none. The
  // reference lasts until read().
  float& number(const std::string& name, float fallback);
  bool& flag(const std::string& name, bool fallback);
  std::string& text(const std::string& name, const std::string& fallback);

  // Takes the file's settings and bindings over its own, and keeps those that the file lacks. A file that is
  // not there yet is no error. After an error nothing has changed.
  [[nodiscard]] Result<void> read(const std::filesystem::path& file);
  [[nodiscard]] Result<void> write(const std::filesystem::path& file) const;

  Actions actions;

 private:
  std::map<std::string, float> numbers_;
  std::map<std::string, bool> flags_;
  std::map<std::string, std::string> texts_;
};

}  // namespace relief::game
