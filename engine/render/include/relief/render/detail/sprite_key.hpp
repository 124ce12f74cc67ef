// For the engine's own use. A key packs all of a sprite but its position and its box, so that a scene can
// tell cheaply that it has just been given the like. No sprite has a key of zeros.
#pragma once

#include <bit>
#include <relief/render/sprite.hpp>

// A build for size would otherwise make a whole Sprite in memory for each submit.
#if defined(__GNUC__) || defined(__clang__)
#define RELIEF_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define RELIEF_ALWAYS_INLINE inline
#endif

namespace relief::detail {

struct SpriteKey {
  // This flag says that the last four words are not those of a default sprite.
  static constexpr std::uint64_t kIsPlaced = 1U << 11U;

  std::uint64_t imageAndColor;
  std::uint64_t flags;  // Its lowest bit is the horizontal flip.
  std::uint64_t size, pivot, scale, rotationAndForward;

  // Most calls leave the last four alone, and the compiler then drops their part of this.
  RELIEF_ALWAYS_INLINE friend bool operator==(const SpriteKey& a, const SpriteKey& b) {
    return a.imageAndColor == b.imageAndColor && a.flags == b.flags &&
           ((b.flags & kIsPlaced) == 0 || (a.size == b.size && a.pivot == b.pivot && a.scale == b.scale &&
                                           a.rotationAndForward == b.rotationAndForward));
  }
};

RELIEF_ALWAYS_INLINE SpriteKey keyOf(const render::Sprite& sprite) {
  const auto pair = [](auto low, auto high) {
    return std::bit_cast<std::uint32_t>(low) | (std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U);
  };
  const auto at = [](unsigned shift, auto field) { return static_cast<std::uint64_t>(field) << shift; };
  constexpr render::Sprite kUsual;
  const std::uint64_t pivot = pair(sprite.pivot.x, sprite.pivot.y);
  const std::uint64_t scale = pair(sprite.scale.x, sprite.scale.y);
  const std::uint64_t rotationAndForward = pair(sprite.rotation, sprite.forward);
  const bool isPlaced =
      sprite.size || ((pivot ^ pair(kUsual.pivot.x, kUsual.pivot.y)) |
                      (scale ^ pair(kUsual.scale.x, kUsual.scale.y)) | rotationAndForward) != 0;
  return {pair(sprite.image, sprite.color),
          at(0, sprite.flips.x) | at(1, sprite.flips.y) | at(2, sprite.flips.diagonal) |
              at(3, sprite.size.has_value()) | at(4, sprite.castsShadows) | at(5, sprite.receivesShadows) |
              at(6, sprite.cutsAway) | at(7, true) | at(8, sprite.shape) |
              (isPlaced ? SpriteKey::kIsPlaced : 0) | at(12, sprite.blend) | at(13, sprite.sampling) |
              at(14, sprite.lighting) | at(16, sprite.artView) |
              at(24, static_cast<std::uint8_t>(sprite.drawOrder)) |
              at(32, static_cast<std::uint16_t>(sprite.layer)) | at(48, sprite.effect),
          sprite.size ? pair(sprite.size->x, sprite.size->y) : 0,
          pivot,
          scale,
          rotationAndForward};
}

// This undoes keyOf().
[[nodiscard]] render::Sprite spriteOf(const SpriteKey& key, glm::vec3 position, glm::vec3 box);

}  // namespace relief::detail
