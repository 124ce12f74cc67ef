// The quads by which a sprite or tile casts its shadow. Each is cut out by the art's alpha.
//
// A flat casts from its plane, and a box from its six faces. For a card, see lighting/card_shadows.hpp.
#pragma once

#include <vector>

#include "drawables/quads/surface.hpp"
#include "lighting/card_shadows.hpp"
#include "lighting/caster_query.hpp"

namespace relief::render {

// Texels are those of an atlas page.
struct CasterQuad {
  glm::vec3 corner;
  std::uint32_t isDisc = 0;  // A disc's texels run from -1 to 1.
  glm::vec3 edgeA;
  float page;
  glm::vec3 edgeB;
  Color tint;
  glm::vec4 texelEdges;
  glm::vec2 texelCorner;
  std::uint32_t firstTexel, lastTexel;  // Each has 16 bits of x under 16 of y.
  glm::vec3 anchor;                     // This is the position of the thing.
  float unused = 0;
};

struct ArtCaster {
  const Surface* surface;
  Shape shape;
  glm::dvec3 position;
  ArtPlacement art;
  glm::vec3 box;
  glm::vec2 size;  // It has so many texels.
  const AtlasTexels* texels;
  CasterLook look;
  // A card tile that was cut from something wider, such as a house. With its neighbours it must cast one
  // shadow, so its second copy fills its cell.
  bool isStrip = false;

  // Returns the bounds of its quads, under any light.
  [[nodiscard]] Bounds bounds() const;
  // The height of the ground that it needs: a card casts from below its pivot only if it is above that.
  [[nodiscard]] double footing(const Bounds& bounds) const;
  // Whether a light here is part of the thing, as a torch's flame is, and so is not hidden by it.
  [[nodiscard]] bool holds(glm::dvec3 light) const;
  // Returns the way to a light that is here, as addQuads() takes it.
  [[nodiscard]] static glm::vec3 wayTo(glm::dvec3 light, const Bounds& bounds);
  // Whether it lies level, and so shades only what is under it.
  [[nodiscard]] bool isLevel() const { return shape == Shape::Flat && surface->hasGround(); }

  // `toLight` has unit length. The quads count from `origin`, and level ones at or under `floor` are left
  // out.
  void addQuads(glm::vec3 toLight, glm::dvec3 origin, double floor, std::vector<CasterQuad>& quads) const;
};

}  // namespace relief::render
