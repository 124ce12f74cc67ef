#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <unordered_set>

#include "content/level/level.hpp"
#include "content/level/level_content.hpp"

namespace relief::game {
namespace {

using nlohmann::json;

json listOf(glm::dvec3 point) { return {point.x, point.y, point.z}; }

// Ids that no entry has yet, each made of one of `stems` and a number.
class NewIds {
 public:
  NewIds(const LevelContent& level, const std::unordered_set<std::string_view>& stems) {
    if (stems.empty()) return;
    for (const auto& [name, list] : level.lists) {
      list.forEach([&](std::size_t, const StoredEntry& entry) {
        if (stems.contains(std::string_view(entry.id).substr(0, entry.id.rfind('-'))))
          taken_.insert(entry.id);
      });
    }
  }

  std::string after(std::string_view stem) {
    for (int number = 2;; ++number) {
      if (const auto [made, isNew] = taken_.insert(fmt::format("{}-{}", stem, number)); isNew) return *made;
    }
  }

 private:
  std::unordered_set<std::string> taken_;
};

// Water that only its tiles outline has no corners, so it can only rise or sink.
void moveWater(json& water, glm::dvec3 offset) {
  for (const char* key : {"min", "max"}) {
    if (const json& corner = memberOf(water, key); !corner.is_null())
      water[key] = {corner[0].get<double>() + offset.x, corner[1].get<double>() + offset.y};
  }
  water["height"] = water.value("height", 0.0) + offset.z;
}

Result<json> movedCopy(const LevelContent& level, const LevelEntry& entry, glm::dvec3 offset) {
  if (entry.index >= level.list(entry.list).size())
    return fail(ErrorCode::InvalidArgument, level.file, fmt::format("{}[{}]", entry.list, entry.index),
                "there is no such entry");
  json copy = level.list(entry.list)[entry.index]->value();
  if (entry.list == "water") {
    moveWater(copy, offset);
  } else {
    for (const char* key : entry.list == "brushes" ? std::vector{"min", "max"} : std::vector{"position"})
      copy[key] = listOf(pointOf(memberOf(copy, key)) + offset);
  }
  Result<json> moved(tl::in_place, std::move(copy));
  return moved;
}

// A level of that one entry.
json levelOf(const LevelContent& level, const std::string& list, json value) {
  return {{"relief", level.settings->at("relief")}, {list, json::array({std::move(value)})}};
}

enum class Put : std::uint8_t { InPlace, After };

// Checks the value on its own, so that the work does not grow with the level. Only where the entries of a
// list bear on each other, by their ids or their bursts, is the whole level read again.
Result<LevelDocument> withEntry(const LevelDocument& document, const LevelEntry& entry, json value, Put put) {
  const LevelContent& level = document.content();
  const EntryList::Entry& old = level.list(entry.list)[entry.index];
  const json was = old->value();
  const bool addsBurst = !memberOf(value, "burst").is_null() &&
                         (put == Put::After || memberOf(value, "burst") != memberOf(was, "burst"));
  const std::size_t index = entry.index + (put == Put::After ? 1 : 0);
  if (addsBurst || (put == Put::InPlace && idOf(value) != old->id)) {
    const json before = level.canonical();
    json edited = before;
    json& list = edited[entry.list];
    if (put == Put::InPlace) list.erase(index);
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), std::move(value));
    return editedAsWhole(document, before, edited);
  }
  const Result<json> checked =
      checkEdited(levelOf(level, entry.list, std::move(value)), levelOf(level, entry.list, was), level.file,
                  LevelEntry{entry.list, index});
  if (!checked) return fail(checked.error());
  const EntryList::Entry made = storedEntry(entry.list, checked->at(entry.list).front(),
                                            put == Put::InPlace ? old->comments : Comments());
  auto edited = std::make_shared<LevelContent>(level);
  edited->lists[entry.list].replace(
      {{entry.index, put == Put::InPlace ? std::vector{made} : std::vector{old, made}}});
  return LevelDocument(std::move(edited));
}

// The entry that a pointer leads into, if any, and the pointer with 0 for that entry's index.
std::optional<std::pair<LevelEntry, std::string>> entryAt(const LevelContent& level,
                                                          const std::string& pointer) {
  const std::size_t slash = pointer.find('/', 1);
  if (!pointer.starts_with('/') || slash == std::string::npos) return std::nullopt;
  const std::size_t end = std::min(pointer.find('/', slash + 1), pointer.size());
  const std::string number = pointer.substr(slash + 1, end - slash - 1);
  LevelEntry entry{pointer.substr(1, slash - 1), 0};
  std::from_chars(number.data(), number.data() + number.size(), entry.index);
  if (number != std::to_string(entry.index) || entry.index >= level.list(entry.list).size())
    return std::nullopt;
  return std::pair(entry, fmt::format("/{}/0{}", entry.list, pointer.substr(end)));
}

bool isInSettings(std::string_view pointer) {
  return pointer.starts_with('/') && !isEntryList(pointer.substr(1, pointer.find('/', 1) - 1));
}

// The least part of the level that holds the place of a pointer, and the pointer to that place in the part.
std::pair<json, std::string> partFor(const LevelContent& level, const std::string& pointer) {
  if (const auto inner = entryAt(level, pointer)) {
    const LevelEntry& entry = inner->first;
    return {levelOf(level, entry.list, level.list(entry.list)[entry.index]->value()), inner->second};
  }
  return {isInSettings(pointer) ? *level.settings : level.canonical(), pointer};
}

// Returns what is wrong with the pointer, if anything. It refuses a value that is no JSON.
std::string setIn(json& level, const std::string& pointer, const Source& value) {
  try {
    const json::json_pointer place(pointer);
    // An index past the end of a list would fill it up to there.
    for (json::json_pointer part = place; !part.empty(); part = part.parent_pointer()) {
      if (!level.contains(part) && part.back().find_first_not_of("0123456789") == std::string::npos)
        return "the list has no such entry";
    }
    const JsonDocument parsed(value);
    if (!parsed.root().is_null() || place.empty() ||
        (level.contains(place) && level[place.parent_pointer()].is_array())) {
      level[place] = parsed.root();
    } else if (level.contains(place)) {
      level[place.parent_pointer()].erase(place.back());
    }
    return "";
  } catch (const json::exception&) {
    return "this is no JSON pointer to a place in the level";
  }
}

Result<void> become(LevelDocument& level, Result<LevelDocument> edited) {
  return std::move(edited).map([&](LevelDocument&& checked) { level = std::move(checked); });
}

std::vector<EntryList::Entry> piecesOf(const StoredEntry& whole, const std::vector<sim::Block>& blocks,
                                       sim::Breacher::Family family, NewIds& ids) {
  std::vector<EntryList::Entry> pieces;
  json piece = whole.value();
  for (const sim::Block& block : blocks) {
    piece["min"] = listOf(block.min);
    piece["max"] = listOf(block.max);
    if (!pieces.empty() && !whole.id.empty()) piece["id"] = ids.after(whole.id);
    respellNumbers(piece);
    const auto stored = storedEntry("brushes", piece, pieces.empty() ? whole.comments : Comments());
    stored->family = family;
    pieces.push_back(stored);
  }
  return pieces;
}

}  // namespace

Result<LevelDocument> LevelDocument::read(const std::filesystem::path& file) {
  return readFile(file).and_then([&](std::string&& text) { return parse(std::move(text), file); });
}

Result<LevelDocument> LevelDocument::parse(std::string text, const std::filesystem::path& file) {
  return guardedLoad(file, [&]() -> Result<LevelDocument> {
    const Source source(file, std::move(text));
    const Level level = readLevel(source);
    refuseAll(*level.faults);
    return LevelDocument(std::make_shared<LevelContent>(file, std::move(level.document->canonical()),
                                                        commentsOf(source.text())));
  });
}

const std::filesystem::path& LevelDocument::file() const { return content_->file; }
const std::string& LevelDocument::digest() const { return content_->digest(); }
std::string LevelDocument::text() const { return savedText(content_->canonical(), content_->allComments()); }
Result<void> LevelDocument::save(const std::filesystem::path& file) const { return writeFile(file, text()); }

std::size_t LevelDocument::breach(const sim::Block& hole) {
  struct Cut {
    std::size_t index;
    const StoredEntry& brush;
    std::vector<sim::Block> blocks;
    sim::Breacher::Family family;
  };
  auto edited = std::make_shared<LevelContent>(*content_);
  edited->breacher.begin(hole);
  std::vector<Cut> cuts;
  std::unordered_set<std::string_view> stems;
  content_->list("brushes").forEachNear(hole, [&](std::size_t index, const StoredEntry& brush) {
    sim::Breacher::Family family = brush.family;
    auto blocks = brush.block ? edited->breacher.cut(*brush.block, family) : std::nullopt;
    if (!blocks) return;
    cuts.push_back({index, brush, std::move(*blocks), family});
    if (!brush.id.empty()) stems.insert(brush.id);
  });
  if (cuts.empty()) return 0;

  NewIds ids(*content_, stems);
  std::map<std::size_t, std::vector<EntryList::Entry>> changes;
  for (const Cut& cut : cuts) {
    changes[cut.index] = piecesOf(cut.brush, cut.blocks, cut.family, ids);
    if (!cut.blocks.empty()) continue;
    for (const auto& [pointer, texts] : cut.brush.comments)
      edited->comments["/brushes"].append({.last = texts.all()});
  }
  edited->lists["brushes"].replace(changes);
  content_ = std::move(edited);
  return changes.size();
}

Result<std::string> LevelDocument::duplicate(std::string_view id, glm::dvec3 offset) {
  std::optional<LevelEntry> found;
  for (const auto& named : content_->lists) {
    named.second.forEach([&](std::size_t index, const StoredEntry& entry) {
      if (!found && !id.empty() && entry.id == id) found = {named.first, index};
    });
  }
  if (found) return duplicate(*found, offset);
  return fail(ErrorCode::InvalidArgument, file(), "", fmt::format("no entry has the id {}", inQuotes(id)));
}

Result<std::string> LevelDocument::duplicate(const LevelEntry& entry, glm::dvec3 offset) {
  return movedCopy(*content_, entry, offset).and_then([&](json&& copy) {
    std::string id = idOf(copy).empty() ? "" : NewIds(*content_, {idOf(copy)}).after(idOf(copy));
    if (!id.empty()) copy["id"] = id;
    return become(*this, withEntry(*this, entry, std::move(copy), Put::After)).map([&] {
      return std::move(id);
    });
  });
}

Result<void> LevelDocument::move(const LevelEntry& entry, glm::dvec3 offset) {
  return movedCopy(*content_, entry, offset).and_then([&](json&& copy) {
    return become(*this, withEntry(*this, entry, std::move(copy), Put::InPlace));
  });
}

std::string LevelDocument::get(const std::string& pointer) const {
  try {
    const auto [part, place] = partFor(*content_, pointer);
    return part.at(json::json_pointer(place)).dump();
  } catch (const json::exception&) {
    return "null";
  }
}

Result<void> LevelDocument::set(const std::string& pointer, std::string_view value) {
  const auto [before, place] = partFor(*content_, pointer);
  json part = before;
  const Result<std::string> fault = guardedLoad(file(), [&, &inner = place]() -> Result<std::string> {
    return setIn(part, inner, Source(file(), std::string(value)));
  });
  if (!fault || !fault->empty()) {
    return fail(ErrorCode::InvalidArgument, file(), pointer,
                fault ? *fault : "in the value: " + std::string(fault.error().cause()));
  }
  if (const auto inner = entryAt(*content_, pointer))
    return become(*this, withEntry(*this, inner->first, std::move(part[inner->first.list][0]), Put::InPlace));
  if (!isInSettings(pointer)) return become(*this, editedAsWhole(*this, before, part));
  Result<json> checked = checkEdited(part, before, file());
  if (!checked) return fail(checked.error());
  auto edited = std::make_shared<LevelContent>(*content_);
  edited->settings = std::make_shared<json>(std::move(*checked));
  content_ = std::move(edited);
  return {};
}

}  // namespace relief::game
