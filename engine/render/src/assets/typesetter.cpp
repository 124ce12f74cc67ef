#include "assets/typesetter.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <relief/core/log.hpp>

#include "scene/checks.hpp"

namespace relief::render {
namespace {

constexpr char32_t kReplacement = 0xfffd;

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

Result<FontId> Typesetter::add(const std::filesystem::path& file, std::optional<FontId> fallback) {
  expect(!fallback || static_cast<std::size_t>(*fallback) < fonts_.size(), "UnknownFont",
         "the font is not of this scene");
  return FontFace::open(file).map([&](FontFace&& face) {
    fonts_.push_back({std::move(face), fallback});
    return static_cast<FontId>(fonts_.size() - 1);
  });
}

Typesetter::Key Typesetter::keyOf(char32_t letter, FontId font, int size) const {
  for (std::optional<FontId> next = font; next;) {
    const auto index = static_cast<std::size_t>(*next);
    if (const std::uint32_t glyph = fonts_[index].face.glyphOf(letter)) return {index, glyph, size, 0};
    next = fonts_[index].fallback;
  }
  return {static_cast<std::size_t>(font), 0, size, 0};
}

const Typesetter::Glyph& Typesetter::glyphOf(const Key& key) {
  const auto [entry, isNew] = glyphs_.try_emplace(key);
  if (!isNew) return entry->second;
  const FontFace::Drawn drawn = fonts_[key.font].face.draw(key.glyph, key.size);
  entry->second.advance = drawn.advance;
  if (drawn.pixels.data().empty()) return entry->second;
  const Pixels pixels = thickened(drawn.pixels, key.outline);
  if (const Result<ImageId> image = atlas_.add(pixels, {{0, 0}, pixels.size()}, {})) {
    entry->second.letter = {*image, drawn.corner - key.outline, pixels.size()};
  } else if (!std::exchange(saidFull_, true)) {
    log(LogLevel::Warning, "the atlas is full, so new letters are not drawn");
  }
  return entry->second;
}

// After the last space that fits, or with none within the word.
int Typesetter::breakLines(std::string_view text, FontId font, int size, int width) {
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
      pen += fonts_[key.font].face.kerning(placed_.back().key.glyph, key.glyph, size);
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
  expect(static_cast<std::size_t>(style.font) < fonts_.size(), "UnknownFont", "the scene has no such font");
  Repair repair(warned, "a text");
  repair.amount(style.size, "size", TextStyle{}.size);
  repair.amount(style.width, "width", 0);
  repair.amount(style.outlineWidth, "outlineWidth", 0);
  repair.clamp(style.leading, "leading", 0, 100, TextStyle{}.leading);
  const auto pixels = [&](float units, float least, float most) {
    return static_cast<int>(std::lround(std::clamp(units * scale, least, most)));
  };
  const int size = pixels(style.size, 1, kMaxTextSize);
  const int lines = breakLines(text, style.font, size, pixels(style.width, 0, kLongest));
  widths_.assign(lines, 0);
  for (const Placed& placed : placed_) {
    if (!placed.isSpace) widths_[placed.line] = placed.right;
  }
  const int widest = std::ranges::max(widths_);
  const auto [ascent, height] = fonts_[static_cast<std::size_t>(style.font)].face.lines(size);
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
