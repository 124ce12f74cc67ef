// How text is set. It is UTF-8, and runs left to right with the font's kerning. What is not valid, or not in
// the font, shows as the font's box.
#pragma once

#include <cstdint>
#include <relief/core/pixels.hpp>
#include <relief/render/detail/asset_number.hpp>

namespace relief::render {

enum class FontId : std::uint32_t { First };

enum class Align : std::uint8_t { Left, Center, Right };

inline constexpr int kMaxTextSize = 1024;

struct TextStyle {
  FontId font = FontId::First;
  float size = 16;  // This is the size of the em. Letters are drawn anew for each whole size, and cached.
  Color color = kWhite;
  Align align = Align::Left;
  float width = 0;    // above 0, lines break to fit it
  float leading = 1;  // multiplies the font's own line height
  Color outline = kTransparent;
  float outlineWidth = 1;
};

}  // namespace relief::render
