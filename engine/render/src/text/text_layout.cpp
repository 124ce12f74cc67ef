#include <algorithm>
#include <limits>
#include <relief/render/text.hpp>

namespace relief::render {

std::size_t TextLayout::indexOf(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(characters, offset, {}, &Character::offset);
  return after == characters.begin() ? 0 : after - characters.begin() - 1;
}

Rect TextLayout::caretAt(std::size_t offset) const {
  if (characters.empty()) return {};
  const Character& next = characters[indexOf(offset)];
  return {next.box.origin + glm::vec2(next.isRightToLeft ? next.box.size.x : 0, 0), {0, next.box.size.y}};
}

std::size_t TextLayout::offsetAt(glm::vec2 point) const {
  std::pair least(std::numeric_limits<float>::infinity(), 0.0f);
  std::size_t nearest = 0;
  for (const Character& character : characters) {
    const Rect caret = caretAt(character.offset);
    const std::pair apart(std::max({caret.origin.y - point.y, point.y - caret.origin.y - caret.size.y, 0.0f}),
                          std::abs(caret.origin.x - point.x));
    if (apart < least) std::tie(least, nearest) = std::pair(apart, character.offset);
  }
  return nearest;
}

}  // namespace relief::render
