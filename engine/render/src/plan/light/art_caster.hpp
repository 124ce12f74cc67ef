// The quads by which a sprite or tile casts its shadow. Each is cut out by the art's alpha.
//
// A flat casts from its plane, and a box from its six faces. A card has no thickness, so as the light goes
// round to its side a second copy grows across it and takes its place, and as the light nears the zenith so
// does a disc. shaders/receiver.glsl lets a card look past these, and has twins of the constants.
#pragma once

#include <vector>

#include "plan/surface.hpp"
#include "scene/bounds.hpp"

namespace relief::render {

// Sines of the light's angle: round from the card's normal, and above the ground.
inline constexpr float kCrossStart = 0.55f, kCrossWhole = 0.8f, kCrossAlone = 0.97f;
inline constexpr float kDiscStart = 0.82f, kDiscWhole = 0.96f;
// The disc is a quarter of the way up, and no higher than this.
inline constexpr float kDiscHeight = 0.3f;

// Its twin is read in shaders/art_caster.vert. Texels are those of an atlas page.
struct CasterQuad {
  glm::vec3 corner;
  float leastAlpha;  // below 0 for a disc, whose texels run from -1 to 1
  glm::vec3 edgeA;
  float page;
  glm::vec3 edgeB;
  float unused = 0;
  glm::vec4 texelEdges;
  glm::vec2 texelCorner;
  std::uint32_t firstTexel, lastTexel;  // x: 16 bits, y: 16
};
static_assert(sizeof(CasterQuad) == 80);

struct ArtCaster {
  const Surface* surface;
  Shape shape;
  glm::dvec3 position;
  ArtPlacement art;
  glm::vec3 box;
  const AtlasTexels* texels;
  std::uint8_t alpha;  // of its tint
  // A card tile that was cut from something wider, such as a house. With its neighbours it must cast one
  // shadow, so its second copy fills its cell.
  bool isStrip = false;

  // Of its quads, under any light.
  [[nodiscard]] Bounds bounds() const;
  // The height of the ground that it needs: a card casts from below its pivot only if it is above that.
  [[nodiscard]] double footing(const Bounds& bounds) const;
  // Whether a light here is part of the thing, as a torch's flame is, and so is not hidden by it.
  [[nodiscard]] bool holds(glm::dvec3 light) const;
  // Whether it lies level, and so shades only what is under it.
  [[nodiscard]] bool isLevel() const { return shape == Shape::Flat && surface->hasGround(); }

  // `toLight` has unit length. The quads count from `origin`, and level ones at or under `floor` are left
  // out.
  void addQuads(glm::vec3 toLight, glm::dvec3 origin, double floor, std::vector<CasterQuad>& quads) const;
};

}  // namespace relief::render
