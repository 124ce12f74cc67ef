#include "content/level/canonical.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_set>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace relief::game {
namespace {

using nlohmann::json;

constexpr double kLastWhole = 0x1p53;  // past it, doubles skip whole numbers

// Whole numbers that a double would round, such as another tool's ids, are kept as whole numbers.
void respellNumbers(json& value) {
  if (value.is_number() && std::abs(value.get<double>()) < kLastWhole)
    value = value.get<double>() + 0.0;  // adding 0 turns -0 into 0
  if (const double number = value.is_number_float() ? value.get<double>() : 0;
      std::abs(number) >= kLastWhole && number >= -0x1p63 && number < 0x1p64)
    value = number < 0 ? json(static_cast<std::int64_t>(number)) : json(static_cast<std::uint64_t>(number));
  if (!value.is_structured()) return;
  for (json& member : value) respellNumbers(member);
}

void appendValue(const json& value, int depth, std::string& text) {
  if (!value.is_structured()) {
    const double number = value.is_number_float() ? value.get<double>() : 0.5;
    const bool isWhole = number == std::floor(number) && std::abs(number) < kLastWhole;
    text += isWhole ? fmt::format("{:.0f}", number) : value.dump();
    return;
  }
  const bool inLines =
      !value.empty() && (depth == 0 || (depth == 1 && value.is_array() && value.front().is_object()));
  const std::string indent = inLines ? '\n' + std::string(2 * static_cast<std::size_t>(depth), ' ') : "";
  text += value.is_object() ? '{' : '[';
  bool isFirst = true;
  for (const bool leading : {true, false}) {
    for (auto member = value.begin(); member != value.end(); ++member) {
      const bool leads =
          value.is_object() && (member.key().starts_with("relief") || (member.key() == "id" && depth > 0));
      if (leads != leading) continue;
      if (!std::exchange(isFirst, false)) text += inLines ? "," : ", ";
      if (inLines) text += indent + "  ";
      if (value.is_object()) text += json(member.key()).dump() + ": ";
      appendValue(*member, depth + 1, text);
    }
  }
  text += indent + (value.is_object() ? '}' : ']');
}

}  // namespace

std::string settle(json& canonical) {
  respellNumbers(canonical);
  const std::string text = canonical.dump();
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string savedText(const json& value) {
  std::string text;
  appendValue(value, 0, text);
  return text + '\n';
}

std::string_view idOf(const json& entry) {
  const auto id = entry.find("id");
  return id != entry.end() && id->is_string() ? id->get_ref<const std::string&>() : std::string_view();
}

std::string_view idOf(JsonDocument& document, const std::string& list, std::size_t index) {
  return idOf(document.canonical().at(list).at(index));
}

void warnOfRepeatedIds(JsonDocument& document) {
  for (const std::string_view name : kEntryLists) {
    const auto list = document.canonical().find(name);
    if (list == document.canonical().end()) continue;
    std::unordered_set<std::string_view> ids;
    for (std::size_t i = 0; i < list->size(); ++i) {
      if (const std::string_view id = idOf((*list)[i]); !id.empty() && !ids.insert(id).second)
        document.placeOf(fmt::format("{}[{}].id", name, i))
            .warn(fmt::format("an earlier one has the id {} too", inQuotes(id)));
    }
  }
}

}  // namespace relief::game
