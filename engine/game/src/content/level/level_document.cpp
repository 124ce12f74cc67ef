#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <set>

#include "content/level/level.hpp"
#include "content/level/level_content.hpp"

namespace relief::game {
namespace {

using nlohmann::json;

glm::dvec3 pointOf(const json& list) {
  return list.is_null() ? glm::dvec3(0)
                        : glm::dvec3(list[0].get<double>(), list[1].get<double>(), list[2].get<double>());
}

json listOf(glm::dvec3 point) { return {point.x, point.y, point.z}; }

// Ids that no entry has yet.
class NewIds {
 public:
  explicit NewIds(const json& level) {
    for (const std::string_view list : kEntryLists) {
      for (const json& entry : memberOf(level, list)) taken_.emplace(idOf(entry));
    }
  }

  std::string after(std::string_view id) {
    for (int number = 2;; ++number) {
      if (const auto [made, isNew] = taken_.insert(fmt::format("{}-{}", id, number)); isNew) return *made;
    }
  }

 private:
  std::set<std::string> taken_;
};

Result<json> movedCopy(const LevelDocument& level, const LevelEntry& entry, glm::dvec3 offset) {
  const json& list = memberOf(level.content().canonical, entry.list);
  if (!isEntryList(entry.list) || entry.index >= list.size())
    return fail(ErrorCode::InvalidArgument, level.file(), fmt::format("{}[{}]", entry.list, entry.index),
                "there is no such entry");
  json copy = list[entry.index];
  for (const char* key : entry.list == "brushes" ? std::vector{"min", "max"} : std::vector{"position"})
    copy[key] = listOf(pointOf(memberOf(list[entry.index], key)) + offset);
  Result<json> moved(tl::in_place, std::move(copy));
  return moved;
}

Result<void> becomeEdited(LevelDocument& level, const json& edited) {
  return checkEdited(edited, level).map([&](LevelDocument&& checked) { level = std::move(checked); });
}

}  // namespace

const json& memberOf(const json& object, std::string_view key) {
  static const json kMissing;
  const auto member = object.find(key);
  return member != object.end() ? *member : kMissing;
}

Result<LevelDocument> checkEdited(const json& edited, const LevelDocument& original) {
  // Each warning's cause, and what comes before that.
  using Warnings = std::multimap<std::string, std::string>;
  const auto parseQuietly = [&](const json& level, Warnings& warnings) {
    const std::string start = original.file().string() + ": line 1, ";
    const LogRedirect quiet([&](LogLevel, std::string_view message) {
      message.remove_prefix(message.starts_with(start) ? start.size() : 0);
      const std::size_t colon = std::min(message.find(": "), message.size());
      warnings.emplace(message.substr(colon), message.substr(0, colon));
    });
    return LevelDocument::parse(level.dump(), original.file());
  };
  Warnings now;
  Warnings before;
  Result<LevelDocument> result = parseQuietly(edited, now);
  if (!now.empty()) static_cast<void>(parseQuietly(original.content().canonical, before));
  for (const auto& [cause, place] : now) {
    if (const auto known = before.find(cause); known != before.end()) {
      before.erase(known);
    } else {
      log(LogLevel::Warning, fmt::format("{}: {}{}", original.file().string(), place, cause));
    }
  }
  return std::move(result).map_error([](const Error& error) {
    std::vector<Error> faults;
    for (const Error& fault : error.faults()) {
      const std::size_t comma = fault.place().find(", ");
      faults.emplace_back(fault.code(), fault.file(),
                          std::string(comma != std::string_view::npos ? fault.place().substr(comma + 2) : ""),
                          std::string(fault.cause()));
    }
    return Error(std::move(faults));
  });
}

Result<LevelDocument> LevelDocument::read(const std::filesystem::path& file) {
  return readFile(file).and_then([&](std::string&& text) { return parse(std::move(text), file); });
}

Result<LevelDocument> LevelDocument::parse(std::string text, const std::filesystem::path& file) {
  return guardedLoad(file, [&]() -> Result<LevelDocument> {
    const Source source(file, std::move(text));
    const Level level = readLevel(source);
    refuseAll(*level.faults);
    return LevelDocument(std::make_shared<LevelContent>(
        LevelContent{file, std::move(level.document->canonical()), level.digest}));
  });
}

const std::filesystem::path& LevelDocument::file() const { return content_->file; }
const std::string& LevelDocument::digest() const { return content_->digest; }
std::string LevelDocument::text() const { return savedText(content_->canonical); }
Result<void> LevelDocument::save(const std::filesystem::path& file) const { return writeFile(file, text()); }

std::size_t LevelDocument::breach(const sim::Block& hole) {
  static_cast<void>(sim::cutOut({}, hole));  // which checks it
  NewIds ids(content_->canonical);
  json brushes = json::array();
  std::size_t cut = 0;
  for (const json& brush : memberOf(content_->canonical, "brushes")) {
    const auto pieces = brush.value("breachable", true)
                            ? sim::cutOut({pointOf(brush["min"]), pointOf(brush["max"])}, hole)
                            : std::nullopt;
    if (!pieces) {
      brushes.push_back(brush);
      continue;
    }
    ++cut;
    for (const sim::Block& block : *pieces) {
      json& piece = brushes.emplace_back(brush);
      piece["min"] = listOf(block.min);
      piece["max"] = listOf(block.max);
      if (&block != pieces->data() && !idOf(brush).empty()) piece["id"] = ids.after(idOf(brush));
    }
  }
  if (cut == 0) return 0;
  LevelContent edited = *content_;
  edited.canonical["brushes"] = std::move(brushes);
  if (edited.canonical["brushes"].empty()) edited.canonical.erase("brushes");
  edited.digest = settle(edited.canonical);
  content_ = std::make_shared<LevelContent>(std::move(edited));
  return cut;
}

Result<std::string> LevelDocument::duplicate(std::string_view id, glm::dvec3 offset) {
  for (const std::string_view name : kEntryLists) {
    const json& list = memberOf(content_->canonical, name);
    for (std::size_t index = 0; index < list.size() && !id.empty(); ++index) {
      if (idOf(list[index]) == id) return duplicate(LevelEntry{std::string(name), index}, offset);
    }
  }
  return fail(ErrorCode::InvalidArgument, file(), "", fmt::format("no entry has the id {}", inQuotes(id)));
}

Result<std::string> LevelDocument::duplicate(const LevelEntry& entry, glm::dvec3 offset) {
  return movedCopy(*this, entry, offset).and_then([&](json&& copy) {
    std::string id = idOf(copy).empty() ? "" : NewIds(content_->canonical).after(idOf(copy));
    if (!id.empty()) copy["id"] = id;
    json edited = content_->canonical;
    json& list = edited[entry.list];
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(entry.index) + 1, std::move(copy));
    return becomeEdited(*this, edited).map([&] { return std::move(id); });
  });
}

Result<void> LevelDocument::move(const LevelEntry& entry, glm::dvec3 offset) {
  return movedCopy(*this, entry, offset).and_then([&](json&& copy) {
    json edited = content_->canonical;
    edited[entry.list][entry.index] = std::move(copy);
    return becomeEdited(*this, edited);
  });
}

std::string LevelDocument::get(const std::string& pointer) const {
  try {
    return content_->canonical.at(json::json_pointer(pointer)).dump();
  } catch (const json::exception&) {
    return "null";
  }
}

Result<void> LevelDocument::set(const std::string& pointer, std::string_view value) {
  json edited = content_->canonical;
  try {
    const json::json_pointer place(pointer);
    // An index past the end of a list would fill it up to there.
    for (json::json_pointer part = place; !part.empty(); part = part.parent_pointer()) {
      if (!edited.contains(part) && part.back().find_first_not_of("0123456789") == std::string::npos)
        return fail(ErrorCode::InvalidArgument, file(), pointer, "the list has no such entry");
    }
    const Source source(file(), std::string(value));
    edited[place] = JsonDocument(source).root();
  } catch (const json::exception&) {
    return fail(ErrorCode::InvalidArgument, file(), pointer,
                "this is no JSON pointer to a place in the level");
  } catch (const Refusal& refusal) {
    return fail(ErrorCode::InvalidArgument, file(), pointer,
                "in the value: " + std::string(refusal.error.cause()));
  }
  return becomeEdited(*this, edited);
}

}  // namespace relief::game
