// The scenery in one cubic chunk of the world, as flat faces that rays can be traced against. Its places
// count from the chunk's low corner, so floats serve however far out it lies.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <vector>

namespace relief::render {

// A parallelogram, of which a triangle may cut a corner off.
struct PatchFace {
  static constexpr std::uint8_t kTwoSided = 1;
  static constexpr std::uint8_t kSolid = 2;  // It parts one space from another, as a card does not.
  static constexpr std::uint8_t kCasts = 4;
  static constexpr std::uint8_t kOfBrush = 8;  // A light that is behind it shines out.
  static constexpr std::uint32_t kNoMask = ~0U;

  glm::vec3 corner, normal;
  glm::vec3 toU, toV;  // Their dot products with a point from the corner run from 0 to 1.
  glm::vec2 cut;       // A point's dot product with this is at most 1.
  std::uint32_t mask = kNoMask;
  std::uint32_t order = 0;        // A ray meets the coplanar face with the highest order.
  std::uint32_t firstSurfel = 0;  // They go row by row, and those of the back follow.
  std::array<std::uint8_t, 2> cells{1, 1};
  std::uint8_t flags = 0;
};

// It has a bit for each of 16 by 16 places on a face, which is set where that is no hole.
using FaceMask = std::array<std::uint16_t, 16>;

// A small piece of one side of a face, which has one colour and passes on one light.
struct Surfel {
  glm::vec3 position;  // It is lifted off the face.
  glm::vec3 normal;
  glm::vec3 quarterU, quarterV;  // Each is a quarter of a side.
  glm::vec3 albedo, emission;
  bool isHidden = false;
  bool isCrowded = false;  // A wall may stand on it, so that its two parts get different light.

  // The rest is for bounce/, which fills it when a ray has met the surfel.
  bool isUsed = false;
  std::uint32_t litAt = 0, sunAt = 0, openAt = 0;  // These are the revisions that the three below are of.
  glm::vec3 direct{0};
  float sunShare = 0, openShare = 0;
  glm::vec3 indirect{0};
};

struct PatchRay {
  glm::vec3 from, way;            // The way has unit length.
  std::uint8_t needs = 0;         // Only the faces that have all these flags count.
  std::uint8_t ignoredBacks = 0;  // It passes the back of a one-sided face that has any of these.
};

struct PatchHit {
  float distance = 0;
  const PatchFace* face = nullptr;
  glm::vec2 place{0};  // This is its u and v.
  bool isBack = false;
};

struct Patch {
  struct Node {
    glm::vec3 low;
    std::uint32_t first;  // A leaf has its faces from here. Another has its two children here.
    glm::vec3 high;
    std::uint32_t faces;
  };

  // Replaces the hit if the ray meets a face before that. It returns whether it does.
  bool trace(const PatchRay& ray, PatchHit& hit) const;
  // Returns whether the bounds of a face that has those flags reach into the box.
  [[nodiscard]] bool touches(glm::vec3 low, glm::vec3 high, std::uint8_t needs = 0) const;
  // Builds the bounding volume hierarchy (BVH), which reorders the faces and their boxes.
  void buildTree();

  glm::ivec3 chunk{0};
  std::uint64_t hash = 0;  // It tells what the patch was made from.
  bool isDirty = false;    // Something near it was edited, so it may be stale.
  bool isStale = false;    // Another patch has taken its place.
  std::uint64_t usedAt = 0;

  std::vector<PatchFace> faces;
  std::vector<std::pair<glm::vec3, glm::vec3>> boxes;
  std::vector<FaceMask> masks;
  std::vector<Node> nodes;
  std::vector<Surfel> surfels;

  // These are for bounce/.
  std::vector<glm::vec3> radiance;  // Each surfel gives off so much.
  int blocks = 0;                   // So many blocks find the indirect light of its surfels.
  std::uint64_t seenBy = 0;         // The trace with this number has it at `seenAs` in its list.
  std::uint32_t seenAs = 0;
  std::uint64_t shownAt = 0;  // The visit with this number has had it.
};

}  // namespace relief::render
