// A scene's fonts. It sets text as images of the atlas, each made when it is first needed.
#pragma once

#include <map>
#include <relief/core/detail/repair.hpp>
#include <relief/render/text.hpp>

#include "assets/atlas.hpp"
#include "assets/font_face.hpp"

namespace relief::render {

class Typesetter {
 public:
  struct Letter {
    ImageId image;
    glm::ivec2 corner, size;  // They count from the text's top left, with y down.
    Color color;
  };
  struct Set {
    std::span<const Letter> letters;  // Outlines come first. They last until the next call.
    glm::ivec2 size;
  };

  explicit Typesetter(Atlas& atlas) : atlas_(atlas) {}

  [[nodiscard]] Result<FontId> add(const std::filesystem::path& file, std::optional<FontId> fallback);
  // In pixels, of which there are `scale` to one of the style's units.
  [[nodiscard]] Set set(std::string_view text, TextStyle style, float scale, detail::WarnedFields& warned);

 private:
  struct Font {
    FontFace face;
    std::optional<FontId> fallback;
  };
  struct Key {
    std::size_t font;
    std::uint32_t glyph;
    int size, outline;
    friend auto operator<=>(const Key&, const Key&) = default;
  };
  struct Glyph {
    Letter letter;  // Its corner counts from the pen.
    int advance;
  };
  struct Placed {
    Key key;
    int left, right, line;  // The pen is at `left` before it, and at `right` after.
    bool isSpace;
  };

  [[nodiscard]] Key keyOf(char32_t letter, FontId font, int size) const;
  const Glyph& glyphOf(const Key& key);
  // Returns how many lines there are.
  int breakLines(std::string_view text, FontId font, int size, int width);

  Atlas& atlas_;
  std::vector<Font> fonts_;
  std::map<Key, Glyph> glyphs_;
  std::vector<Placed> placed_;
  std::vector<int> widths_;
  std::vector<Letter> letters_;
  bool saidFull_ = false;
};

}  // namespace relief::render
