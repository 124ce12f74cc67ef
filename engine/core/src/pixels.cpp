#include <algorithm>
#include <charconv>
#include <cmath>
#include <relief/core/assert.hpp>
#include <relief/core/pixels.hpp>

namespace relief {

std::optional<Color> parseColor(std::string_view text) {
  if ((text.size() != 7 && text.size() != 9) || text.front() != '#') return std::nullopt;
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), value, 16);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  if (text.size() == 7) value = (value << 8U) | 0xffU;
  const auto byte = [value](unsigned shift) { return static_cast<std::uint8_t>(value >> shift); };
  return Color{byte(24), byte(16), byte(8), byte(0)};
}

std::optional<glm::ivec2> parseSize(std::string_view text) {
  glm::ivec2 size(0);
  const char* end = text.data() + text.size();
  const char* cross = std::from_chars(text.data(), text.data() + text.size(), size.x).ptr;
  const bool whole =
      cross != end && (*cross == 'x' || *cross == 'X') && std::from_chars(cross + 1, end, size.y).ptr == end;
  return whole && size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

float linearFromSrgb(float encoded) {
  return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

float srgbFromLinear(float linear) {
  return linear <= 0.0031308f ? linear * 12.92f : (1.055f * std::pow(linear, 1.0f / 2.4f)) - 0.055f;
}

Pixels::Pixels(glm::ivec2 size, Color fill) : size_(size) {
  expect(size.x >= 0 && size.y >= 0, "NegativeSize", "a picture's width and height cannot be negative");
  data_.assign(offset(0, size.y), fill);
}

bool Pixels::contains(PixelRect rect) const {
  return rect.origin.x >= 0 && rect.origin.y >= 0 && rect.size.x >= 0 && rect.size.y >= 0 &&
         rect.size.x <= size_.x - rect.origin.x && rect.size.y <= size_.y - rect.origin.y;
}

void Pixels::fill(PixelRect rect, Color color) {
  expect(contains(rect), "RectOutsidePicture", "the rectangle must lie inside the picture");
  for (int y = 0; y < rect.size.y; ++y) {
    std::fill_n(data_.data() + offset(rect.origin.x, rect.origin.y + y), rect.size.x, color);
  }
}

void Pixels::paste(const Pixels& source, PixelRect from, glm::ivec2 to) {
  expect(source.contains(from) && contains({to, from.size}), "RectOutsidePicture",
         "the rectangle must lie inside both pictures");
  for (int y = 0; y < from.size.y; ++y) {
    std::copy_n(source.data_.data() + source.offset(from.origin.x, from.origin.y + y), from.size.x,
                data_.data() + offset(to.x, to.y + y));
  }
}

}  // namespace relief
