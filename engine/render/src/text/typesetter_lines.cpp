// The second half of typesetting: from glyphs in the order of the text to letters in their places.
#include <algorithm>
#include <numeric>

#include "text/typesetter.hpp"

namespace relief::render {
namespace {

int nearestPixel(std::int64_t sixtyFourths) {
  constexpr std::int64_t kFarthest = 1 << 28;
  return static_cast<int>(std::clamp((sixtyFourths + 32) >> 6, -kFarthest, kFarthest));
}

bool isBlank(char32_t point) { return point == ' ' || point == 0x3000 || isInvisible(point); }
bool endsParagraph(char32_t point) {
  return (point >= '\n' && point <= '\r') || point == 0x85 || point == 0x2028 || point == 0x2029;
}

}  // namespace

// A ligature's width is shared evenly among its characters, so that a caret can stand inside it. A glyph's
// `left` counts from that of its cluster until the lines are placed.
void Typesetter::shareAdvances() {
  for (std::size_t i = 0, character = 0; i < infos_.size(); ++i) {
    character += i > 0 && breaks_[i] != Break::Nothing ? 1 : 0;
    infos_[i].character = character;
  }
  for (auto first = glyphs_.begin(), end = first; first != glyphs_.end(); first = end) {
    const std::uint32_t cluster = first->cluster;
    std::int64_t whole = 0;
    for (; end != glyphs_.end() && end->cluster == cluster; ++end)
      end->left = std::exchange(whole, whole + end->advance);
    std::size_t past = cluster + 1;
    while (past < (end != glyphs_.end() ? end->cluster : infos_.size()) && !isInvisible(points_[past]))
      ++past;
    const auto parts = static_cast<std::int64_t>(infos_[past - 1].character - infos_[cluster].character) + 1;
    infos_[cluster].advance = whole;
    for (std::size_t i = cluster + 1; i < past; ++i) {
      if (breaks_[i] == Break::Nothing) continue;
      infos_[cluster].advance -= infos_[i].advance = whole / parts;
      breaks_[i] = Break::Nothing;  // No line breaks inside a glyph.
    }
    // Right to left, a cluster's glyphs start at its own right edge.
    if (levels_[cluster] % 2 == 0) continue;
    for (Glyph& glyph : std::span(first, end))
      glyph.left = infos_[cluster].advance - glyph.left - glyph.advance;
  }
}

// A line ends at the last break that fits, or with none between two characters.
void Typesetter::breakLines(int width) {
  shareAdvances();
  lines_.clear();
  const auto count = static_cast<std::uint32_t>(points_.size());
  const auto addLine = [&](std::uint32_t first, std::uint32_t end, bool isWrapped) {
    std::uint32_t hanging = end;
    while (isWrapped && hanging > first && isBlank(points_[hanging - 1])) --hanging;
    std::int64_t pen = 0;
    for (std::uint32_t i = first; i < hanging; ++i) {
      pen += infos_[i].advance;
      if (width > 0 && nearestPixel(pen) > width && points_[i] == ' ') hanging = i;
    }
    lines_.push_back({first, end, hanging});
  };
  std::uint32_t first = 0;
  std::uint32_t lastAllowed = 0;
  std::uint32_t lastCharacter = 0;
  std::int64_t pen = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (i > first && startsParagraph(i)) {
      addLine(std::exchange(first, i), i, false);
      pen = 0;
    }
    if (breaks_[i] == Break::Allowed) lastAllowed = i;
    if (breaks_[i] != Break::Nothing) lastCharacter = i;
    pen += infos_[i].advance;
    if (width == 0 || nearestPixel(pen) <= width || isBlank(points_[i]) || lastCharacter <= first) continue;
    const std::uint32_t end = lastAllowed > first ? lastAllowed : lastCharacter;
    addLine(std::exchange(first, end), end, true);
    i = first - 1;
    pen = 0;
  }
  addLine(first, count, false);
  if (count > 0 && endsParagraph(points_.back())) addLine(count, count, false);
}

// These are rules L1 and L2 of Unicode's bidirectional algorithm.
void Typesetter::orderLine(Line& line) {
  for (std::uint32_t i = line.end; i > line.first && isBlank(points_[i - 1]); --i)
    levels_[i - 1] = infos_[i - 1].baseLevel;
  order_.resize(line.end - line.first);
  std::iota(order_.begin(), order_.end(), line.first);
  int highest = 0;
  for (const std::uint32_t i : order_) highest = std::max<int>(highest, levels_[i]);
  for (int level = highest; level > 0; --level) {
    const auto isWithin = [&](std::uint32_t i) { return levels_[i] >= level; };
    for (auto end = order_.begin(); end != order_.end();) {
      const auto first = std::find_if(end, order_.end(), isWithin);
      std::reverse(first, end = std::find_if_not(first, order_.end(), isWithin));
    }
  }
  std::int64_t pen = 0;
  for (const std::uint32_t i : order_) {
    if (i >= line.hanging) infos_[i].advance = 0;
    infos_[i].left = std::exchange(pen, pen + infos_[i].advance);
    infos_[i].line = static_cast<std::uint32_t>(&line - lines_.data());
  }
  line.width = nearestPixel(pen);
}

glm::ivec2 Typesetter::placeLines(const TextStyle& style) {
  constexpr float kLowest = 1 << 28;
  glm::ivec2 size(0);
  int top = 0;
  for (Line& line : lines_) {
    orderLine(line);
    int descent = 0;
    const auto makeRoomFor = [&](const Look& look) {
      const auto [ascent, height] = faceAt(look.font).lines(look.size);
      line.ascent = std::max(line.ascent, ascent);
      descent = std::max(descent, height - ascent);
    };
    if (line.first == line.end) makeRoomFor(looks_.front());
    for (std::uint32_t i = line.first; i < line.end; ++i) {
      if (i == line.first || infos_[i].look != infos_[i - 1].look) makeRoomFor(looks_[infos_[i].look]);
    }
    line.height = line.ascent + descent;
    line.top = top;
    size = glm::max(size, {line.width, top + line.height});
    top += static_cast<int>(std::lround(
        std::min(static_cast<float>(line.height) * style.leading, kLowest - static_cast<float>(top))));
  }
  for (Line& line : lines_) line.indent = (size.x - line.width) * static_cast<int>(style.align) / 2;
  return size;
}

void Typesetter::addLetters(const TextStyle& style, int outline) {
  for (const Glyph& glyph : glyphs_) {
    const PointInfo& info = infos_[glyph.cluster];
    const Line& line = lines_[info.line];
    const Look& look = looks_[info.look];
    if (info.character >= style.reveal || (look.image && outline > 0)) continue;
    Letter letter{};
    if (look.image) {  // It sits in the middle of the line that its font would make.
      const auto [ascent, height] = faceAt(look.font).lines(look.size);
      letter = {*look.image, {look.size / 16, ((height - look.size) / 2) - ascent}, look.imageSize};
    } else {
      GlyphCache::Key key = glyph.key;
      key.outline = outline;
      letter = cache_.letterOf(key, faceAt(key.font));
    }
    letter.corner += glm::ivec2(line.indent + nearestPixel(info.left + glyph.left + glyph.offset.x),
                                line.top + line.ascent + nearestPixel(glyph.offset.y));
    letter.color = outline > 0 ? style.outline : look.color;
    if (letter.size.x > 0 && letter.color.a > 0) letters_.push_back(letter);
  }
}

std::vector<TextLayout::Character> Typesetter::characters() const {
  std::vector<TextLayout::Character> all;
  if (lines_.empty()) return all;
  const auto boxOf = [](const Line& line, std::int64_t left, std::int64_t right) {
    return Rect{{line.indent + nearestPixel(left), line.top},
                {nearestPixel(right) - nearestPixel(left), line.height}};
  };
  for (std::size_t first = 0, end = 0; first < infos_.size(); first = end) {
    std::int64_t left = infos_[first].left;
    std::int64_t right = left;
    for (; end < infos_.size() && infos_[end].character == infos_[first].character; ++end) {
      left = std::min(left, infos_[end].left);
      right = std::max(right, infos_[end].left + infos_[end].advance);
    }
    all.push_back(
        {infos_[first].offset, boxOf(lines_[infos_[first].line], left, right), levels_[first] % 2 == 1});
  }
  TextLayout::Character last{bytes_, boxOf(lines_.back(), 0, 0)};
  if (lines_.back().first < lines_.back().end) {
    last.isRightToLeft = all.back().isRightToLeft;
    last.box.origin.x = all.back().box.origin.x + (last.isRightToLeft ? 0 : all.back().box.size.x);
  }
  all.push_back(last);
  return all;
}

}  // namespace relief::render
