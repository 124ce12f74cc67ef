// The pixels that opaque texels have taken so far, and what they leave of the next thing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "software/pixel_masks.hpp"

namespace relief::render {

// Pixels from `low` up to but not including `high`, y up.
struct ClipRect {
  glm::ivec2 low, high;

  [[nodiscard]] int area() const { return (high.x - low.x) * (high.y - low.y); }
  // Returns it as a PackedClip.
  [[nodiscard]] glm::uvec2 packed() const {
    return glm::uvec2(low.x, high.x) | (glm::uvec2(low.y, high.y) << 16U);
  }
};

// Rows of the picture, from `first` up to but not including `end`.
struct Rows {
  int first = -kFar, end = kFar;
  static constexpr int kFar = 1 << 20;
  friend bool operator==(Rows, Rows) = default;
};

// A software driver spends as long on one more quad as on this many more pixels.
inline constexpr int kPixelsPerQuad = 320;

class Coverage {
 public:
  void reset(glm::ivec2 size);

  // Rectangles that do not overlap, and hold each pixel of the plane that is not yet taken. They last until
  // the next call.
  [[nodiscard]] std::span<const ClipRect> leftOf(const PixelMasks& masks, const Footprint& footprint,
                                                 PixelMask::Plane plane, Rows rows);
  // Takes the footprint's solid pixels.
  void take(const PixelMasks& masks, const Footprint& footprint, Rows rows);

 private:
  template <class Visit>
  void forEachBlock(const PixelMasks& masks, const Footprint& footprint, PixelMask::Plane plane, Rows rows,
                    Visit visit);

  glm::ivec2 size_{0};
  int columns_ = 0, rows_ = 0;
  std::vector<std::uint32_t> taken_;  // It is laid out as a mask is, between two blocks of taken rows.
  std::vector<ClipRect> rects_;
};

}  // namespace relief::render
