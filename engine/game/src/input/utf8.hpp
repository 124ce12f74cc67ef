// The little of UTF-8 that typed text and the reports need.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace relief::game {

inline std::string utf8Of(std::uint32_t point) {
  if (point < 0x80) return {static_cast<char>(point)};
  const unsigned following = 1 + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
  std::string text{static_cast<char>((0xff80U >> following) | (point >> (6 * following)))};
  for (unsigned i = following; i-- > 0;) text += static_cast<char>(0x80U | ((point >> (6 * i)) & 63U));
  return text;
}

// Returns how many bytes the text's first character has, or 0 if they are not UTF-8. There must be a first
// byte.
inline std::size_t utf8Length(std::string_view text) {
  const std::uint32_t lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  const std::size_t length = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
  std::uint32_t point = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1))
    point = (point << 6U) | (static_cast<unsigned char>(byte) & 63U);
  const bool isCharacter = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
  return isCharacter && utf8Of(point) == text.substr(0, length) ? length : 0;
}

}  // namespace relief::game
