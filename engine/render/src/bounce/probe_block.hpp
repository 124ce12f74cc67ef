// The irradiance probes of one chunk, and what they and the chunk's surfels see. Rays are traced once, and
// each keeps only the surfel that it met, as a link. So new light costs sums along the links, and no ray but
// those to the lights.
#pragma once

#include <glm/vec4.hpp>
#include <span>

#include "bounce/pockets.hpp"

namespace relief::render {

inline constexpr int kChunkShift = 3, kProbesPerSide = 1 << kChunkShift;
inline constexpr int kProbesPerLevel = kProbesPerSide * kProbesPerSide;
inline constexpr float kPlaneStepsPerCell = 512;

// A probe stands in the middle of its cell, but for this share of a cell. So few stand in a wall, and the
// lowest are just above a floor at a round height.
inline constexpr glm::dvec3 kProbeNudge{0.0125, 0.0125, -0.375};

inline glm::ivec3 cellOfProbe(int probe) {
  return (glm::ivec3(probe) >> glm::ivec3(0, kChunkShift, 2 * kChunkShift)) & (kProbesPerSide - 1);
}

enum class ProbeState : std::uint8_t {
  Open,  // Nothing is near it, so it is left to the ambient colour and the sky.
  Traced,
  Buried,
};

inline constexpr std::uint32_t kRoughPocket = 4;  // The table has this bit beside a probe's state.

// A link has a place in the block's list of patches over the number of a surfel.
inline constexpr std::uint32_t kLinkPatchShift = 20, kLinkSurfelMask = (1U << kLinkPatchShift) - 1;
inline constexpr std::uint32_t kLinkToSky = ~0U, kLinkToDark = ~1U;

// The directions of the probes' rays. Neighbours have them turned differently, so that their errors do not
// add up.
class ProbeRays {
 public:
  explicit ProbeRays(int count);

  [[nodiscard]] std::size_t count() const { return count_; }
  // A ray has the same z in every set.
  [[nodiscard]] std::span<const glm::vec3> of(int probe) const;

 private:
  std::size_t count_;
  std::vector<glm::vec3> ways_;
};

struct Probe {
  ProbeState state = ProbeState::Open;
  std::uint32_t firstLink = 0;  // It has one for each ray.
  // For each of the eight cells round it, these are four planes that it cannot see past. Each has 7 bits for
  // each number of its normal, and 11 for its distance.
  std::array<glm::uvec4, 8> planes{};
};

// What a surfel sees.
struct SurfelView {
  std::uint32_t surfel, endLink;  // Its links follow those of the one before.
  glm::vec3 sky;  // These shares of its light come from the zenith, the horizon and the ground.
};

struct ProbeBlock {
  static constexpr int kSurfelRays = 24;

  ProbeBlock(Scenery& scenery, glm::ivec3 itsChunk);
  ProbeBlock(const ProbeBlock&) = delete;
  ProbeBlock& operator=(const ProbeBlock&) = delete;
  ~ProbeBlock();

  // Traces on until the scenery has counted `untilRay`, and returns whether all is traced.
  bool trace(Scenery& scenery, const ProbeRays& rays, std::size_t untilRay);
  [[nodiscard]] bool isTraced() const { return isTraced_; }
  [[nodiscard]] bool isStale() const;
  [[nodiscard]] Patch& own() const { return *seen.patches.front(); }
  [[nodiscard]] glm::vec3 radianceOf(std::uint32_t link) const {
    return radiances_[link >> kLinkPatchShift][link & kLinkSurfelMask];
  }

  glm::ivec3 chunk;
  SeenPatches seen;
  std::vector<Probe> probes;       // They go along x, then y, then z.
  int lowLevel = 0, endLevel = 0;  // Those below these levels are buried, and those above are open.
  std::size_t tracedProbes = 0;
  std::vector<std::uint32_t> probeLinks, surfelLinks;
  std::vector<SurfelView> views;
  std::vector<Pocket> pockets;
  std::size_t cost = 0;  // It took so many rays.

 private:
  void finish();

  std::size_t nextSurfel_ = 0;
  bool isTraced_ = false;
  std::vector<const glm::vec3*> radiances_;
};

// A ray of bounced light goes so far. What it would meet past that is taken for sky, unless it ends under a
// roof.
[[nodiscard]] inline float rayReachIn(const Scenery& scenery) {
  return static_cast<float>(std::clamp(20.0, 2 * scenery.side(), 5 * scenery.side()));
}
// Returns whether a ray that met a face came from inside a solid.
[[nodiscard]] inline bool isInside(const SceneryHit& hit) {
  return hit.isBack && (hit.face->flags & PatchFace::kTwoSided) == 0;
}
// Returns whether a ray that met nothing ends under a roof.
[[nodiscard]] bool endsIndoors(Scenery& scenery, const SceneryRay& ray, SeenPatches* seen = nullptr);
// Returns one of `count` directions about the surfel's normal, which are spread by their cosine.
[[nodiscard]] glm::vec3 wayFrom(const Surfel& surfel, int number, int count);

}  // namespace relief::render
