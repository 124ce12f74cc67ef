// The inside of a LevelDocument, and what its diff and its patch share.
#pragma once

#include <nlohmann/json.hpp>

#include "content/level/canonical.hpp"

namespace relief::game {

struct LevelContent {
  std::filesystem::path file;
  nlohmann::json canonical;
  std::string digest;
};

// Reads an edited form as a level again, with only the warnings that are new. An error's places have no
// lines.
[[nodiscard]] Result<LevelDocument> checkEdited(const nlohmann::json& edited, const LevelDocument& original);

// Null where there is none.
[[nodiscard]] const nlohmann::json& memberOf(const nlohmann::json& object, std::string_view key);
// The keys of either whose values differ, in order.
[[nodiscard]] std::vector<std::string> differingKeys(const nlohmann::json& a, const nlohmann::json& b);
[[nodiscard]] bool isEntryList(std::string_view key);

// Which entries of two lists are the same thing: those that are equal, have one id, are equal but for that,
// or stand in one place; and then the rest that have no id, in order.
struct EntryMatch {
  static constexpr std::size_t kNone = -1;
  EntryMatch(const nlohmann::json& from, const nlohmann::json& to);

  std::vector<std::size_t> sources;  // for each of `to`
  std::vector<bool> stays;           // for each of `from`
  bool reordered = false;
};

}  // namespace relief::game
