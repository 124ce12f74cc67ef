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

class TextWriter {
 public:
  explicit TextWriter(Comments comments) : comments_(std::move(comments)) {}

  std::string write(const json& root) {
    const CommentsOfValue& around = commentsHere();
    for (const std::string& comment : around.above) text_ += comment + '\n';
    appendValue(root, 0);
    appendLines(around.behind, "\n");
    return text_ + '\n';
  }

 private:
  [[nodiscard]] const CommentsOfValue& commentsHere() const {
    static const CommentsOfValue kNone;
    const auto found = comments_.empty() ? comments_.end() : comments_.find(pointer_.to_string());
    return found != comments_.end() ? found->second : kNone;
  }

  [[nodiscard]] bool hasCommentsInside() const {
    if (comments_.empty()) return false;
    const std::string start = pointer_.to_string() + '/';
    const auto next = comments_.lower_bound(start);
    return !commentsHere().last.empty() || (next != comments_.end() && next->first.starts_with(start));
  }

  void appendLines(const std::vector<std::string>& comments, const std::string& indent) {
    for (const std::string& comment : comments) text_ += indent + comment;
  }

  void appendBehind(const std::vector<std::string>& comments, const std::string& indent) {
    for (bool isLineOver = false; const std::string& comment : comments)
      text_ += (std::exchange(isLineOver, comment.starts_with("//")) ? indent : " ") + comment;
  }

  void appendValue(const json& value, int depth) {
    if (value.is_structured()) {
      appendMembers(value, depth);
      return;
    }
    const double number = value.is_number_float() ? value.get<double>() : 0.5;
    const bool isWhole = number == std::floor(number) && std::abs(number) < kLastWhole;
    text_ += isWhole ? fmt::format("{:.0f}", number) : value.dump();
  }

  void appendMembers(const json& value, int depth) {
    const bool isLong =
        !value.empty() && (depth == 0 || (depth == 1 && value.is_array() && value.front().is_object()));
    const bool inLines = isLong || hasCommentsInside();
    const std::string indent = inLines ? '\n' + std::string(2 * static_cast<std::size_t>(depth), ' ') : "";
    const std::string inner = inLines ? indent + "  " : "";
    text_ += value.is_object() ? '{' : '[';
    std::size_t count = 0;
    for (const bool leading : {true, false}) {
      for (auto member = value.begin(); member != value.end(); ++member) {
        const bool leads =
            value.is_object() && (member.key().starts_with("relief") || (member.key() == "id" && depth > 0));
        if (leads != leading) continue;
        pointer_ /= value.is_object() ? member.key() : std::to_string(count);
        const CommentsOfValue& around = commentsHere();
        appendLines(around.above, inner);
        text_ += inner;
        if (value.is_object()) text_ += json(member.key()).dump() + ": ";
        appendValue(*member, depth + 1);
        if (++count < value.size()) text_ += inLines ? "," : ", ";
        appendBehind(around.behind, inner);
        pointer_.pop_back();
      }
    }
    if (inLines) appendLines(commentsHere().last, inner);
    text_ += indent + (value.is_object() ? '}' : ']');
  }

  Comments comments_;
  json::json_pointer pointer_;
  std::string text_;
};

}  // namespace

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

void dropUndigested(json& level) {
  const auto shadows = level.find("shadows");
  if (shadows == level.end() || shadows->value("lights", 0.0) != 8) return;
  shadows->erase("lights");
  if (shadows->empty()) level.erase(shadows);
}

std::string digestOfLevel(json& level) {
  json shadows = level.value("shadows", json());
  dropUndigested(level);
  std::string digest = digestOf(level.dump());
  if (!shadows.is_null()) level["shadows"] = std::move(shadows);
  return digest;
}

std::string digestOf(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string savedText(const json& value, const Comments& comments) {
  return TextWriter(fittedTo(value, comments)).write(value);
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
