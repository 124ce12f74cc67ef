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
  std::uint64_t imageAndColor, size, pivot, scale, rotationAndForward;
  std::uint64_t flags;  // Its lowest bit is the horizontal flip.

  RELIEF_ALWAYS_INLINE friend bool operator==(const SpriteKey&, const SpriteKey&) = default;
};

RELIEF_ALWAYS_INLINE SpriteKey keyOf(const render::Sprite& sprite) {
  const auto pair = [](auto low, auto high) {
    return std::bit_cast<std::uint32_t>(low) | (std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U);
  };
  const auto at = [](unsigned shift, auto field) { return static_cast<std::uint64_t>(field) << shift; };
  return {pair(sprite.image, sprite.color),
          sprite.size ? pair(sprite.size->x, sprite.size->y) : 0,
          pair(sprite.pivot.x, sprite.pivot.y),
          pair(sprite.scale.x, sprite.scale.y),
          pair(sprite.rotation, sprite.forward),
          at(0, sprite.flips.x) | at(1, sprite.flips.y) | at(2, sprite.flips.diagonal) |
              at(3, sprite.size.has_value()) | at(4, sprite.castsShadows) | at(5, sprite.receivesShadows) |
              at(6, sprite.cutsAway) | at(7, true) | at(8, sprite.shape) | at(12, sprite.blend) |
              at(13, sprite.sampling) | at(14, sprite.lighting) | at(16, sprite.artView) |
              at(24, static_cast<std::uint8_t>(sprite.drawOrder)) |
              at(32, static_cast<std::uint16_t>(sprite.layer)) | at(48, sprite.effect)};
}

// This undoes keyOf().
[[nodiscard]] render::Sprite spriteOf(const SpriteKey& key, glm::vec3 position, glm::vec3 box);

}  // namespace relief::detail
