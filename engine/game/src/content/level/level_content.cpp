#include "content/level/level_content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <relief/core/log.hpp>

#include "content/level/level.hpp"

namespace relief::game {
namespace {

using nlohmann::json;

// Takes those of a value, and of all inside it, out of `comments`. Their pointers then start from that value.
Comments takeWithin(Comments& comments, const std::string& pointer) {
  Comments taken;
  if (auto own = comments.extract(pointer)) taken[""] = std::move(own.mapped());
  const std::string start = pointer + '/';
  for (auto next = comments.lower_bound(start); next != comments.end() && next->first.starts_with(start);
       next = comments.erase(next))
    taken[next->first.substr(pointer.size())] = std::move(next->second);
  return taken;
}

void addWithin(Comments& comments, const std::string& pointer, const Comments& own) {
  for (const auto& [path, texts] : own) comments[pointer + path].append(texts);
}

Result<json> canonicalOf(const json& level, const std::filesystem::path& file) {
  return guardedLoad(file, [&]() -> Result<json> {
    const Source source(file, level.dump());
    const Level read = readLevel(source);
    refuseAll(*read.faults);
    // NOLINTNEXTLINE(modernize-return-braced-init-list): the constructor is explicit.
    return Result<json>(tl::in_place, std::move(read.document->canonical()));
  });
}

// The comments of a list's entries, for the list as it is after an edit.
void carryComments(const std::string& name, const EntryList& list, const json& from, const json& to,
                   Comments& comments) {
  bool hasAny = false;
  list.forEach([&](std::size_t, const StoredEntry& entry) { hasAny = hasAny || !entry.comments.empty(); });
  if (!hasAny) return;
  const EntryMatch match(from, to);
  std::vector<std::size_t> targets(from.size(), EntryMatch::kNone);
  for (std::size_t index = 0; index < to.size(); ++index) {
    if (match.sources[index] != EntryMatch::kNone) targets[match.sources[index]] = index;
  }
  CommentsOfValue orphans;
  list.forEach([&](std::size_t index, const StoredEntry& entry) {
    if (targets[index] == EntryMatch::kNone) {
      for (const auto& [path, texts] : entry.comments) orphans.append({texts.all()});
      return;
    }
    const std::string pointer = fmt::format("/{}/{}", name, targets[index]);
    if (!orphans.above.empty()) comments[pointer] = std::exchange(orphans, {});
    addWithin(comments, pointer, entry.comments);
  });
  if (!orphans.above.empty()) comments['/' + name].append({.last = orphans.above});
}

}  // namespace

const json& memberOf(const json& object, std::string_view key) {
  static const json kMissing;
  const auto member = object.find(key);
  return member != object.end() ? *member : kMissing;
}

glm::dvec3 pointOf(const json& list) {
  return list.is_null() ? glm::dvec3(0)
                        : glm::dvec3(list[0].get<double>(), list[1].get<double>(), list[2].get<double>());
}

std::shared_ptr<StoredEntry> storedEntry(std::string_view list, const json& value, Comments comments) {
  auto entry = std::make_shared<StoredEntry>(value, std::move(comments));
  if (list == "brushes" && value.value("breachable", true))
    entry->block = {pointOf(value["min"]), pointOf(value["max"])};
  return entry;
}

LevelContent::LevelContent(std::filesystem::path name, json canonical, Comments all)
    : file(std::move(name)), comments(std::move(all)) {
  for (const std::string_view list : kEntryLists) {
    std::vector<EntryList::Entry> entries;
    for (const json& value : memberOf(canonical, list)) {
      entries.push_back(storedEntry(
          list, value,
          comments.empty() ? Comments() : takeWithin(comments, fmt::format("/{}/{}", list, entries.size()))));
    }
    lists[std::string(list)].append(entries);
    canonical.erase(list);
  }
  settings = std::make_shared<json>(std::move(canonical));
}

const EntryList& LevelContent::list(std::string_view name) const {
  static const EntryList kEmpty;
  const auto found = lists.find(name);
  return found != lists.end() ? found->second : kEmpty;
}

json LevelContent::canonical() const {
  json whole = *settings;
  for (const auto& named : lists)
    named.second.forEach(
        [&](std::size_t, const StoredEntry& entry) { whole[named.first].push_back(entry.value()); });
  return whole;
}

Comments LevelContent::allComments() const {
  Comments all = comments;
  for (const auto& named : lists) {
    named.second.forEach([&](std::size_t index, const StoredEntry& entry) {
      if (!entry.comments.empty()) addWithin(all, fmt::format("/{}/{}", named.first, index), entry.comments);
    });
  }
  return all;
}

// This puts the dump() of canonical() together from the entries' texts, which is far quicker than parsing
// them.
const std::string& LevelContent::digest() const {
  std::call_once(knownDigest.once, [this] {
    json outline = *settings;
    dropUndigested(outline);
    for (const auto& [name, entries] : lists) {
      if (entries.size() > 0) outline[name] = nullptr;
    }
    std::string text;
    for (const auto& member : outline.items()) {
      text += (text.empty() ? '{' : ',') + json(member.key()).dump() + ':';
      list(member.key()).forEach([&](std::size_t index, const StoredEntry& entry) {
        text.append(1, index == 0 ? '[' : ',').append(entry.text);
      });
      text += isEntryList(member.key()) ? "]" : member.value().dump();
    }
    knownDigest.text = digestOf(text + '}');
  });
  return knownDigest.text;
}

Result<json> checkEdited(const json& edited, const json& before, const std::filesystem::path& file,
                         const std::optional<LevelEntry>& entry) {
  const auto renamed = [&](std::string_view place) {
    const std::string first = entry ? entry->list + "[0]" : "";
    return entry && place.starts_with(first)
               ? fmt::format("{}[{}]{}", entry->list, entry->index, place.substr(first.size()))
               : std::string(place);
  };
  // Each warning's cause, and what comes before that.
  using Warnings = std::multimap<std::string, std::string>;
  const auto readQuietly = [&](const json& level, Warnings& warnings) {
    const std::string start = file.string() + ": line 1, ";
    const LogRedirect quiet([&](LogLevel, std::string_view message) {
      message.remove_prefix(message.starts_with(start) ? start.size() : 0);
      const std::size_t colon = std::min(message.find(": "), message.size());
      warnings.emplace(message.substr(colon), message.substr(0, colon));
    });
    return canonicalOf(level, file);
  };
  Warnings now;
  Warnings known;
  Result<json> result = readQuietly(edited, now);
  if (!now.empty()) static_cast<void>(readQuietly(before, known));
  for (const auto& [cause, place] : now) {
    if (const auto same = known.find(cause); same != known.end()) {
      known.erase(same);
    } else {
      log(LogLevel::Warning, fmt::format("{}: {}{}", file.string(), renamed(place), cause));
    }
  }
  if (result) return result;
  std::vector<Error> faults;
  for (const Error& fault : result.error().faults()) {
    const std::size_t comma = fault.place().find(", ");
    faults.emplace_back(fault.code(), fault.file(),
                        renamed(comma != std::string_view::npos ? fault.place().substr(comma + 2) : ""),
                        std::string(fault.cause()));
  }
  return fail(std::move(faults));
}

Result<LevelDocument> editedAsWhole(const LevelDocument& level, const json& before, const json& edited) {
  Result<json> after = checkEdited(edited, before, level.file());
  if (!after) return fail(after.error());
  Comments comments = level.content().comments;
  for (const auto& [name, list] : level.content().lists)
    carryComments(name, list, memberOf(before, name), memberOf(*after, name), comments);
  return LevelDocument(std::make_shared<LevelContent>(level.file(), std::move(*after), std::move(comments)));
}

}  // namespace relief::game
