// Decompresses data, or refuses it with the cause. Both stop soon after they are past `limit` bytes.
#pragma once

#include "content/source.hpp"

namespace relief::game {

// zlib or gzip. `format` names it in a message.
[[nodiscard]] std::string inflated(std::string_view packed, std::size_t limit, std::string_view format,
                                   const Place& place);
[[nodiscard]] std::string fromZstd(std::string_view packed, std::size_t limit, const Place& place);

}  // namespace relief::game
