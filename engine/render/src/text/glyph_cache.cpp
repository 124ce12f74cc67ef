#include "text/glyph_cache.hpp"

#include <algorithm>
#include <relief/core/log.hpp>
#include <utility>

namespace relief::render {
namespace {

// The cache grows past this only for the letters of one frame.
constexpr std::size_t kGlyphBudget = std::size_t{8} << 20U;

// A square brush, so that the outline of a pixel font keeps to its grid.
Pixels thickened(const Pixels& pixels, int by) {
  Pixels thick = pixels;
  for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
    const Pixels thin = std::exchange(thick, Pixels(thick.size() + 2 * by * way, {255, 255, 255, 0}));
    for (int i = 0; const Color color : thin.data()) {
      for (int step = 0; step <= 2 * by; ++step) {
        Color& covered = thick.at((i % thin.width()) + (step * way.x), (i / thin.width()) + (step * way.y));
        covered.a = std::max(covered.a, color.a);
      }
      ++i;
    }
  }
  return thick;
}

}  // namespace

std::size_t GlyphCache::Glyph::bytes() const {
  constexpr std::size_t kBookkeeping = 512;
  return kBookkeeping + (sizeof(Color) * letter.size.x * letter.size.y);
}

// It frees a quarter of the budget at a time, so that most frames have nothing to sort.
void GlyphCache::endFrame() {
  const std::uint64_t ended = frame_++;
  if (glyphBytes_ <= kGlyphBudget) return;
  std::vector<decltype(glyphs_)::iterator> resting;
  for (auto entry = glyphs_.begin(); entry != glyphs_.end(); ++entry) {
    if (entry->second.frame < ended) resting.push_back(entry);
  }
  std::ranges::stable_sort(resting, {}, [](const auto& entry) { return entry->second.frame; });
  for (const auto& entry : resting) {
    if (glyphBytes_ <= kGlyphBudget / 4 * 3) break;
    if (const Letter& letter = entry->second.letter; letter.size.x > 0) {
      images_.remove(letter.image);
      if (!images_.contains(letter.image)) atlas_.forget(letter.image);
    }
    glyphBytes_ -= entry->second.bytes();
    glyphs_.erase(entry);
  }
}

const GlyphCache::Glyph& GlyphCache::glyphOf(const Key& key, FontFace& face) {
  const auto [entry, isNew] = glyphs_.try_emplace(key);
  Glyph& glyph = entry->second;
  glyph.frame = frame_;
  if (!isNew) return glyph;
  const FontFace::Drawn drawn = face.draw(key.glyph, key.size);
  glyph.advance = drawn.advance;
  if (!drawn.pixels.data().empty()) {
    const Pixels pixels = thickened(drawn.pixels, key.outline);
    if (const Result<ImageId> image = images_.shareImage(pixels)) {
      glyph.letter = {*image, drawn.corner - key.outline, pixels.size()};
      static_cast<void>(atlas_.image(*image));  // This has it sent before the next frame is drawn.
    } else if (!std::exchange(saidFull_, true)) {
      log(LogLevel::Warning, "the atlas is full, so new letters are not drawn");
    }
  }
  glyphBytes_ += glyph.bytes();
  return glyph;
}

}  // namespace relief::render
