// std::from_chars for a double, which libc++ lacks before version 20.
#pragma once

#include <charconv>
#include <string_view>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace relief::game {

// Returns whether all of the text is a number.
[[nodiscard]] inline bool readReal(std::string_view text, double& value) {
#ifdef __cpp_lib_to_chars
  using std::from_chars;
#else
  using fast_float::from_chars;
#endif
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace relief::game
