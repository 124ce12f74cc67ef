// Where a line may break, by Unicode's Standard Annex 14.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace relief::render {

// It tells what lies between a code point and the one before it.
enum class Break : std::uint8_t {
  Nothing,  // They are one character to a reader, as a letter and its accent are.
  Forbidden,
  Allowed,
  Forced,
};

// Replaces `breaks` with an entry for each code point. The first is Forbidden.
void findLineBreaks(std::span<const char32_t> text, std::vector<Break>& breaks);

}  // namespace relief::render
