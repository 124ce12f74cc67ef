#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/preferences.hpp>

#include "content/level/json_reader.hpp"

namespace relief::game {
namespace {

constexpr int kPreferencesVersion = 1;
constexpr double kLargest = std::numeric_limits<float>::max();

void readBindings(JsonObject& bindings, Actions& actions) {
  for (const std::string& action : bindings.keys()) {
    std::vector<Button> buttons;
    for (const std::string& name : bindings.texts(action)) {
      const std::optional<Button> button = buttonNamed(name);
      if (!button) bindings.placeOf(action).refuse("no button is called " + inQuotes(name));
      buttons.push_back(*button);
    }
    actions.bind(action, std::move(buttons));
  }
}

// A player may have typed a value of the wrong kind. Kept, it would be saved in place of the game's.
void dropOtherKinds(const std::string& name, auto& first, auto& second) {
  if (first.erase(name) + second.erase(name) > 0)
    log(LogLevel::Warning,
        "the setting \"" + name + "\" is of the wrong kind, so it goes back to its default");
}

}  // namespace

float& Preferences::number(const std::string& name, float fallback) {
  dropOtherKinds(name, flags_, texts_);
  return numbers_.try_emplace(name, fallback).first->second;
}
bool& Preferences::flag(const std::string& name, bool fallback) {
  dropOtherKinds(name, numbers_, texts_);
  return flags_.try_emplace(name, fallback).first->second;
}
std::string& Preferences::text(const std::string& name, const std::string& fallback) {
  dropOtherKinds(name, numbers_, flags_);
  return texts_.try_emplace(name, fallback).first->second;
}

Result<void> Preferences::read(const std::filesystem::path& file) {
  if (std::error_code code; !std::filesystem::exists(file, code) && !code) return {};
  Preferences merged = *this;
  const auto readValues = [&](JsonObject& values) {
    for (const std::string& name : values.keys()) {
      if (values.isBoolean(name)) {
        merged.flags_[name] = values.boolean(name).value();
      } else if (values.isText(name)) {
        merged.texts_[name] = values.text(name).value();
      } else if (const std::optional<double> number = values.number(name, {-kLargest, kLargest})) {
        merged.numbers_[name] = static_cast<float>(*number);
      }
    }
  };
  return guardedLoad(file, [&] {
    return readFile(file).map([&](std::string&& bytes) {
      const Source source(file, std::move(bytes));
      JsonDocument document(source);
      JsonObject::readRoot(document, [&](JsonObject& root) {
        expectVersion(root, "reliefPreferences", "file of preferences", kPreferencesVersion);
        root.object("settings", readValues);
        root.object("bindings", [&](JsonObject& bindings) { readBindings(bindings, merged.actions); });
      });
      *this = std::move(merged);
    });
  });
}

Result<void> Preferences::write(const std::filesystem::path& file) const {
  nlohmann::json root;
  root["reliefPreferences"] = kPreferencesVersion;
  for (const auto& [name, value] : numbers_) {
    if (std::isfinite(value)) root["settings"][name] = value;  // JSON has no other numbers.
  }
  for (const auto& [name, value] : flags_) root["settings"][name] = value;
  for (const auto& [name, value] : texts_) root["settings"][name] = value;
  for (const std::string& action : actions.names()) {
    nlohmann::json& list = root["bindings"][action] = nlohmann::json::array();
    for (const Button button : actions.buttons(action)) list.push_back(nameOf(button));
  }
  return writeFile(file, root.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace relief::game
