// Sets a scene's text as images of the atlas. Each letter is drawn when it is first needed at a size, and
// those that have rested longest are removed when the cache outgrows its budget.
#pragma once

#include <map>
#include <relief/core/detail/repair.hpp>
#include <relief/render/text.hpp>

#include "assets/asset_store.hpp"
#include "assets/atlas.hpp"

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

  Typesetter(const Assets& store, Atlas& atlas)
      : images_(store.share()), store_(*store.store()), atlas_(atlas) {}

  // Call this when nothing shows the letters that were set so far.
  void endFrame();
  // In pixels, of which there are `scale` to one of the style's units.
  [[nodiscard]] Set set(std::string_view text, TextStyle style, float scale, detail::WarnedFields& warned);

 private:
  struct Key {
    std::uint32_t font;      // This is its slot.
    std::uint64_t revision;  // This tells it from the slot's other fonts.
    std::uint32_t glyph;
    int size, outline;
    friend auto operator<=>(const Key&, const Key&) = default;
  };
  struct Glyph {
    Letter letter;  // Its corner counts from the pen.
    int advance;
    std::uint64_t frame;  // It was last used in this one.

    [[nodiscard]] std::size_t bytes() const;
  };
  struct Placed {
    Key key;
    int left, right, line;  // The pen is at `left` before it, and at `right` after.
    bool isSpace;
  };

  // Returns the slot of the font to use, or nothing if it was removed.
  [[nodiscard]] std::optional<std::uint32_t> slotFor(FontId font) const;
  [[nodiscard]] FontFace& faceAt(std::uint32_t slot) const { return *store_.fonts.at(slot).face; }
  [[nodiscard]] Key keyOf(char32_t letter, std::uint32_t font, int size) const;
  const Glyph& glyphOf(const Key& key);
  // Returns how many lines there are.
  int breakLines(std::string_view text, std::uint32_t font, int size, int width);

  Assets images_;  // It holds those of the letters.
  AssetStore& store_;
  Atlas& atlas_;
  std::map<Key, Glyph> glyphs_;
  std::size_t glyphBytes_ = 0;
  std::uint64_t frame_ = 0;
  std::vector<Placed> placed_;
  std::vector<int> widths_;
  std::vector<Letter> letters_;
  bool saidFull_ = false;
};

}  // namespace relief::render
