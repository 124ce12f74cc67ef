// An item is one thing in view, in the terms that all drawables share. It has up to three faces, each in one
// plane, and up to four parts, each of which lies in one of those faces.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <glm/mat2x2.hpp>
#include <relief/core/radix_sort.hpp>
#include <span>

#include "order/screen_grid.hpp"

namespace relief::render {

// What a drawable gets back, to put into a draw batch.
struct DrawItem {
  static constexpr std::uint8_t kAllTexels = 1;     // The translucent pass draws its opaque texels too.
  static constexpr std::uint8_t kHalfStepBack = 2;  // Its biases have been lowered by half a step.
  // The first says that it is a plane or a box that is seen through. See order/dividers.hpp for both.
  static constexpr std::uint8_t kMayDivide = 4, kDivides = 8;
  static constexpr std::uint8_t kTwoLayers = 16, kManyLayers = 32;  // A ray can meet it so often.
  static constexpr std::uint8_t kSlopes = 64;  // It is not level, though its key may say so.
  static constexpr std::uint8_t kDot =
      128;  // A point primitive draws it, and all of its list. See software/card_dots.hpp.

  std::uint32_t index = 0;  // This means something only to the drawable.
  // The depth bias of each face counts half steps towards the viewer.
  std::array<std::int16_t, 3> bias{};
  std::uint16_t layerSlot = 0;  // Each layer in view has a slot, which is a share of the depth range.
  std::uint8_t drawable = 0;
  std::uint8_t parts = 1;  // It has a bit for each part to draw.
  std::uint8_t faces = 0;  // It has two bits for each part, which give its face.
  std::uint8_t flags = 0;

  [[nodiscard]] unsigned faceOf(unsigned part) const { return (faces >> (2 * part)) & 3U; }
  [[nodiscard]] std::uint8_t partsIn(unsigned face) const {
    unsigned found = 0;
    for (unsigned part = 0; part < 4; ++part) found |= (faceOf(part) == face ? 1U : 0U) << part;
    return static_cast<std::uint8_t>(found & parts);
  }

  // Translucent texels are drawn half a step behind the opaque ones of their own face, which then fail the
  // depth test before they are shaded.
  [[nodiscard]] DrawItem halfStepBack(std::uint8_t itsParts) const {
    DrawItem result = *this;
    for (std::int16_t& halfSteps : result.bias) --halfSteps;
    result.parts = itsParts;
    result.flags |= kHalfStepBack;
    return result;
  }
};

struct Item {
  static constexpr std::uint8_t kOpaque = 1;  // It has opaque texels.
  static constexpr std::uint8_t kGlass = 2;   // It is mostly seen through.
  // Its first face lies in the plane of its key, which only such faces share. That face is not listed.
  static constexpr std::uint8_t kFaceInOrder = 4;
  // Its third face lies in the plane of `groundKey`, over all else there. That face is not listed either.
  static constexpr std::uint8_t kSkirt = 8;
  static constexpr std::uint8_t kInexact = 16;   // Its place in the order is not that of each of its pixels.
  static constexpr std::uint8_t kUnderlay = 32;  // `group` is its index in VisibleSet::underlays.
  static constexpr std::uint8_t kShingled = 64;  // Its drawable biases it, from its underlay's base.
  static constexpr std::uint8_t kStacked = 128;  // `group` is its index in VisibleSet::stacks.
  static constexpr float kHeightSteps = 256;     // So many make a unit.

  DrawItem draw;
  std::uint64_t groundKey = 0;  // This is the key of the level plane through its position.
  std::uint32_t group = 0;
  std::uint16_t height = 0;  // It rises so far above that plane.
  std::uint8_t translucentParts = 0;
  std::uint8_t traits = 0;

  [[nodiscard]] bool has(unsigned all) const { return (traits & all) == all; }
  [[nodiscard]] bool isTranslucent() const { return translucentParts != 0; }
  void setHeight(float units) {
    height = static_cast<std::uint16_t>(std::clamp(units * kHeightSteps, 0.0f, 65535.0f));
  }
};

// For each axis, the face of a box that is seen: -1 for the low one, 1 for the high one, or 0.
using SeenSides = glm::ivec3;

// What only some frames need to know of an item: those with particles, splats, highlights or a filter.
struct ItemDetail {
  static constexpr std::uint32_t kNoArt = ~0U;

  ScreenRect rect{};
  std::uint64_t key = 0;  // This is the key that it was added with.
  // A box that is mostly seen through has its corner towards the viewer, from the view origin, and its sides.
  glm::vec3 corner{0};
  SeenSides sides{0};
  // Art that is square to the screen and unfiltered has its atlas piece, and its place.
  std::uint32_t piece = kNoArt;
  glm::mat2 pixelFromTexel{1.0f};
  float anchorY = 0;
};

// The value of a sort entry is a CellSpan above an item's index. A face's has two more bits for the face.
inline std::uint64_t entryValue(CellSpan span, std::size_t index) {
  return (std::uint64_t{span} << 32U) | index;
}
inline CellSpan spanOf(const SortEntry& entry) { return static_cast<CellSpan>(entry.value >> 32U); }
inline std::uint32_t indexOf(const SortEntry& entry) { return static_cast<std::uint32_t>(entry.value); }
inline SortEntry faceEntry(std::uint64_t key, CellSpan span, std::size_t item, unsigned face) {
  return {key, entryValue(span, (item << 2U) | face)};
}
inline std::uint32_t itemOfFace(const SortEntry& face) { return indexOf(face) >> 2U; }
inline unsigned numberOfFace(const SortEntry& face) { return indexOf(face) & 3U; }

// Returns a later row, for a prefetch. A large frame's lists are past the cache, and are read at random.
template <class Row>
const Row& ahead(std::span<const Row> rows, std::size_t now) {
  constexpr std::size_t kStride = 32;
  return rows[std::min(now + kStride, rows.size() - 1)];
}

}  // namespace relief::render
