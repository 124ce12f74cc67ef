#include "golden/markup.hpp"

#include "content/io/utf8.hpp"

namespace relief::game {

std::string escapedMarkup(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view letter = text.substr(0, utf8Length(text));
    switch (text.front()) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      case '\n': result += "&#10;"; break;
      default: {
        const bool isAllowed = letter >= " " && letter != "\xef\xbf\xbe" && letter != "\xef\xbf\xbf";
        result += isAllowed ? letter : "\xef\xbf\xbd";
      }
    }
    text.remove_prefix(letter.empty() ? 1 : letter.size());
  }
  return result;
}

}  // namespace relief::game
