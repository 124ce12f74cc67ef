// The first half of typesetting: from runs of UTF-8 to glyphs in the order of the text.
#include "text/typesetter.hpp"

#include <algorithm>
#include <bit>

#include "scene/checks.hpp"

namespace relief::render {
namespace {

constexpr char32_t kReplacement = 0xfffd;
constexpr char32_t kInlineObject = 0xfffc;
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

int toPixels(float units, float scale, float least, float most) {
  return static_cast<int>(std::lround(std::clamp(units * scale, least, most)));
}

}  // namespace

// FontId::First is the default of a style, so it goes on to mean some font for as long as there is one.
std::optional<std::uint32_t> Typesetter::slotFor(FontId font) const {
  if (store_.fonts.find(font) != nullptr) return slotOf(font);
  for (std::uint32_t slot = 0; font == FontId::First && slot < store_.fonts.size(); ++slot) {
    if (store_.fonts.isUsed(slot)) return slot;
  }
  return std::nullopt;
}

std::uint32_t Typesetter::fontWith(char32_t point, std::uint32_t font) const {
  std::uint32_t slot = font;
  for (int i = 0; i < kMostFallbacks; ++i) {
    if (faceAt(slot).glyphOf(point) != 0) return slot;
    const std::optional<FontId> fallback = store_.fonts.at(slot).fallback;
    if (!fallback || store_.fonts.find(*fallback) == nullptr) break;
    slot = slotOf(*fallback);
  }
  return font;
}

void Typesetter::addRun(std::string_view text, const Look& look) {
  looks_.push_back(look);
  const auto add = [&](char32_t point, std::size_t offset) {
    points_.push_back(point == '\t' ? U' ' : point);
    infos_.push_back(
        {.offset = offset, .look = static_cast<std::uint32_t>(looks_.size() - 1), .isTab = point == '\t'});
  };
  if (look.image) add(kInlineObject, bytes_);
  for (std::string_view rest = look.image ? "" : text; !rest.empty();) {
    const std::size_t offset = bytes_ + text.size() - rest.size();
    add(takeLetter(rest), offset);
  }
  bytes_ += look.image ? 1 : text.size();
}

// A mark stays in the font of its letter if it can.
void Typesetter::analyse(TextDirection direction) {
  findLineBreaks(points_, breaks_);
  levels_.resize(points_.size());
  scripts_.resize(points_.size());
  for (std::size_t first = 0, end = 1; first < points_.size(); ++end) {
    if (end < points_.size() && !startsParagraph(end)) continue;
    const auto part = [&](auto& all) { return std::span(all).subspan(first, end - first); };
    const int base = analyseParagraph(part(points_), direction, part(levels_), part(scripts_));
    for (PointInfo& info : part(infos_)) info.baseLevel = static_cast<std::int8_t>(base);
    first = end;
  }
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const bool clings =
        i > 0 && (isInvisible(points_[i]) ||
                  (breaks_[i] == Break::Nothing && faceAt(infos_[i - 1].font).glyphOf(points_[i]) != 0));
    infos_[i].font = clings ? infos_[i - 1].font : fontWith(points_[i], looks_[infos_[i].look].font);
  }
}

// A change of colour does not end a run, so that letters join and kern across it.
void Typesetter::shapeRuns() {
  const auto kindOf = [this](std::size_t i) {
    const Look& look = looks_[infos_[i].look];
    return std::tuple(infos_[i].font, look.size, levels_[i], scripts_[i], look.image ? i + 1 : 0);
  };
  for (std::uint32_t first = 0, end = 1; first < points_.size(); ++end) {
    if (end < points_.size() && kindOf(end) == kindOf(first) && !startsParagraph(end)) continue;
    const Look& look = looks_[infos_[first].look];
    const std::uint32_t font = infos_[first].font;
    shaped_.clear();
    if (look.image) {
      glyphs_.push_back({.cluster = first, .advance = 64 * (look.imageSize.x + (look.size / 8))});
    } else {
      shape({points_, first, end, scripts_[first], levels_[first] % 2 == 1, look.size}, faceAt(font),
            shaped_);
    }
    for (const ShapedGlyph& shaped : shaped_) {
      const GlyphCache::Key key{font, store_.fonts.at(font).revision, shaped.glyph, look.size, 0};
      const int own = shaped.isMark ? 0 : 64 * cache_.advanceOf(key, faceAt(font));
      glyphs_.push_back({key, shaped.cluster, (own * (infos_[shaped.cluster].isTab ? 4 : 1)) + shaped.spacing,
                         shaped.offset});
    }
    first = end;
  }
}

Typesetter::Set Typesetter::set(std::string_view text, std::span<const TextRun> runs, TextStyle style,
                                float scale, detail::WarnedFields& warned) {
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
  looks_.clear();
  points_.clear();
  infos_.clear();
  glyphs_.clear();
  bytes_ = 0;
  addRun(text, {*font, toPixels(style.size, scale, 1, kMaxTextSize), style.color});
  for (const TextRun& run : runs) {
    float size = run.size.value_or(style.size);
    repair.amount(size, "size", style.size);
    Look look{slotFor(run.font.value_or(style.font)).value_or(*font), toPixels(size, scale, 1, kMaxTextSize),
              run.color.value_or(run.image ? kWhite : style.color), run.image};
    if (run.color || run.image) look.color.a = static_cast<std::uint8_t>(look.color.a * style.color.a / 255);
    if (run.image) {
      const glm::ivec2 texels = glm::max(glm::ivec2(atlas_.image(*run.image).imageSize), 1);
      look.imageSize = {std::max(look.size * texels.x / texels.y, 1), look.size};
    }
    addRun(run.text, look);
  }
  analyse(style.direction);
  shapeRuns();
  breakLines(toPixels(style.width, scale, 0, kLongest));
  const glm::ivec2 size = placeLines(style);
  letters_.clear();
  if (style.outline.a > 0) addLetters(style, toPixels(style.outlineWidth, scale, 1, kThickest));
  addLetters(style, 0);
  return {letters_, size};
}

}  // namespace relief::render
