// Where the texels of an atlas piece fall in the plane of the art.
#pragma once

#include <glm/common.hpp>
#include <glm/mat2x2.hpp>
#include <relief/render/sprite.hpp>

#include "assets/atlas.hpp"

namespace relief::render {

// A rectangle of the art's plane, y up, about the pivot.
struct ArtRect {
  glm::vec2 low, high;
};

// art = origin + artFromTexel * texel, where texels count from the piece's top left corner, y down.
struct ArtPlacement {
  glm::mat2 artFromTexel;
  glm::vec2 origin;

  [[nodiscard]] ArtRect bounds(glm::vec2 size, float marginTexels) const {
    const glm::vec2 middle = origin + artFromTexel * (0.5f * size);
    const glm::vec2 half = 0.5f * size + marginTexels;
    const glm::vec2 reach = glm::abs(artFromTexel[0]) * half.x + glm::abs(artFromTexel[1]) * half.y;
    return {middle - reach, middle + reach};
  }
};

inline glm::vec2 flippedSize(const AtlasPiece& piece, Flips flips) {
  return flips.diagonal ? glm::vec2(piece.imageSize.y, piece.imageSize.x) : piece.imageSize;
}

inline glm::mat2 flipMatrix(Flips flips, glm::vec2 scale = glm::vec2(1)) {
  const glm::vec2 step(flips.x ? -scale.x : scale.x, flips.y ? scale.y : -scale.y);
  return flips.diagonal ? glm::mat2(0, step.y, step.x, 0) : glm::mat2(step.x, 0, 0, step.y);
}

// Returns the place of the piece's first texel, from the bottom left corner of the flipped image.
inline glm::vec2 flippedOrigin(const AtlasPiece& piece, Flips flips) {
  const glm::vec2 size = flippedSize(piece, flips);
  const glm::vec2 inImage = flips.diagonal ? glm::vec2(piece.origin.y, piece.origin.x) : piece.origin;
  return {flips.x ? size.x - inImage.x : inImage.x, flips.y ? inImage.y : size.y - inImage.y};
}

// The result is in texels. shaders/drawables/tiles/tile_item.glsl places a tile in the same way.
inline ArtPlacement placeFlipped(const AtlasPiece& piece, Flips flips) {
  return {flipMatrix(flips), flippedOrigin(piece, flips)};
}

// Art that has no depth map stands as a card.
inline Shape drawnShapeOf(Shape shape, const StoredPiece& stored) {
  return shape == Shape::Depth && !stored.piece.hasDepth ? Shape::Card : shape;
}
// Returns whether art in a shape that drawnShapeOf() gave is more than quads can draw.
inline bool needsArtMesh(Shape shape, const AtlasPiece& piece) {
  return shape >= Shape::Depth || piece.yaws > 1;
}
// Returns how many units the piece's depth map reaches from its position, with texels of that size.
inline float depthReachOf(const StoredPiece& stored, float unitsPerTexel) {
  const glm::vec2 range = glm::abs(stored.texels.depth.range);
  return std::max(range.x, range.y) *
         (stored.piece.pixelsPerUnit > 0 ? stored.piece.pixelsPerUnit * unitsPerTexel : 1);
}

// Filtering spreads art into the texel beyond its last.
inline float marginTexels(bool filtered) { return filtered ? 1.0f : 0.0f; }

}  // namespace relief::render
