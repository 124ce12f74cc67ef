// Base64, as RFC 4648 gives it.
#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace relief::game {

[[nodiscard]] std::string encodeBase64(std::string_view bytes);

// White space is passed over. The error is the offset of the first character that does not belong.
[[nodiscard]] tl::expected<std::string, std::size_t> decodeBase64(std::string_view text);

}  // namespace relief::game
