// Which pixels an atlas piece covers when it is drawn square to the screen at some size, a bit to a pixel.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "assets/atlas.hpp"
#include "drawables/quads/surface.hpp"

namespace relief::render {

// Bits are stored in columns 32 pixels wide, each a run of rows from the bottom, so that a block of 32 by 32
// is a few vector operations.
inline constexpr int kBlockSide = 32;
inline constexpr float kLargestMaskSide = 4096;

inline int ceilToInt(float value) {
  const auto whole = static_cast<int>(value);
  return whole + (static_cast<float>(whole) < value ? 1 : 0);
}

struct PixelMask {
  enum class Plane : std::uint8_t { MayBeOpaque, MayBeTranslucent, MayShow, SurelyOpaque };

  int columns = 0;
  int rows = 0;                           // This is a multiple of kBlockSide.
  std::array<std::uint32_t, 4> planes{};  // Each plane starts here, with an empty column on both sides.
  std::array<float, 3> hullPixels{};      // The fitted quad has this area, for the first three planes.
};

// A mask's place in the picture: the pixel of its first bit, y up.
struct Footprint {
  std::uint16_t mask = 0;  // 0: none
  std::int16_t x = 0, y = 0;
  float anchorY = 0;

  // The first row whose middle is more than `pixels` above the anchor.
  [[nodiscard]] int rowAbove(float pixels) const {
    return ceilToInt(std::clamp(anchorY + pixels - 0.5f, -2 * kLargestMaskSide, 7 * kLargestMaskSide));
  }
};

// Makes a mask the second time that it is asked for, so that art whose size never repeats costs little.
class PixelMasks {
 public:
  // Forgets all masks if they fill their room. The atlas must always be the same. Footprints last until the
  // next call. Clipping can round a lit pixel the other way, so a capture gets all its masks at once.
  void beginFrame(const Atlas& atlas, bool isCapture);

  // For art that is face on and sampled by nearest texel. `rect` holds all of the piece.
  [[nodiscard]] Footprint place(std::uint32_t piece, const glm::mat2& pixelFromTexel, ScreenRect rect,
                                float anchorY);

  [[nodiscard]] const PixelMask& mask(const Footprint& footprint) const {
    return slots_[footprint.mask].mask;
  }
  // Column -1 and column `mask.columns` are empty. A block of rows before and after each may be read.
  [[nodiscard]] const std::uint32_t* column(const PixelMask& mask, PixelMask::Plane plane, int column) const {
    return bits_.data() + mask.planes[static_cast<std::size_t>(plane)] +
           (static_cast<std::ptrdiff_t>(column) * mask.rows);
  }

 private:
  struct Key {
    std::uint32_t piece = 0;
    std::uint64_t revision = 0;  // This is the piece's, whose slot may be used again.
    std::uint32_t turn = 0;      // See the bits in pixel_masks.cpp.
    glm::ivec2 size{0};          // It counts 256ths of a pixel.
    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Slot {
    Key key;
    PixelMask mask;
  };

  [[nodiscard]] std::uint16_t find(const Key& key);
  [[nodiscard]] PixelMask build(const Key& key);

  const Atlas* atlas_ = nullptr;
  std::vector<Slot> slots_;  // This is an open hash table, whose first slot is never used.
  std::size_t used_ = 0;
  int pixelsMade_ = 0;  // This counts for the current frame.
  bool isCapture_ = false;
  std::vector<std::uint32_t> bits_;
};

}  // namespace relief::render
