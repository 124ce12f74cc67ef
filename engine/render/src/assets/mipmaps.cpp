#include "assets/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace relief::render {
namespace {

// Tables between bytes and the numbers that are averaged. With so many steps each byte comes back as itself.
struct Transfer {
  static constexpr float kSteps = 8160;

  explicit Transfer(bool isSrgb) {
    for (std::size_t i = 0; i < decoded.size(); ++i) {
      const float value = static_cast<float>(i) / 255;
      decoded[i] = kSteps * (isSrgb ? linearFromSrgb(value) : value);
    }
    for (std::size_t i = 0; i < encoded.size(); ++i) {
      const float value = static_cast<float>(i) / kSteps;
      encoded[i] = static_cast<std::uint8_t>(std::lround(255 * (isSrgb ? srgbFromLinear(value) : value)));
    }
  }

  std::array<float, 256> decoded{};
  std::array<std::uint8_t, static_cast<std::size_t>(kSteps) + 1> encoded{};
};

glm::ivec2 levelSize(glm::ivec2 size, int level) { return ((size - 1) >> level) + 1; }

// Fills `texels` of the level whose corner is at `corner`. An odd last row or column stands for two.
void halve(const MipSource& from, Pixels& chain, glm::ivec2 corner, PixelRect texels) {
  static const std::array kTransfers{Transfer(false), Transfer(true)};
  const Transfer& transfer = kTransfers[from.isSrgb ? 1 : 0];
  for (int y = texels.origin.y; y < texels.origin.y + texels.size.y; ++y) {
    for (int x = texels.origin.x; x < texels.origin.x + texels.size.x; ++x) {
      glm::vec3 sum(0);
      int alphas = 0;
      for (int i = 0; i < 4; ++i) {
        const glm::ivec2 inLevel = (2 * (glm::ivec2(x, y) - corner)) + glm::ivec2(i % 2, i / 2);
        const glm::ivec2 at = from.rect.origin + glm::min(inLevel, from.rect.size - 1);
        const Color value = from.values.at(at.x, at.y);
        const int alpha = from.weights.at(at.x, at.y).a;
        sum += glm::vec3(transfer.decoded[value.r], transfer.decoded[value.g], transfer.decoded[value.b]) *
               static_cast<float>(alpha);
        alphas += alpha;
      }
      const glm::ivec3 mean = (sum / static_cast<float>(std::max(alphas, 1))) + 0.5f;
      // Halves round up and down in turn, so that a cut-out's coverage does not drift from level to level.
      chain.at(x, y) = {transfer.encoded[mean.r], transfer.encoded[mean.g], transfer.encoded[mean.b],
                        static_cast<std::uint8_t>((alphas + 1 + ((x + y) % 2)) / 4)};
    }
  }
}

}  // namespace

int lastMipLevel(glm::ivec2 size) {
  return std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y) - 1))), 1);
}

PixelRect mipLevelRect(glm::ivec2 size, int level) {
  if (level == 1) return {{0, 0}, levelSize(size, 1)};
  return {{levelSize(size, 1).x, (size.y >> 1) - (size.y >> (level - 1)) + level - 2},
          levelSize(size, level)};
}

glm::ivec2 mipChainSize(glm::ivec2 size) {
  return {levelSize(size, 1).x + levelSize(size, 2).x, (size.y >> 1) + lastMipLevel(size)};
}

PixelRect mipTexelsOver(glm::ivec2 size, int level, PixelRect changed) {
  const glm::ivec2 first = changed.origin >> level;
  return {mipLevelRect(size, level).origin + first, levelSize(changed.origin + changed.size, level) - first};
}

void updateMipmaps(Pixels& chain, const MipSource& source, PixelRect changed) {
  const glm::ivec2 size = source.rect.size;
  for (int level = 1; level <= lastMipLevel(size); ++level) {
    halve(level == 1 ? source : MipSource{chain, chain, mipLevelRect(size, level - 1), source.isSrgb}, chain,
          mipLevelRect(size, level).origin, mipTexelsOver(size, level, changed));
  }
}

Pixels makeMipmaps(const MipSource& source) {
  Pixels chain(mipChainSize(source.rect.size));
  updateMipmaps(chain, source, {{0, 0}, source.rect.size});
  return chain;
}

}  // namespace relief::render
