// Turns code points into glyphs, and finds which way each runs. With RELIEF_WITH_SHAPING that is the work of
// HarfBuzz and FriBidi. Without, each code point is one glyph, and all run left to right.
#pragma once

#include <relief/render/text.hpp>
#include <span>
#include <vector>

#include "assets/font_face.hpp"

namespace relief::render {

// Its lengths are in 64ths of a pixel, with y down.
struct ShapedGlyph {
  std::uint32_t glyph = 0;
  std::uint32_t cluster = 0;  // This is the index of the first code point that it stands for.
  // The pen moves by this much, plus the glyph's own hinted advance unless it is a mark.
  int spacing = 0;
  bool isMark = false;
  glm::ivec2 offset{0};
};

// Returns whether it is a control or a format character, which has no picture.
[[nodiscard]] bool isInvisible(char32_t point);

// Gives each code point of a paragraph its embedding level, which is odd where it runs right to left, and a
// number for its script. Returns the paragraph's own level.
int analyseParagraph(std::span<const char32_t> text, TextDirection direction, std::span<std::int8_t> levels,
                     std::span<std::uint32_t> scripts);

struct ShapingRun {
  std::span<const char32_t> text;  // What lies round the run decides how its ends join.
  std::uint32_t first = 0, end = 0;
  std::uint32_t script = 0;
  bool isRightToLeft = false;
  int size = 0;
};

// Appends the run's glyphs in the order of the text.
void shape(const ShapingRun& run, FontFace& face, std::vector<ShapedGlyph>& glyphs);

}  // namespace relief::render
