// What the shaders of art meshes read. An art mesh is atlas art on triangles.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x3.hpp>
#include <glm/matrix.hpp>
#include <relief/core/pixels.hpp>

namespace relief::render {

struct ArtVertex {
  glm::vec3 place;  // It is in the coordinates of its record.
  Color color;
  glm::vec2 texel;  // It counts from the piece's top left corner.
};

struct ArtTriangle {
  [[nodiscard]] static ArtTriangle of(const ArtVertex& a, const ArtVertex& b, const ArtVertex& c) {
    return {a.place, a.color, b.place, b.color, c.place, c.color, a.texel, b.texel, c.texel};
  }

  glm::vec3 placeA;
  Color colorA;
  glm::vec3 placeB;
  Color colorB;
  glm::vec3 placeC;
  Color colorC;
  glm::vec2 texelA, texelB, texelC;
  std::uint32_t record = 0;
  std::uint32_t depth = 0;  // It has the fields of QuadEntry::depth.
};

// Returns a rectangle of the texels of depth art, at that value.
[[nodiscard]] inline std::array<ArtTriangle, 2> depthQuadOf(glm::vec2 low, glm::vec2 high, float value) {
  const auto at = [&](float x, float y) { return ArtVertex{{x, y, value}, kWhite, {x, y}}; };
  return {ArtTriangle::of(at(low.x, low.y), at(high.x, low.y), at(high.x, high.y)),
          ArtTriangle::of(at(low.x, low.y), at(high.x, high.y), at(low.x, high.y))};
}

// What all the triangles of one atlas piece of a thing share. Art on a shape has (u, v, slide) for its own
// coordinates, as in ArtFrame, and depth art has its texel and its value.
struct ArtRecord {
  // The fields of `flags`, above those of scene/light_flags.hpp.
  static constexpr std::uint32_t kAdditive = 1U << 8U, kFiltered = 1U << 9U;
  // Its triangles end the art, so a pixel just outside the image takes the texel at the edge.
  static constexpr std::uint32_t kHoldsEdges = 1U << 10U;
  // It takes light as a card does. The second says that what is below its pivot lies on the ground.
  static constexpr std::uint32_t kCard = 1U << 11U, kOnGround = 1U << 12U;
  // It is drawn without its slide, and only takes the depth of its planes.
  static constexpr std::uint32_t kBillboard = 1U << 13U;

  // The rows then give places that count from `origin`.
  void place(glm::dmat4x3 worldFromOwn, glm::dvec3 origin) {
    worldFromOwn[3] -= origin;
    anchor = worldFromOwn[3];
    for (int i = 0; i < 3; ++i) rows.at(i) = glm::transpose(worldFromOwn)[i];
  }

  std::array<glm::vec4, 3> rows{};
  glm::vec3 facing{0, 0,
                   1};  // This side of each triangle is lit. It is the normal of a card or of depth art.
  float forward = 0;
  // A card has Surface::standPerArt, the u of its spine, and the heights of its top and of its disc. Depth
  // art has DepthTexels::slopeScale and quantum, and the value at which its quad is drawn. A caster has the
  // reach of its planes in y.
  glm::vec4 numbers{0};
  Color color = kWhite;
  std::uint32_t piece = 0, flags = 0;
  float spread = 0;       // Above 0 it casts from other planes than its own, and looks for shadows past this.
  glm::vec3 anchor{0};    // This is the position of the thing.
  std::uint32_t pbr = 0;  // This counts if its piece has none.
};

// The slots of their tables. The pieces are in the slot that they have for quads.
inline constexpr std::size_t kArtTriangleSlot = 0, kArtRecordSlot = 1, kClusterSlot = 2, kDepthMeshSlot = 4;

}  // namespace relief::render
