#include "content/level/comments.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace relief::game {
namespace {

using nlohmann::json;

void appendTo(std::vector<std::string>& texts, const std::vector<std::string>& more) {
  texts.insert(texts.end(), more.begin(), more.end());
}

class CommentScanner {
 public:
  explicit CommentScanner(std::string_view text) : text_(text) {}

  Comments scan() {
    for (std::size_t i = 0; i < text_.size();) {
      const char letter = text_[i];
      std::size_t next = std::max(skipOpaque(text_, i), i + 1);
      if (letter == '/') {
        takeComment(i, next);
      } else if (letter == '\n' || letter == '\r') {
        followsValue_ = false;
      } else if (letter == ',') {
        awaitsKey_ = !scopes_.back().isList;
        followsComma_ = true;
      } else if (letter == '}' || letter == ']') {
        close();
      } else if (letter != ':' && letter > ' ') {
        if (std::string_view("\"{[").find(letter) == std::string_view::npos)
          next = std::min(text_.find_first_of(" \t\r\n,]}/", i), text_.size());
        takeToken(text_.substr(i, next - i));
      }
      i = next;
    }
    place(&CommentsOfValue::behind);
    return std::move(comments_);
  }

 private:
  struct Scope {
    bool isList = false;
    std::size_t count = 0;
    std::string_view key;  // in its quotes
  };

  // Gives those that wait to the value that was begun last.
  void place(std::vector<std::string> CommentsOfValue::* side) {
    if (waiting_.empty()) return;
    json::json_pointer pointer;
    for (const Scope& scope : scopes_)
      pointer /= scope.isList ? std::to_string(scope.count - 1) : json::parse(scope.key).get<std::string>();
    appendTo(comments_[pointer.to_string()].*side, std::exchange(waiting_, {}));
  }

  void takeComment(std::size_t start, std::size_t end) {
    std::string& comment = waiting_.emplace_back(text_.substr(start, end - start));
    std::erase(comment, '\r');
    const std::size_t next = text_.find_first_not_of(" \t", end);
    const bool leadsOn = followsComma_ && next != std::string_view::npos &&
                         std::string_view("\r\n/]}").find(text_[next]) == std::string_view::npos;
    if (followsValue_ && !leadsOn) place(&CommentsOfValue::behind);
  }

  void takeToken(std::string_view token) {
    const bool isKey = std::exchange(awaitsKey_, token == "{");
    if (isKey) scopes_.back().key = token;
    if (!scopes_.empty()) ++scopes_.back().count;
    place(&CommentsOfValue::above);
    const bool opens = token == "{" || token == "[";
    if (opens) scopes_.push_back({token == "["});
    followsValue_ = !isKey && !opens;
    followsComma_ = false;
  }

  void close() {
    scopes_.pop_back();
    place(&CommentsOfValue::last);
    followsValue_ = true;
    awaitsKey_ = followsComma_ = false;
  }

  std::string_view text_;
  std::vector<Scope> scopes_;
  std::vector<std::string> waiting_;
  Comments comments_;
  bool awaitsKey_ = false, followsValue_ = false, followsComma_ = false;
};

bool holds(const json& root, const json::json_pointer& pointer) {
  try {
    return root.contains(pointer);
  } catch (const json::exception&) {
    return false;  // such as an index that is too long for a number
  }
}

}  // namespace

std::size_t skipOpaque(std::string_view text, std::size_t i) {
  const std::string_view rest = text.substr(i);
  if (rest.starts_with("//")) return std::min(text.find_first_of("\r\n", i), text.size());
  if (rest.starts_with("/*")) return std::min(text.find("*/", i + 2), text.size() - 2) + 2;
  if (!rest.starts_with('"')) return i;
  for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
  return std::min(i + 1, text.size());
}

void CommentsOfValue::append(const CommentsOfValue& other) {
  appendTo(above, other.above);
  appendTo(behind, other.behind);
  appendTo(last, other.last);
}

std::vector<std::string> CommentsOfValue::all() const {
  std::vector<std::string> texts = above;
  appendTo(texts, last);
  appendTo(texts, behind);
  return texts;
}

Comments commentsOf(std::string_view text) { return CommentScanner(text).scan(); }

Comments fittedTo(const json& root, const Comments& comments) {
  Comments fitted;
  for (const auto& [path, texts] : comments) {
    json::json_pointer pointer(path);
    while (!holds(root, pointer)) pointer.pop_back();
    CommentsOfValue& kept = fitted[pointer.to_string()];
    kept.append(pointer.to_string() == path ? texts : CommentsOfValue{.last = texts.all()});
    if (!root[pointer].is_structured()) appendTo(kept.above, std::exchange(kept.last, {}));
  }
  return fitted;
}

}  // namespace relief::game
