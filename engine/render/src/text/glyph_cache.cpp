#include "text/glyph_cache.hpp"

#include <algorithm>
#include <cmath>
#include <relief/core/log.hpp>
#include <utility>

namespace relief::render {
namespace {

// The cache grows past this only for the letters of one frame.
constexpr std::size_t kGlyphBudget = std::size_t{8} << 20U;
// While text grows or shrinks past this size it is magnified, since each size would take megabytes.
constexpr int kLargestPassingSize = 256;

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
  return kBookkeeping + (letter ? sizeof(Color) * letter->size.x * letter->size.y : 0);
}

// It frees a quarter of the budget at a time, so that most frames have nothing to sort.
void GlyphCache::endFrame() {
  const std::uint64_t ended = frame_++;
  lastLargeSizes_.swap(largeSizes_);
  largeSizes_.clear();
  if (glyphBytes_ <= kGlyphBudget) return;
  std::vector<decltype(glyphs_)::iterator> resting;
  for (auto entry = glyphs_.begin(); entry != glyphs_.end(); ++entry) {
    if (entry->second.frame < ended) resting.push_back(entry);
  }
  std::ranges::stable_sort(resting, {}, [](const auto& entry) { return entry->second.frame; });
  for (const auto& entry : resting) {
    if (glyphBytes_ <= kGlyphBudget / 4 * 3) break;
    if (const Letter letter = entry->second.letter.value_or(Letter{}); letter.size.x > 0) {
      images_.remove(letter.image);
      if (!images_.contains(letter.image)) atlas_.forget(letter.image);
    }
    glyphBytes_ -= entry->second.bytes();
    glyphs_.erase(entry);
  }
}

GlyphCache::Glyph& GlyphCache::use(const Key& key) {
  const auto [entry, isNew] = glyphs_.try_emplace(key);
  entry->second.frame = frame_;
  if (isNew) glyphBytes_ += entry->second.bytes();
  return entry->second;
}

int GlyphCache::advanceOf(const Key& key, FontFace& face) {
  std::optional<int>& advance = use(key).advance;
  return advance ? *advance : advance.emplace(face.advance(key.glyph, key.size));
}

const Letter& GlyphCache::drawn(const Key& key, FontFace& face) {
  Glyph& glyph = use(key);
  if (glyph.letter) return *glyph.letter;
  glyphBytes_ -= glyph.bytes();
  Letter& letter = glyph.letter.emplace();
  const FontFace::Drawn thin = face.draw(key.glyph, key.size);
  if (!thin.pixels.data().empty()) {
    const Pixels pixels = thickened(thin.pixels, key.outline);
    if (const Result<ImageId> image = images_.shareImage(pixels)) {
      letter = {*image, thin.corner - key.outline, pixels.size()};
      static_cast<void>(atlas_.image(*image));  // This has it sent before the next frame is drawn.
    } else if (!std::exchange(saidFull_, true)) {
      log(LogLevel::Warning, "the atlas is full, so new letters are not drawn");
    }
  }
  glyphBytes_ += glyph.bytes();
  return letter;
}

bool GlyphCache::isPassing(int size) {
  if (size <= kLargestPassingSize) return false;
  if (std::ranges::count(largeSizes_, size) == 0) largeSizes_.push_back(size);
  return !lastLargeSizes_.empty() && std::ranges::count(lastLargeSizes_, size) == 0;
}

Letter GlyphCache::letterOf(Key key, FontFace& face) {
  if (!face.isScalable() || !isPassing(key.size)) return drawn(key, face);
  const float scale = static_cast<float>(std::exchange(key.size, kLargestPassingSize)) / kLargestPassingSize;
  key.outline = static_cast<int>(std::ceil(static_cast<float>(key.outline) / scale));
  const Letter& small = drawn(key, face);
  return {small.image, glm::round(glm::vec2(small.corner) * scale), glm::round(glm::vec2(small.size) * scale),
          small.color, true};
}

}  // namespace relief::render
