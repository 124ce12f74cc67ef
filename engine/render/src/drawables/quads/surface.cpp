#include "drawables/quads/surface.hpp"

#include <array>
#include <glm/vector_relational.hpp>
#include <limits>

namespace relief::render {
namespace {

// Returns the corners of the art on its shape, and four more points that close their convex hull round the
// creases.
std::array<glm::vec3, 8> hullOf(const Placed& placed) {
  const Surface& surface = *placed.surface;
  const ArtFrame& frame = surface.frame;
  const glm::vec3 nearCorner = nearCornerOf(placed);
  std::array<glm::vec3, 8> hull{};
  for (unsigned corner = 0; corner < 4; ++corner) {
    const float u = (corner & 1U) != 0 ? placed.art.high.x : placed.art.low.x;
    const float v = (corner & 2U) != 0 ? placed.art.high.y : placed.art.low.y;
    const glm::vec3 point = frame.right * u + frame.up * v;
    glm::vec3& onShape = hull.at(corner);
    glm::vec3& closing = hull.at(corner + 4);
    if (placed.turned) {
      onShape = closing = point;
    } else if (placed.shape == Shape::Box) {
      float far = std::numeric_limits<float>::lowest();
      for (int i = 0; i < 3; ++i) {
        if (surface.boxFaces[i]) far = std::max(far, (nearCorner[i] - point[i]) / frame.axis[i]);
      }
      onShape = point + frame.axis * far;
      closing = point + frame.axis * (glm::dot(nearCorner - point, frame.axis) - glm::length(placed.box));
    } else {
      const bool onGround = surface.hasGround() && (placed.shape == Shape::Flat || v < 0);
      onShape =
          point + frame.axis * slideTo(frame, point, onGround ? glm::vec3(0, 0, 1) : surface.cardNormal);
      const bool creased = placed.shape == Shape::Card && placed.art.low.y < 0 && placed.art.high.y > 0;
      closing = creased ? frame.right * u : onShape;
    }
  }
  return hull;
}

// Under perspective, the least depth in the picture of a plane at that distance from the eye.
float nearestSeen(const ViewConstants& view, float distance) {
  return distance / glm::length(glm::vec3(view.size / (2 * view.pixelsPerUnit), 1));
}

// From the view origin to the nearest of the planes that fixed art lies on.
float distanceToPlanes(const Placed& placed) {
  const Surface& surface = *placed.surface;
  if (placed.shape == Shape::Box) {
    const glm::vec3 distances = glm::abs(placed.anchor + nearCornerOf(placed));
    const glm::vec3 seen =
        glm::mix(glm::vec3(std::numeric_limits<float>::max()), distances, surface.boxFaces);
    return std::min({seen.x, seen.y, seen.z});
  }
  const float toGround = std::abs(placed.anchor.z);
  if (placed.shape == Shape::Flat && surface.hasGround()) return toGround;
  return std::min(toGround, std::abs(glm::dot(placed.anchor, surface.cardNormal)));
}

// A turned card's hull is square to the view, but it takes the depth of planes that lean away from that.
void widenToCardPlanes(Extent& extent, const ViewConstants& view, const Placed& placed) {
  const float units = placed.surface->unitsPerArt;
  const float lean = std::max(-placed.art.low.y, placed.art.high.y) * units / kTipStartCosine;
  float skirt = extent.nearest + (placed.art.low.y * units / kGrazing);
  if (view.perspective) skirt = std::max(skirt, nearestSeen(view, std::abs(placed.anchor.z)));
  extent.nearest = std::min(extent.nearest - lean, skirt);
  extent.farthest += lean;
}

}  // namespace

Surface::Surface(const ArtFrame& art, const ViewConstants& view)
    : frame(art),
      cardNormal(cardNormalOf(art, view.ySort)),
      boxFaces(glm::greaterThanEqual(glm::abs(art.axis), glm::vec3(kGrazing))),
      faceOn(!view.perspective && glm::distance(art.axis, view.frame.axis) < kSameAxis),
      pixelFromArt(view.projectVector(art.right), view.projectVector(art.up)),
      squareOn(faceOn &&
               std::abs(pixelFromArt[0].y) + std::abs(pixelFromArt[1].x) < kSameAxis * pixelFromArt[1].y),
      unitsPerArt(std::max(glm::length(art.right), glm::length(art.up))) {
  float least = std::min(kTipStartCosine, std::abs(glm::dot(cardNormal, art.axis)));
  for (int i = 0; i < 3; ++i) {
    if (boxFaces[i]) least = std::min(least, std::abs(art.axis[i]));
  }
  slope = 1 / std::max(least, kGrazing);
  const glm::vec3 upCard = art.up + art.axis * slideTo(art, art.up, cardNormal);
  risePerArt = upCard.z;
  standPerArt = glm::length(upCard);
}

Extent obliqueExtent(const ViewConstants& view, const Placed& placed, float forward) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  constexpr Extent kNothing{{glm::vec2(kInfinity), glm::vec2(-kInfinity)}, kInfinity, -kInfinity};
  Extent extent = kNothing;
  glm::bvec4 reachesInside(false);
  bool crossesEye = false;
  for (const glm::vec3 offset : hullOf(placed)) {
    const glm::vec3 pixel = view.project(placed.anchor + offset);
    const float depth = glm::dot(placed.anchor + offset, view.frame.axis);
    extent.nearest = std::min(extent.nearest, depth);
    extent.farthest = std::max(extent.farthest, depth);
    const glm::vec4 inside(pixel.x, pixel.y, view.size * pixel.z - glm::vec2(pixel));
    reachesInside = reachesInside || glm::greaterThan(inside, glm::vec4(0));
    if (pixel.z > 1e-6f) {
      extent.rect = {glm::min(extent.rect.low, glm::vec2(pixel) / pixel.z),
                     glm::max(extent.rect.high, glm::vec2(pixel) / pixel.z)};
    } else {
      crossesEye = true;
    }
  }
  if (!glm::all(reachesInside)) return kNothing;
  if (crossesEye) extent.rect = {glm::vec2(0), view.size};

  if (placed.turned) widenToCardPlanes(extent, view, placed);
  if (!view.perspective) return {extent.rect, extent.nearest - forward, extent.farthest - forward};
  // Precision is lost as the nearest depth falls, so what reaches past the eye counts only where seen.
  if (!placed.turned) extent.nearest = std::max(extent.nearest, nearestSeen(view, distanceToPlanes(placed)));
  const float shrink = std::max(1 - (forward / glm::length(placed.anchor)), 1e-3f);
  return {extent.rect, extent.nearest * shrink, extent.farthest * shrink};
}

}  // namespace relief::render
