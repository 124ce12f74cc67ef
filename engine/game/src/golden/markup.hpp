// What the HTML and XML reports share.
#pragma once

#include <string>
#include <string_view>

namespace relief::game {

// Returns the text as it can stand in an element or a quoted attribute. A byte that XML forbids, or that is
// not UTF-8, as a file's name may have, becomes U+FFFD.
[[nodiscard]] std::string escapedMarkup(std::string_view text);

}  // namespace relief::game
