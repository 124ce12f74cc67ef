// Sorts the changes between two levels into those that the simulation reads and those that only show.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "content/level/level_content.hpp"

namespace relief::game {
namespace {

using nlohmann::json;

bool isAmong(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool isSimulated(std::string_view list, const json& entry) {
  if (list == "brushes" || list == "sprites") return entry.value("solid", list == "brushes");
  return list == "maps" || list == "entities";
}

bool layersDifferForSim(const json& a, const json& b) {
  return std::ranges::any_of(differingKeys(a, b), [&](const std::string& layer) {
    return std::ranges::any_of(
        differingKeys(memberOf(a, layer), memberOf(b, layer)), [](const std::string& key) {
          return isAmong(key, {"collisionLayers", "elevation", "height", "oneWay", "rise", "shape", "solid"});
        });
  });
}

// Whether the simulation reads how this key differs. The pitch of a map's art decides how high its boxes are.
bool differsForSim(std::string_view list, std::string_view key, const json& a, const json& b) {
  if (!isSimulated(list, a) && !isSimulated(list, b)) return false;
  if (list == "brushes") return isAmong(key, {"breachable", "max", "min", "oneWay", "solid"});
  const bool hasRamp = memberOf(a, "shape") == "ramp" || memberOf(b, "shape") == "ramp";
  if (list == "sprites")
    return isAmong(key, {"box", "position", "solid"}) || (hasRamp && isAmong(key, {"rise", "shape"}));
  if (list == "entities")
    return isAmong(key, {"id", "position", "properties", "rotation", "scale", "size", "type"});
  return key == "layers" ? layersDifferForSim(memberOf(a, key), memberOf(b, key))
                         : isAmong(key, {"artView", "file", "level", "plane", "position"});
}

void diffList(const std::string& list, const json& from, const json& to, LevelDiff& result) {
  const auto nameOf = [&](const json& entries, std::size_t index) {
    const std::string_view id = idOf(entries[index]);
    return id.empty() ? fmt::format("{}[{}]", list, index) : fmt::format("{}[{}]", list, id);
  };
  const auto note = [&](bool simulated, std::string line) {
    (simulated ? result.simulation : result.look).push_back(std::move(line));
  };
  const EntryMatch match(from, to);
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (!match.stays[i]) note(isSimulated(list, from[i]), nameOf(from, i) + ": removed");
  }
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (match.sources[i] == EntryMatch::kNone) {
      note(isSimulated(list, to[i]), nameOf(to, i) + ": added");
      continue;
    }
    const json& before = from[match.sources[i]];
    const std::vector<std::string> keys = differingKeys(before, to[i]);
    if (keys.empty()) continue;
    const bool simulated = std::ranges::any_of(
        keys, [&](const std::string& key) { return differsForSim(list, key, before, to[i]); });
    note(simulated, fmt::format("{}: {}", nameOf(to, i), fmt::join(keys, ", ")));
    if (list == "brushes" && !simulated && std::ranges::binary_search(keys, "drawOrder"))
      result.brushOrder.push_back(idOf(to[i]).empty() ? nameOf(to, i) : std::string(idOf(to[i])));
  }
  // Solids reach the simulation in the order of their places, and entities in that of the file.
  if (match.reordered) note(list == "entities" || list == "maps", list + ": reordered");
}

}  // namespace

bool isEntryList(std::string_view key) { return std::ranges::find(kEntryLists, key) != kEntryLists.end(); }

std::vector<std::string> differingKeys(const json& a, const json& b) {
  std::set<std::string> keys;
  for (const auto& [one, other] : {std::tie(a, b), std::tie(b, a)}) {
    for (auto member = one.begin(); member != one.end(); ++member) {
      if (!other.contains(member.key()) || memberOf(other, member.key()) != *member)
        keys.insert(member.key());
    }
  }
  return {keys.begin(), keys.end()};
}

EntryMatch::EntryMatch(const json& from, const json& to) : sources(to.size(), kNone), stays(from.size()) {
  // Pairs those that are left and have the same name, the first with the first. An empty name is none.
  const auto pairBy = [&](auto nameOf) {
    std::unordered_map<std::string, std::vector<std::size_t>> waiting;
    for (std::size_t i = from.size(); i-- > 0;) {
      if (!stays[i]) waiting[nameOf(from[i])].push_back(i);
    }
    waiting.erase("");
    for (std::size_t i = 0; i < to.size() && !waiting.empty(); ++i) {
      const auto found = sources[i] == kNone ? waiting.find(nameOf(to[i])) : waiting.end();
      if (found == waiting.end() || found->second.empty()) continue;
      sources[i] = found->second.back();
      stays[sources[i]] = true;
      found->second.pop_back();
    }
  };
  const auto valuesOf = [](const json& entry, std::initializer_list<std::string_view> keys) {
    std::string text;
    for (const std::string_view key : keys) text += memberOf(entry, key).dump();
    return text;
  };
  pairBy([](const json& entry) { return entry.dump(); });
  pairBy([](const json& entry) { return std::string(idOf(entry)); });
  pairBy([](json entry) {
    entry.erase("id");
    return entry.dump();
  });
  const auto placeOf = [&](const json& entry) {
    return valuesOf(entry, {"min", "max", "position", "box", "file", "type"});
  };
  pairBy(
      [&](const json& entry) { return placeOf(entry) + valuesOf(entry, {"solid", "oneWay", "breachable"}); });
  pairBy(placeOf);
  pairBy([&](const json& entry) { return idOf(entry).empty() ? valuesOf(entry, {"solid"}) : ""; });
  std::size_t least = 0;
  for (const std::size_t source : sources) {
    if (source != kNone) reordered = source < std::exchange(least, source) || reordered;
  }
}

LevelDiff diff(const LevelDocument& from, const LevelDocument& to) {
  LevelDiff result;
  const json before = from.content().canonical();
  const json after = to.content().canonical();
  for (const std::string& key : differingKeys(before, after)) {
    const json& a = memberOf(before, key);
    const json& b = memberOf(after, key);
    if (isEntryList(key)) {
      diffList(key, a, b, result);
    } else if (a.is_object() && b.is_object()) {
      result.look.push_back(fmt::format("{}: {}", key, fmt::join(differingKeys(a, b), ", ")));
    } else {
      result.look.push_back(key);
    }
  }
  return result;
}

std::string LevelDiff::json() const {
  return nlohmann::ordered_json{{"look", look}, {"simulation", simulation}, {"brushOrder", brushOrder}}.dump(
             2) +
         '\n';
}

}  // namespace relief::game
