// A patch file: the operations add, remove and replace of JSON Patch (RFC 6902), on a level's canonical form.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "content/level/level_content.hpp"

namespace relief::game {
namespace {

using nlohmann::json;

constexpr int kPatchVersion = 1;
constexpr std::ptrdiff_t kLongestPath = 64;
enum class Operation : std::uint8_t { Add, Remove, Replace };
constexpr std::array<std::string_view, 3> kOperations{"add", "remove", "replace"};

void addChange(json& changes, Operation operation, const json::json_pointer& path, const json& value = {}) {
  json& change = changes.emplace_back(
      json{{"op", kOperations.at(static_cast<std::size_t>(operation))}, {"path", path.to_string()}});
  if (operation != Operation::Remove) change["value"] = value;
}

void addChanges(json& changes, const json::json_pointer& path, const json& from, const json& to);

void addListChanges(json& changes, const json::json_pointer& path, const json& from, const json& to) {
  const EntryMatch match(from, to);
  if (match.reordered) {
    addChange(changes, Operation::Replace, path, to);
    return;
  }
  for (std::size_t i = from.size(); i-- > 0;) {
    if (!match.stays[i]) addChange(changes, Operation::Remove, path / i);
  }
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (match.sources[i] == EntryMatch::kNone) {
      addChange(changes, Operation::Add, path / i, to[i]);
    } else {
      addChanges(changes, path / i, from[match.sources[i]], to[i]);
    }
  }
}

// Adds the changes that turn one object into the other.
void addChanges(json& changes, const json::json_pointer& path, const json& from, const json& to) {
  for (const std::string& key : differingKeys(from, to)) {
    if (!from.contains(key) || !to.contains(key)) {
      addChange(changes, to.contains(key) ? Operation::Add : Operation::Remove, path / key,
                memberOf(to, key));
    } else if (path.empty() && isEntryList(key)) {
      addListChanges(changes, path / key, from[key], to[key]);
    } else if (from[key].is_object() && to[key].is_object()) {
      addChanges(changes, path / key, from[key], to[key]);
    } else {
      addChange(changes, Operation::Replace, path / key, to[key]);
    }
  }
}

// Returns whether the level has that place. The library's own patch() can abort on one that it has not.
bool applyChange(json& level, Operation operation, const std::string& path, const json& value) {
  if (path.empty() || std::ranges::count(path, '/') > kLongestPath) return false;
  try {
    const json::json_pointer pointer(path);
    json& parent = level.at(pointer.parent_pointer());
    const std::string& key = pointer.back();
    if (operation == Operation::Replace) {
      level.at(pointer) = value;
    } else if (parent.is_object()) {
      if (operation == Operation::Remove) return parent.erase(key) > 0;
      parent[key] = value;
    } else {
      std::size_t index = parent.size();
      std::from_chars(key.data(), key.data() + key.size(), index);
      const bool isIndex = key == "-" || key == std::to_string(index);
      if (!parent.is_array() || !isIndex || index > parent.size()) return false;
      if (operation == Operation::Remove) {
        parent.erase(index);
      } else {
        parent.insert(parent.begin() + static_cast<std::ptrdiff_t>(index), value);
      }
    }
  } catch (const json::exception&) {
    return false;
  }
  return true;
}

// Sets aside the entries after the one that a change is about. Adding or removing that then moves none of
// them, and a patch that works its way along a list takes time in proportion to it.
class ListCursor {
 public:
  explicit ListCursor(json& level) : level_(level) {}

  void moveTo(std::string_view path) {
    constexpr std::size_t kEnd = std::numeric_limits<std::size_t>::max();
    const std::size_t slash = std::min(path.find('/', 1), path.size());
    const std::string_view name = path.substr(0, slash).substr(path.empty() ? 0 : 1);
    std::size_t index = kEnd;
    if (slash < path.size()) std::from_chars(path.data() + slash + 1, path.data() + path.size(), index);
    if (name != name_) keepUpTo(kEnd);
    name_ = name;
    keepUpTo(index);
  }

 private:
  void keepUpTo(std::size_t index) {
    if (!memberOf(level_, name_).is_array()) return;
    auto& list = level_[name_].get_ref<json::array_t&>();
    for (; !aside_.empty() && list.size() <= index; aside_.pop_back())
      list.push_back(std::move(aside_.back()));
    for (; !list.empty() && list.size() - 1 > index; list.pop_back())
      aside_.push_back(std::move(list.back()));
  }

  json& level_;
  std::string name_;
  json::array_t aside_;  // the last first
};

LevelDocument patched(const LevelDocument& level, JsonDocument& patch, JsonObject& root) {
  expectVersion(root, "reliefPatch", "patch", kPatchVersion);
  const std::optional<std::string> base = root.text("base");
  const std::optional<std::string> promised = root.text("result");
  if (!base) root.placeOf().refuse(R"(a patch needs a "base", the digest of the level that it is for)");
  if (lowerCase(*base) != level.digest()) {
    root.placeOf("base").refuse(fmt::format("it is for a level with the digest {}, but {} has {}{}",
                                            inQuotes(*base), level.file().string(), level.digest(),
                                            promised == level.digest() ? ", and so is patched already" : ""),
                                ErrorCode::InvalidArgument);
  }
  if (!root.isList("changes")) root.placeOf().refuse(R"(a patch needs "changes", a list)");
  const json before = level.content().canonical();
  json edited = before;
  ListCursor cursor(edited);
  std::size_t index = 0;
  root.eachElement("changes", [&](JsonObject& change) {
    change.allowOtherKeys();
    const json& whole = patch.root()["changes"][index++];
    const auto operation = change.choice("op", kOperations);
    const std::optional<std::string> path = change.text("path");
    if (!operation || !path || (Operation(*operation) != Operation::Remove && !whole.contains("value")))
      change.placeOf().refuse(R"(a change needs an "op", a "path" and, unless it removes, a "value")");
    cursor.moveTo(*path);
    if (!applyChange(edited, Operation(*operation), *path, memberOf(whole, "value")))
      change.placeOf("path").refuse(
          fmt::format("the level has no place {} for that; as it is saved it has no defaults or empty lists, "
                      "so add those",
                      inQuotes(*path)));
  });
  cursor.moveTo("");
  Result<LevelDocument> result = editedAsWhole(level, before, edited);
  if (!result) root.placeOf("changes").refuse("the level would have faults:\n" + result.error().message());
  if (promised && lowerCase(*promised) != result->digest())
    root.placeOf("result").refuse(
        fmt::format("the changes lead to the digest {} and not to this one", result->digest()));
  return std::move(*result);
}

}  // namespace

std::string makePatch(const LevelDocument& from, const LevelDocument& to) {
  json changes = json::array();
  addChanges(changes, json::json_pointer(), from.content().canonical(), to.content().canonical());
  return savedText({{"reliefPatch", kPatchVersion},
                    {"base", from.digest()},
                    {"result", to.digest()},
                    {"changes", std::move(changes)}});
}

Result<LevelDocument> applyPatch(const LevelDocument& level, std::string patch,
                                 const std::filesystem::path& name) {
  return guardedLoad(name, [&]() -> Result<LevelDocument> {
    const Source source(name, std::move(patch));
    JsonDocument document(source, kMaxNesting + 3);  // a change's value is that much deeper than in its level
    LevelDocument result = level;
    JsonObject::readRoot(document, [&](JsonObject& root) { result = patched(level, document, root); });
    return result;
  });
}

}  // namespace relief::game
