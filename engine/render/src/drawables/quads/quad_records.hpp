// What the shaders of sprites and tiles read, apart from the sprites and tiles themselves.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>

#include "drawables/quads/surface.hpp"

namespace relief::render {

// The parts of a card or flat. A box's parts are its left and right side, then the left and right of its top.
enum class Part : std::uint8_t { AboveCrease, BelowCrease, Whole, WholeOnGround };
constexpr std::uint8_t partBit(Part part) { return 1U << static_cast<unsigned>(part); }

// One entry of the list of quads that a frame draws.
struct QuadEntry {
  // The fields of `ref`. A sprite's index counts the kept records and then the submitted ones, and a tile's
  // is that of its cell in the pool.
  static constexpr std::uint32_t kTile = 1U << 31U, kOwnDepth = 1U << 30U;
  static constexpr std::uint32_t kPartShift = 28, kIndexMask = (1U << kPartShift) - 1;
  // The fields of `depth`. Its low 16 bits are the layer's slot.
  static constexpr std::uint32_t kAllTexels = 1U << 16U, kBiasShift = 17;

  // NOLINTNEXTLINE(modernize-use-equals-default): a list that grows is not to clear its new entries
  QuadEntry() {}
  QuadEntry(std::uint32_t itsRef, std::uint32_t itsDepth) : ref(itsRef), depth(itsDepth) {}

  std::uint32_t ref;
  std::uint32_t depth;  // With kOwnDepth this is a float instead, which is the quad's clip z.
};

struct SurfaceRecord {
  static constexpr std::uint32_t kFaceOn = 8,
                                 kTurnsCards = 16;  // The three bits below are Surface::boxFaces.

  [[nodiscard]] static SurfaceRecord of(const Surface& surface, bool turnsCards) {
    const glm::uvec3 faces = glm::uvec3(surface.boxFaces) * glm::uvec3(1, 2, 4);
    return {.right = surface.frame.right,
            .flags =
                faces.x | faces.y | faces.z | (surface.faceOn ? kFaceOn : 0) | (turnsCards ? kTurnsCards : 0),
            .up = surface.frame.up,
            .standPerArt = surface.standPerArt,
            .axis = surface.frame.axis,
            .cardNormal = surface.cardNormal};
  }

  glm::vec3 right;
  std::uint32_t flags;
  glm::vec3 up;
  float standPerArt;
  glm::vec3 axis;
  float unused = 0;
  glm::vec3 cardNormal;
  float unusedToo = 0;
};

// The slots of their tables. A shadow draw has its CasterQuads in the first.
inline constexpr std::size_t kQuadListSlot = 0, kSpriteSlot = 1, kClipSlot = 2, kPieceSlot = 3,
                             kSurfaceSlot = 4, kCellSlot = 5, kChunkSlot = 6, kTileTypeSlot = 7;

}  // namespace relief::render
