// A level's canonical form: its content as JSON, with no default written out. The reader builds it.
#pragma once

#include <array>
#include <relief/game/level_document.hpp>

#include "content/level/comments.hpp"
#include "content/level/json_reader.hpp"

namespace relief::game {

// The keys whose values are lists of entries.
inline constexpr std::array<std::string_view, 9> kEntryLists{
    "brushes", "emitters", "entities", "lights", "maps", "models", "splats", "sprites", "water"};

// Gives each number its one spelling.
void respellNumbers(nlohmann::json& value);
// Takes out what is saved but does not count in the digest. That is a `shadows.lights` of 8, which was the
// default when the digests of format 1 were fixed.
void dropUndigested(nlohmann::json& level);
// The canonical form must have its numbers respelt. It is as it was afterwards.
[[nodiscard]] std::string digestOfLevel(nlohmann::json& level);
// `text` is the dump() of such a form, without what is undigested.
[[nodiscard]] std::string digestOf(std::string_view text);
// With an entry to a line, and a line for each part of a value that has comments inside. Keys are in
// alphabetical order, after the version and an id.
[[nodiscard]] std::string savedText(const nlohmann::json& value, const Comments& comments = {});
// Empty if it has none.
[[nodiscard]] std::string_view idOf(const nlohmann::json& entry);
[[nodiscard]] std::string_view idOf(JsonDocument& document, const std::string& list, std::size_t index);
void warnOfRepeatedIds(JsonDocument& document);

}  // namespace relief::game
