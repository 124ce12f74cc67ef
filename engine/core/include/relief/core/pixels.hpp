// Colours and pictures in memory: 8-bit sRGB with straight (not premultiplied) alpha, rows from the top.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace relief {

struct Color {
  std::uint8_t r = 255, g = 255, b = 255, a = 255;
  friend bool operator==(Color, Color) = default;
};

inline constexpr Color kWhite{255, 255, 255, 255};
inline constexpr Color kBlack{0, 0, 0, 255};
inline constexpr Color kTransparent{0, 0, 0, 0};

// Reads "#rrggbb" or "#rrggbbaa", in either letter case.
[[nodiscard]] std::optional<Color> parseColor(std::string_view text);

// Reads "1280x720". Each side is at least 1.
[[nodiscard]] std::optional<glm::ivec2> parseSize(std::string_view text);

// The sRGB transfer function and its inverse, on 0..1.
[[nodiscard]] float linearFromSrgb(float encoded);
[[nodiscard]] float srgbFromLinear(float linear);

// A rectangle of pixels, from its top left corner.
struct PixelRect {
  glm::ivec2 origin{0};
  glm::ivec2 size{0};
  friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

// A picture that owns its pixels.
class Pixels {
 public:
  Pixels() = default;
  explicit Pixels(glm::ivec2 size, Color fill = kTransparent);

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] int width() const { return size_.x; }
  [[nodiscard]] int height() const { return size_.y; }
  [[nodiscard]] bool contains(PixelRect rect) const;

  // Not range-checked.
  [[nodiscard]] Color& at(int x, int y) { return data_[offset(x, y)]; }
  [[nodiscard]] const Color& at(int x, int y) const { return data_[offset(x, y)]; }
  [[nodiscard]] std::span<Color> data() { return data_; }
  [[nodiscard]] std::span<const Color> data() const { return data_; }

  void fill(PixelRect rect, Color color);
  // Copies `from` of `source` so that its top left corner lands on `to`.
  void paste(const Pixels& source, PixelRect from, glm::ivec2 to);

  friend bool operator==(const Pixels&, const Pixels&) = default;

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const { return (static_cast<std::size_t>(y) * size_.x) + x; }

  glm::ivec2 size_{0};
  std::vector<Color> data_;
};

}  // namespace relief
