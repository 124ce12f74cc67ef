#include "content/ldtk/ldtk_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace relief::game {

LdtkValue LdtkValue::operator[](const char* key) const {
  static const nlohmann::json kNull;
  expect(json_.is_object(), "an object in { }");
  const auto member = json_.find(key);
  return {*this, member != json_.end() ? *member : kNull, key, 0};
}

LdtkValue LdtkValue::at(std::size_t index) const {
  if (index >= size()) expect(false, fmt::format("a list of at least {}", counted(index + 1, "value")));
  return {*this, json_[index], nullptr, index};
}

std::size_t LdtkValue::size() const {
  expect(isNull() || json_.is_array(), "a list in [ ]");
  return json_.size();
}

double LdtkValue::number(NumberRange range, std::optional<double> fallback) const {
  if (isNull() && fallback) return *fallback;
  expect(json_.is_number(), "a number");
  const auto value = json_.get<double>();
  if (value < range.least || value > range.most)
    refuse(fmt::format("{} is outside the range {} to {}", value, range.least, range.most));
  return value;
}

int LdtkValue::integer(NumberRange range, std::optional<int> fallback) const {
  const double value = number(range, fallback);
  expect(value == std::floor(value), "a whole number");
  return static_cast<int>(value);
}

bool LdtkValue::flag(bool fallback) const {
  if (isNull()) return fallback;
  expect(json_.is_boolean(), "true or false");
  return json_.get<bool>();
}

std::string LdtkValue::text(const char* fallback) const {
  if (isNull() && fallback != nullptr) return fallback;
  expect(json_.is_string(), "text in quotes");
  return json_.get<std::string>();
}

Color LdtkValue::color(std::optional<Color> fallback) const {
  if (isNull() && fallback) return *fallback;
  const std::optional<Color> value = json_.is_string() ? parseColor(trimmed(text())) : std::nullopt;
  expect(value.has_value(), R"(a colour, "#rrggbb")");
  return value.value_or(kWhite);
}

std::size_t LdtkValue::choice(std::initializer_list<std::string_view> names) const {
  if (isNull()) return 0;
  const std::size_t index = std::ranges::find(names, lowerCase(trimmed(text())), lowerCase) - names.begin();
  if (index == names.size()) expect(false, fmt::format("one of \"{}\"", fmt::join(names, "\", \"")));
  return index;
}

glm::ivec2 LdtkValue::pair(NumberRange range) const {
  expect(json_.is_array() && json_.size() == 2, "a list of 2 numbers");
  return {at(0).integer(range), at(1).integer(range)};
}

std::string LdtkValue::path() const {
  if (parent_ == nullptr) return "";
  const std::string outer = parent_->path();
  if (key_ == nullptr) return fmt::format("{}[{}]", outer, index_);
  return outer.empty() ? key_ : outer + "." + key_;
}

void LdtkValue::refuse(std::string cause, ErrorCode code) const {
  document_.placeOf(path()).refuse(std::move(cause), code);
}

void LdtkValue::expect(bool isRight, std::string_view wanted) const {
  constexpr std::size_t kLongest = 60;
  if (isRight) return;
  if (key_ != nullptr && !parent_->json_.contains(key_))
    parent_->refuse(fmt::format("{} is missing", inQuotes(key_)));
  const std::string found = json_.dump(-1, ' ', true);
  refuse(fmt::format("expected {}, found {}{}", wanted, found.substr(0, kLongest),
                     found.size() > kLongest ? "..." : ""));
}

}  // namespace relief::game
