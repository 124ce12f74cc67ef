// Decompresses data, or refuses it with the cause. Each stops soon after it is past `limit` bytes.
#pragma once

#include "content/io/source.hpp"

namespace relief::game {

// zlib or gzip. `format` names it in a message.
[[nodiscard]] std::string inflated(std::string_view packed, std::size_t limit, std::string_view format,
                                   const Place& place);
// The same, keeping nothing.
[[nodiscard]] std::size_t inflatedSize(std::string_view packed, std::size_t limit, std::string_view format,
                                       const Place& place);
[[nodiscard]] std::string fromZstd(std::string_view packed, std::size_t limit, const Place& place);

}  // namespace relief::game
