// For the engine's own use. The reader of levels and the store of effects must accept the same names.
#pragma once

#include <string_view>

namespace relief::detail {

[[nodiscard]] inline bool isGlslName(std::string_view name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  return !name.empty() && name.find_first_not_of(kLetters) == std::string_view::npos && name[0] > '9';
}

}  // namespace relief::detail
