#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "content/level/json_reader.hpp"

namespace relief::game {
namespace {

using Json = nlohmann::json;

// Levenshtein's, in which letter case does not count.
std::size_t editDistance(std::string_view first, std::string_view second) {
  const std::string a = lowerCase(first.substr(0, 64));
  const std::string b = lowerCase(second);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

std::string spellingOf(Color color) {
  const std::string alpha = color.a == 255 ? "" : fmt::format("{:02x}", color.a);
  return fmt::format("#{:02x}{:02x}{:02x}{}", color.r, color.g, color.b, alpha);
}

std::string keyOfElement(const std::string& key, const Json& list, std::size_t index) {
  return list.is_array() ? fmt::format("{}[{}]", key, index) : key;
}

}  // namespace

JsonObject::JsonObject(const JsonDocument& document, const Json& value, Json& canonical, std::string path)
    : document_(document), value_(value), canonical_(canonical), path_(std::move(path)) {}

void JsonObject::readRoot(JsonDocument& document, const Visit& visit) {
  JsonObject(document, *document.root_, *document.canonical_, "").read(visit);
}

bool JsonObject::read(const Visit& visit) {
  if (!expectType(value_.is_object(), "", value_, "an object in { }")) return false;
  canonical_ = Json::object();
  visit(*this);
  if (!allowsOtherKeys_ && !document_.allowsOtherKeys_) warnOfUnknownKeys();
  return true;
}

void JsonObject::fault(const std::string& key, std::string cause, ErrorCode code) {
  const Place place = placeOf(key);
  if (document_.faults_ == nullptr) place.refuse(std::move(cause), code);
  const auto isNamed = [&](const std::string& other) {
    return cause.find(inQuotes(other)) != std::string::npos;
  };
  if (std::ranges::none_of(faulty_, isNamed))
    document_.faults_->emplace_back(code, place.file, place.text, std::move(cause));
}

bool JsonObject::object(const std::string& key, const Visit& visit) {
  const Json* value = find(key);
  if (value == nullptr) return false;
  Json canonical;
  if (!JsonObject(document_, *value, canonical, pathOf(key)).read(visit)) return false;
  if (!canonical.empty()) canonical_[key] = std::move(canonical);
  return true;
}

void JsonObject::eachElement(const std::string& key, const Visit& visit) {
  const Json* list = find(key);
  if (list == nullptr || !expectType(list->is_array(), key, *list, "a list in [ ]")) return;
  for (std::size_t i = 0; i < list->size(); ++i) {
    JsonObject(document_, (*list)[i], canonical_[key][i], fmt::format("{}[{}]", pathOf(key), i)).read(visit);
  }
}

void JsonObject::eachMember(const std::string& key,
                            const std::function<void(const std::string&, JsonObject&)>& visit) {
  object(key, [&](JsonObject& members) {
    for (const auto& member : members.value_.items()) {
      members.object(member.key(), [&](JsonObject& value) { visit(member.key(), value); });
    }
  });
}

std::optional<bool> JsonObject::boolean(const std::string& key, std::optional<bool> fallback) {
  const Json* value = find(key);
  if (value == nullptr || !expectType(value->is_boolean(), key, *value, "true or false")) return fallback;
  if (value->get<bool>() != fallback) canonical_[key] = *value;
  return value->get<bool>();
}

std::optional<double> JsonObject::number(const std::string& key, NumberRange range,
                                         std::optional<double> fallback) {
  const Json* value = find(key);
  const std::optional<double> result = value != nullptr ? checked(key, *value, range) : std::nullopt;
  if (!result) return fallback;
  if (result != fallback) canonical_[key] = *value;
  return result;
}

std::optional<int> JsonObject::integer(const std::string& key, NumberRange range,
                                       std::optional<int> fallback) {
  const std::optional<double> value = number(key, range, fallback);
  if (!value) return std::nullopt;
  if (!expectType(*value == std::floor(*value), key, *value, "a whole number")) return fallback;
  return static_cast<int>(*value);
}

std::optional<std::string> JsonObject::text(const std::string& key) {
  const Json* value = find(key);
  if (value == nullptr || !expectType(value->is_string(), key, *value, "text in quotes")) return std::nullopt;
  if (!document_.allowsOtherKeys_) canonical_[key] = *value;
  return value->get<std::string>();
}

std::optional<Color> JsonObject::color(const std::string& key, std::optional<Color> fallback) {
  const Json* value = find(key);
  const std::optional<Color> color = value != nullptr ? checkedColor(key, *value) : std::nullopt;
  if (!color) return fallback;
  if (color != fallback) canonical_[key] = spellingOf(*color);
  return color;
}

std::optional<Color> JsonObject::checkedColor(const std::string& key, const Json& value) {
  const auto color =
      value.is_string() ? parseColor(trimmed(value.get_ref<const std::string&>())) : std::nullopt;
  expectType(color.has_value(), key, value, R"(a colour, "#rrggbb" or "#rrggbbaa")");
  return color;
}

std::vector<double> JsonObject::numbers(const std::string& key, NumberRange range, bool firstMayBeNull) {
  std::vector<double> values;
  const Json* list = find(key);
  if (list == nullptr || !expectType(!list->is_object(), key, *list, "a list of numbers")) return values;
  for (const Json& value : *list) {
    const bool isBlank = firstMayBeNull && values.empty() && value.is_null();
    canonical_[key].push_back(values.emplace_back(
        isBlank ? std::nan("")
                : checked(keyOfElement(key, *list, values.size()), value, range).value_or(range.least)));
  }
  return values;
}

std::vector<double> JsonObject::rows(const std::string& key, std::size_t width, NumberRange range) {
  std::vector<double> values;
  const Json* list = find(key);
  const auto isRow = [&](const Json& row) { return row.is_array() && row.size() == width; };
  if (list == nullptr || !expectType(list->is_array() && std::ranges::all_of(*list, isRow), key, *list,
                                     fmt::format("a list of lists of {} numbers", width)))
    return values;
  for (const Json& row : *list) {
    for (const Json& value : row) values.push_back(checked(key, value, range).value_or(range.least));
  }
  return values;
}

std::vector<std::string> JsonObject::texts(const std::string& key) {
  std::vector<std::string> values;
  const Json* list = find(key);
  if (list == nullptr || !expectType(list->is_array() && std::ranges::all_of(*list, &Json::is_string), key,
                                     *list, "a list of texts"))
    return values;
  for (const Json& value : *list) canonical_[key].push_back(values.emplace_back(value.get<std::string>()));
  return values;
}

std::vector<Color> JsonObject::colors(const std::string& key) {
  std::vector<Color> values;
  const Json* list = find(key);
  if (list == nullptr || !expectType(list->is_array(), key, *list, "a list of colours")) return values;
  for (const Json& value : *list)
    canonical_[key].push_back(spellingOf(
        values.emplace_back(checkedColor(keyOfElement(key, *list, values.size()), value).value_or(kWhite))));
  return values;
}

void JsonObject::respell(const std::string& key, double value, std::optional<double> fallback) {
  canonical_[key] = value;
  if (value == fallback) canonical_.erase(key);
}

std::optional<std::size_t> JsonObject::choice(const std::string& key, std::span<const std::string_view> names,
                                              std::optional<std::size_t> fallback) {
  const Json* value = find(key);
  if (value == nullptr) return fallback;
  const auto name = std::ranges::find(
      names, value->is_string() ? lowerCase(trimmed(value->get_ref<const std::string&>())) : "");
  if (name == names.end()) {
    expectType(false, key, *value, fmt::format("one of \"{}\"", fmt::join(names, "\", \"")));
    return fallback;
  }
  const std::size_t index = name - names.begin();
  if (index != fallback) canonical_[key] = *name;
  return index;
}

bool JsonObject::fill(const std::string& key, NumberRange range, std::span<double> values,
                      bool holdsFallback) {
  const Json* list = find(key);
  if (list == nullptr) return false;
  if (!list->is_array() || list->size() != values.size()) {
    return expectType(false, key, *list, fmt::format("a list of {} numbers", values.size()));
  }
  bool isFallback = holdsFallback;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<double> value = checked(key, (*list)[i], range);
    if (value) isFallback = std::exchange(values[i], *value) == *value && isFallback;
  }
  if (std::ranges::find(faulty_, key) != faulty_.end()) return false;
  if (!isFallback) canonical_[key] = *list;
  return true;
}

void JsonObject::shorten(const std::string& key, const std::string& inner, std::string_view fallback) {
  Json& value = canonical_[key];
  if (value.is_null()) value = fallback;
  if (value.size() == 1 && value.contains(inner)) value = Json(value[inner]);
}

void JsonObject::keep(const std::string& key) {
  if (!canonical_.contains(key)) canonical_[key] = Json::object();
}

int JsonObject::neededInteger(const std::string& key, NumberRange range) {
  const std::optional<int> value = integer(key, range);
  if (!value) placeOf().refuse(fmt::format("{} is missing", inQuotes(key)));
  return *value;
}

void JsonObject::neededObject(const std::string& key, const Visit& visit) {
  if (!object(key, visit)) placeOf().refuse(fmt::format("{} is missing", inQuotes(key)));
}

std::size_t JsonObject::lengthOf(const std::string& list) const {
  return isList(list) ? value_[list].size() : 0;
}

std::vector<std::string> JsonObject::keys() const {
  std::vector<std::string> names;
  for (const auto& member : value_.items()) names.push_back(member.key());
  return names;
}

bool JsonObject::isBoolean(const std::string& key) const {
  return value_.contains(key) && value_[key].is_boolean();
}

bool JsonObject::isObject(const std::string& key) const {
  return value_.contains(key) && value_[key].is_object();
}

bool JsonObject::isText(const std::string& key) const {
  return value_.contains(key) && value_[key].is_string();
}

bool JsonObject::isList(const std::string& key) const {
  return value_.contains(key) && value_[key].is_array();
}

bool JsonObject::isListOfObjects(const std::string& key) const {
  return isList(key) && !value_[key].empty() && value_[key].front().is_object();
}

std::string JsonObject::pathOf(const std::string& key) const {
  return path_.empty() || key.empty() ? path_ + key : path_ + "." + key;
}

Place JsonObject::placeOf(const std::string& key) const { return document_.placeOf(pathOf(key)); }

const Json* JsonObject::find(const std::string& key) {
  asked_.push_back(key);
  const auto member = value_.find(key);
  return member != value_.end() && !member->is_null() ? &*member : nullptr;
}

std::optional<double> JsonObject::checked(const std::string& key, const Json& value, NumberRange range) {
  if (!expectType(value.is_number(), key, value, "a number")) return std::nullopt;
  const auto number = value.get<double>();
  if (number >= range.least && number <= range.most) return number;
  fault(key, fmt::format("{} is outside the range {} to {}", number, range.least, range.most));
  faulty_.push_back(key);
  return std::nullopt;
}

bool JsonObject::expectType(bool isRight, const std::string& key, const Json& value,
                            std::string_view wanted) {
  if (isRight) return true;
  constexpr std::size_t kLongest = 60;
  const std::string found = value.dump(-1, ' ', true);
  // What is quoted here is a value, and not a key that was at fault.
  std::vector<std::string> faulty = std::exchange(faulty_, {});
  fault(key, fmt::format("expected {}, found {}{}", wanted, found.substr(0, kLongest),
                         found.size() > kLongest ? "..." : ""));
  faulty_ = std::move(faulty);
  faulty_.push_back(key);
  return false;
}

void JsonObject::warnOfUnknownKeys() {
  for (const auto& member : value_.items()) {
    const std::string& key = member.key();
    if (std::ranges::find(asked_, key) != asked_.end()) continue;
    canonical_[key] = member.value();
    const auto nearest = std::ranges::min_element(
        asked_, {}, [&](const std::string& known) { return editDistance(key, known); });
    placeOf(key).warn(
        fmt::format("unknown key {}; the nearest known one is {}", inQuotes(key), inQuotes(*nearest)));
  }
}

void expectVersion(JsonObject& root, const std::string& key, std::string_view kind, int latest) {
  const auto version = root.integer(key, {1, 1e7});
  if (!version)
    root.placeOf().refuse(fmt::format(R"(not a {}: it needs "{}": 1, the format version)", kind, key));
  if (*version > latest) {
    root.placeOf(key).refuse(
        fmt::format("the {} has format version {}, and this Relief reads up to {}; update Relief", kind,
                    *version, latest),
        ErrorCode::Unsupported);
  }
}

}  // namespace relief::game
