// The little of UTF-8 that the readers, typed text and the reports need.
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

// Returns the text with a space for each control character or line end, and without what is not UTF-8.
inline std::string asOneLine(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t length = utf8Length(text);
    if (!text.starts_with("\r\n")) line += text < " " || text[0] == '\x7f' ? " " : text.substr(0, length);
    text.remove_prefix(length > 0 ? length : 1);
  }
  return line;
}

// Returns the capital of a Latin, Greek or Cyrillic letter that is on a key, as the key's cap shows it.
inline std::string keyCapOf(std::string letter) {
  const auto byte = [&](std::size_t i) { return std::uint32_t{static_cast<unsigned char>(letter[i])}; };
  if (letter.empty() || letter.size() > 2 || utf8Length(letter) != letter.size()) return letter;
  const std::uint32_t point = letter.size() == 1 ? byte(0) : ((byte(0) & 31U) << 6U) | (byte(1) & 63U);
  const auto within = [&](std::uint32_t first, std::uint32_t last) {
    return point >= first && point <= last;
  };
  if (within(0x450, 0x45f)) return utf8Of(point - 0x50);
  const bool isSmall = within('a', 'z') || within(0xe0, 0xfe) || within(0x3b1, 0x3c9) || within(0x430, 0x44f);
  return isSmall && point != 0xf7 && point != 0x3c2 ? utf8Of(point - 0x20) : letter;
}

}  // namespace relief::game
