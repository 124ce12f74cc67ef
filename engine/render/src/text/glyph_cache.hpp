// Holds glyphs as images of the atlas. Each is drawn when it is first needed at a size, and those that have
// rested longest are removed when the cache outgrows its budget.
#pragma once

#include <map>

#include "assets/asset_store.hpp"
#include "assets/atlas.hpp"

namespace relief::render {

struct Letter {
  ImageId image;
  glm::ivec2 corner, size;  // They are in pixels, with y down.
  Color color;
  bool isMagnified = false;  // Its image is a glyph of a smaller size.
};

class GlyphCache {
 public:
  struct Key {
    std::uint32_t font;      // This is its slot.
    std::uint64_t revision;  // This tells it from the slot's other fonts.
    std::uint32_t glyph;
    int size, outline;
    friend auto operator<=>(const Key&, const Key&) = default;
  };

  GlyphCache(const Assets& store, Atlas& atlas) : images_(store.share()), atlas_(atlas) {}

  // Call this when nothing shows the glyphs that were taken so far.
  void endFrame();
  // This draws nothing, so measuring takes no room in the atlas.
  [[nodiscard]] int advanceOf(const Key& key, FontFace& face);
  // Its corner counts from the pen.
  [[nodiscard]] Letter letterOf(Key key, FontFace& face);

 private:
  struct Glyph {
    std::optional<Letter> letter;
    std::optional<int> advance;
    std::uint64_t frame = 0;  // It was last used in this one.

    [[nodiscard]] std::size_t bytes() const;
  };

  Glyph& use(const Key& key);
  const Letter& drawn(const Key& key, FontFace& face);
  // Returns whether a large size is new in a frame that follows one with other large sizes.
  bool isPassing(int size);

  Assets images_;  // It holds those of the glyphs.
  Atlas& atlas_;
  std::map<Key, Glyph> glyphs_;
  std::size_t glyphBytes_ = 0;
  std::uint64_t frame_ = 0;
  std::vector<int> largeSizes_, lastLargeSizes_;
  bool saidFull_ = false;
};

}  // namespace relief::render
