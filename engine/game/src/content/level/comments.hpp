// The comments of a JSON file, each tied to the value that it stands by, so that saving can put them back.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace relief::game {

// Each text has its `//`, or its `/*` and `*/`.
struct CommentsOfValue {
  std::vector<std::string> above;
  std::vector<std::string> behind;  // on the line where the value ends
  std::vector<std::string> last;    // inside a list or an object, after all that it holds

  void append(const CommentsOfValue& other);
  [[nodiscard]] std::vector<std::string> all() const;
};

// By the JSON pointer of their value.
using Comments = std::map<std::string, CommentsOfValue>;

// The text must be valid JSON, but for comments and trailing commas.
[[nodiscard]] Comments commentsOf(std::string_view text);
// Those of a value that `root` lacks, such as a default, go to the nearest one round it.
[[nodiscard]] Comments fittedTo(const nlohmann::json& root, const Comments& comments);

// Just past the string or comment that starts at `i`; `i` itself if none does.
[[nodiscard]] std::size_t skipOpaque(std::string_view text, std::size_t i);

}  // namespace relief::game
