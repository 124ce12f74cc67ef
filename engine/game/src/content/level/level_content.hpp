// The inside of a LevelDocument, and what its diff and its patch share.
#pragma once

#include <mutex>
#include <nlohmann/json.hpp>

#include "content/level/canonical.hpp"
#include "content/level/entry_list.hpp"

namespace relief::game {

struct LevelContent {
  // What a copy does not take over, since it is made in order to be changed.
  struct KnownDigest {
    KnownDigest() = default;
    KnownDigest(const KnownDigest& /*other*/) {}
    KnownDigest& operator=(const KnownDigest&) = delete;
    ~KnownDigest() = default;

    std::once_flag once;
    std::string text;
  };

  LevelContent(std::filesystem::path name, nlohmann::json canonical, Comments all);

  // The whole canonical form, made anew at each call.
  [[nodiscard]] nlohmann::json canonical() const;
  [[nodiscard]] Comments allComments() const;
  [[nodiscard]] const std::string& digest() const;
  // It is empty where the level has none.
  [[nodiscard]] const EntryList& list(std::string_view name) const;

  std::filesystem::path file;
  std::shared_ptr<const nlohmann::json> settings;  // all but the lists
  std::map<std::string, EntryList, std::less<>> lists;
  Comments comments;  // but those of entries
  sim::Breacher breacher;
  mutable KnownDigest knownDigest;
};

// Reads an edited form, or a part of one, as a level again, and returns its canonical form. It gives only the
// warnings that `before` has not, and places have no lines. In a part, `entry` names the one entry that it
// has.
[[nodiscard]] Result<nlohmann::json> checkEdited(const nlohmann::json& edited, const nlohmann::json& before,
                                                 const std::filesystem::path& file,
                                                 const std::optional<LevelEntry>& entry = {});
// The level that an edit of the whole form leads to. Comments stay with their entries, or where those were.
[[nodiscard]] Result<LevelDocument> editedAsWhole(const LevelDocument& level, const nlohmann::json& before,
                                                  const nlohmann::json& edited);

// Fills in `block` if it is a breachable brush.
[[nodiscard]] std::shared_ptr<StoredEntry> storedEntry(std::string_view list, const nlohmann::json& value,
                                                       Comments comments = {});
// The origin for null.
[[nodiscard]] glm::dvec3 pointOf(const nlohmann::json& list);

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
