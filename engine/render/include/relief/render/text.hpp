// How text is set. It is UTF-8, shaped for its script, and ordered and broken into lines by Unicode's rules.
// What is not valid, or not in the font, shows as the font's box. No text is ever read as markup, except by
// Markup::parse.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>
#include <relief/render/detail/asset_number.hpp>
#include <string>
#include <vector>

namespace relief::render {

struct Rect {
  glm::vec2 origin{0.0f}, size{0.0f};
};

enum class FontId : std::uint32_t { First };

enum class Align : std::uint8_t { Left, Center, Right };

// With Auto, each paragraph runs the way of its first letter.
enum class TextDirection : std::uint8_t { Auto, LeftToRight, RightToLeft };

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
  TextDirection direction = TextDirection::Auto;
  // Only this many characters are drawn, each where it will be once all are, as by a typewriter.
  std::size_t reveal = SIZE_MAX;
};

// A part of a text. What it leaves out is as the style has it, and the style's alpha fades it too.
struct TextRun {
  std::string text;
  std::optional<Color> color;
  std::optional<FontId> font;
  std::optional<float> size;
  std::optional<ImageId>
      image;  // It is shown in place of the text, as high as the size, and counts as one byte.
};

// Where a text's characters lie, from its top left corner. A letter with its accents is one character.
struct TextLayout {
  struct Character {
    std::size_t offset = 0;  // It starts at this byte.
    Rect box;                // It is as high as its line.
    bool isRightToLeft = false;
  };

  // Returns the number of the character that holds that byte, or the count of them for the end.
  [[nodiscard]] std::size_t indexOf(std::size_t offset) const;
  // Returns the caret before that byte, which has no width.
  [[nodiscard]] Rect caretAt(std::size_t offset) const;
  // Returns the byte whose caret is nearest to that point, in the nearest line.
  [[nodiscard]] std::size_t offsetAt(glm::vec2 point) const;

  glm::vec2 size{0.0f};
  std::vector<Character>
      characters;  // They are in the order of the text. An empty one at the end is its last caret.
};

// Makes runs from a writer's text, such as "Take the [gold]key[/], {0}. It costs 3 [coin]."
struct Markup {
  // `[name]` starts the look of that name, and `[/]` ends the last that was started. A look with an image is
  // just shown. `{0}` is the first of `values`, which is never read as markup and cannot reorder the text
  // round it. `[[` and `{{` stand for the signs themselves. An error gives the byte and the cause.
  [[nodiscard]] Result<std::vector<TextRun>> parse(std::string_view text,
                                                   std::initializer_list<std::string_view> values = {}) const;

  std::map<std::string, TextRun, std::less<>> looks;
};

}  // namespace relief::render
