#include "assets/typesetter.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <relief/core/log.hpp>

#include "scene/checks.hpp"

namespace relief::render {
namespace {

constexpr char32_t kReplacement = 0xfffd;
// The cache grows past this only for the letters of one frame.
constexpr std::size_t kGlyphBudget = std::size_t{8} << 20U;
constexpr int kMostFallbacks = 64;

// A byte that starts no valid letter is taken alone.
char32_t takeLetter(std::string_view& text) {
  constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead;
  if (length == 1 || length > 4 || length - 1 > text.size()) return kReplacement;
  char32_t letter = lead & (0x7fU >> length);
  for (const unsigned char next : text.substr(0, length - 1)) {
    if (next >> 6U != 2) return kReplacement;
    letter = (letter << 6U) | (next & 0x3fU);
  }
  text.remove_prefix(length - 1);
  return letter >= kLeast.at(length) ? letter : kReplacement;
}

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

std::size_t Typesetter::Glyph::bytes() const {
  constexpr std::size_t kBookkeeping = 512;
  return kBookkeeping + (sizeof(Color) * letter.size.x * letter.size.y);
}

// It frees a quarter of the budget at a time, so that most frames have nothing to sort.
void Typesetter::endFrame() {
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

// FontId::First is the default of a style, so it goes on to mean some font for as long as there is one.
std::optional<std::uint32_t> Typesetter::slotFor(FontId font) const {
  if (store_.fonts.find(font) != nullptr) return slotOf(font);
  for (std::uint32_t slot = 0; font == FontId::First && slot < store_.fonts.size(); ++slot) {
    if (store_.fonts.isUsed(slot)) return slot;
  }
  return std::nullopt;
}

Typesetter::Key Typesetter::keyOf(char32_t letter, std::uint32_t font, int size) const {
  std::uint32_t slot = font;
  for (int i = 0; i < kMostFallbacks; ++i) {
    const StoredFont& stored = store_.fonts.at(slot);
    if (const std::uint32_t glyph = faceAt(slot).glyphOf(letter))
      return {slot, stored.revision, glyph, size, 0};
    if (!stored.fallback || store_.fonts.find(*stored.fallback) == nullptr) break;
    slot = slotOf(*stored.fallback);
  }
  return {font, store_.fonts.at(font).revision, 0, size, 0};
}

const Typesetter::Glyph& Typesetter::glyphOf(const Key& key) {
  const auto [entry, isNew] = glyphs_.try_emplace(key);
  Glyph& glyph = entry->second;
  glyph.frame = frame_;
  if (!isNew) return glyph;
  const FontFace::Drawn drawn = faceAt(key.font).draw(key.glyph, key.size);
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

// After the last space that fits, or with none within the word.
int Typesetter::breakLines(std::string_view text, std::uint32_t font, int size, int width) {
  placed_.clear();
  int line = 0;
  int pen = 0;
  std::size_t lineStart = 0;
  std::size_t wordStart = 0;
  while (!text.empty()) {
    const char32_t letter = takeLetter(text);
    if (letter == '\n') {
      ++line;
      pen = 0;
      lineStart = wordStart = placed_.size();
    }
    if (letter < ' ' && letter != '\t') continue;
    const bool isSpace = letter <= ' ';
    const Key key = keyOf(isSpace ? U' ' : letter, font, size);
    if (placed_.size() > lineStart && placed_.back().key.font == key.font)
      pen += faceAt(key.font).kerning(placed_.back().key.glyph, key.glyph, size);
    placed_.push_back({key, pen, pen + (glyphOf(key).advance * (letter == '\t' ? 4 : 1)), line, isSpace});
    if (isSpace) wordStart = placed_.size();
    while (!isSpace && width > 0 && placed_.back().right > width && placed_.size() > lineStart + 1) {
      lineStart = wordStart > lineStart ? wordStart : placed_.size() - 1;
      ++line;
      const int shift = placed_[lineStart].left;
      for (Placed& moved : std::span(placed_).subspan(lineStart))
        moved = {moved.key, moved.left - shift, moved.right - shift, line, false};
    }
    pen = placed_.back().right;
  }
  return line + 1;
}

Typesetter::Set Typesetter::set(std::string_view text, TextStyle style, float scale,
                                detail::WarnedFields& warned) {
  constexpr float kLongest = 1e6f;
  constexpr float kThickest = 32;
  const auto lock = store_.core.lock();
  const std::optional<std::uint32_t> font = slotFor(style.font);
  if (!font) return {};
  Repair repair(warned, "a text");
  repair.amount(style.size, "size", TextStyle{}.size);
  repair.amount(style.width, "width", 0);
  repair.amount(style.outlineWidth, "outlineWidth", 0);
  repair.clamp(style.leading, "leading", 0, 100, TextStyle{}.leading);
  const auto pixels = [&](float units, float least, float most) {
    return static_cast<int>(std::lround(std::clamp(units * scale, least, most)));
  };
  const int size = pixels(style.size, 1, kMaxTextSize);
  const int lines = breakLines(text, *font, size, pixels(style.width, 0, kLongest));
  widths_.assign(lines, 0);
  for (const Placed& placed : placed_) {
    if (!placed.isSpace) widths_[placed.line] = placed.right;
  }
  const int widest = std::ranges::max(widths_);
  const auto [ascent, height] = faceAt(*font).lines(size);
  const auto step = static_cast<int>(std::lround(static_cast<float>(height) * style.leading));

  letters_.clear();
  const auto addAll = [&](int outline, Color color) {
    for (Placed placed : color.a > 0 ? std::span(placed_) : std::span<Placed>()) {
      placed.key.outline = outline;
      Letter letter = glyphOf(placed.key).letter;
      const int indent = (widest - widths_[placed.line]) * static_cast<int>(style.align) / 2;
      letter.corner += glm::ivec2(indent + placed.left, ascent + (placed.line * step));
      letter.color = color;
      if (letter.size.x > 0) letters_.push_back(letter);
    }
  };
  addAll(pixels(style.outlineWidth, 1, kThickest), style.outline);
  addAll(0, style.color);
  return {letters_, {widest, height + ((lines - 1) * step)}};
}

}  // namespace relief::render
