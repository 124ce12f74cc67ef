// Sets a scene's text as images of the atlas: it shapes the runs, breaks them into lines and orders each
// line.
#pragma once

#include <relief/core/detail/repair.hpp>
#include <relief/render/text.hpp>

#include "text/glyph_cache.hpp"
#include "text/line_breaks.hpp"
#include "text/shaper.hpp"

namespace relief::render {

class Typesetter {
 public:
  struct Set {
    // Their corners count from the text's top left. Outlines come first. They last until the next call.
    std::span<const Letter> letters;
    glm::ivec2 size;
  };

  Typesetter(const Assets& store, Atlas& atlas)
      : store_(*store.store()), atlas_(atlas), cache_(store, atlas) {}

  // Call this when nothing shows the letters that were set so far.
  void endFrame() { cache_.endFrame(); }
  // Sets `text` and then the runs in pixels, of which there are `scale` to one of the style's units.
  [[nodiscard]] Set set(std::string_view text, std::span<const TextRun> runs, TextStyle style, float scale,
                        detail::WarnedFields& warned);
  // Returns the boxes of what was set last, in pixels, and an empty one at its end.
  [[nodiscard]] std::vector<TextLayout::Character> characters() const;

 private:
  struct Look {
    std::uint32_t font;  // This is its slot.
    int size;
    Color color;
    std::optional<ImageId> image;
    glm::ivec2 imageSize{0};
  };
  // Lengths along a line are in 64ths of a pixel, here and below.
  struct PointInfo {
    std::size_t offset = 0;  // It starts at this byte.
    std::uint32_t look = 0, font = 0;
    bool isTab = false;
    std::int8_t baseLevel = 0;
    std::uint32_t line = 0;
    std::size_t character = 0;  // It is part of the character with this number.
    std::int64_t left = 0, advance = 0;
  };
  struct Glyph {
    GlyphCache::Key key{};
    std::uint32_t cluster = 0;
    int advance = 0;
    glm::ivec2 offset{0};
    std::int64_t left = 0;
  };
  struct Line {
    std::uint32_t first, end;  // These index the code points.
    std::uint32_t hanging;     // The spaces from here on lie past the line's end, and take no room.
    int indent = 0, top = 0, ascent = 0, height = 0, width = 0;
  };

  // Returns the slot of the font to use, or nothing if it was removed.
  [[nodiscard]] std::optional<std::uint32_t> slotFor(FontId font) const;
  [[nodiscard]] FontFace& faceAt(std::uint32_t slot) const { return *store_.fonts.at(slot).face; }
  // Returns the font or its first fallback that has the code point, or else the font.
  [[nodiscard]] std::uint32_t fontWith(char32_t point, std::uint32_t font) const;
  [[nodiscard]] bool startsParagraph(std::size_t point) const { return breaks_[point] == Break::Forced; }
  void addRun(std::string_view text, const Look& look);
  void analyse(TextDirection direction);
  void shapeRuns();

  // These are in typesetter_lines.cpp.
  void shareAdvances();
  void breakLines(int width);
  void orderLine(Line& line);
  // Returns the size of them all.
  glm::ivec2 placeLines(const TextStyle& style);
  void addLetters(const TextStyle& style, int outline);

  AssetStore& store_;
  Atlas& atlas_;
  GlyphCache cache_;
  std::size_t bytes_ = 0;
  std::vector<Look> looks_;
  // These five have an entry for each code point.
  std::vector<char32_t> points_;
  std::vector<PointInfo> infos_;
  std::vector<Break> breaks_;
  std::vector<std::int8_t> levels_;
  std::vector<std::uint32_t> scripts_;
  std::vector<ShapedGlyph> shaped_;
  std::vector<Glyph> glyphs_;  // They are in the order of their clusters.
  std::vector<Line> lines_;
  std::vector<std::uint32_t> order_;
  std::vector<Letter> letters_;
};

}  // namespace relief::render
