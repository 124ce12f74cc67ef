// Particles and splats are both points: small things that are sorted one by one, by their centres. This is
// what a frame does with them, as plain data laid out for the GPU.
//
// Each emitter and cloud is a group. The frame numbers its particles through all its emitters, and its splats
// through all its clouds. Each kind is sorted by depth along the view axis, and the two runs are merged.
// Sprites are ordered by their planes and not by that depth, so the points are then dealt, in order, into the
// gaps between the translucent items that they overlap.
#pragma once

#include <vector>

#include "drawables/particles/particle_residency.hpp"
#include "view/extent.hpp"
#include "view/volume.hpp"

namespace relief::render {

// An entry of the merged list has 2 bits of kind over a number. That of art is its place in the list of
// quads.
enum class PointKind : std::uint8_t { Art, Particle, Splat };
inline constexpr unsigned kPointKindShift = 30;
constexpr std::uint32_t pointRef(PointKind kind, std::uint32_t number) {
  return (static_cast<std::uint32_t>(kind) << kPointKindShift) | number;
}

// A run's keys are whole numbers that rise towards the viewer. They count from the groups' own bounds, so no
// pan or zoom changes one.
struct KeyRecord {
  std::int32_t atOrigin = 0;  // This is the key of the view origin.
  std::uint32_t dead = 1;     // This is the highest key, which no live point has. All its bits are set.
  float unitsPerKey = 0, offset = 0;

  // Returns the key in units from the view origin, for merging.
  [[nodiscard]] float nearnessOf(std::uint32_t key) const {
    return (static_cast<float>(static_cast<std::int32_t>(key) - atOrigin) * unitsPerKey) + offset;
  }
};

struct PointHeader {
  std::uint32_t emitters, clouds, gapsAt, sortedParticles;
  std::uint32_t mergedSplats, artQuads, slots, leadMoments;
  glm::vec3 right;  // This and `up` span the screen plane.
  float nearClip;
  glm::vec3 up;
  float bias;  // It is above that of any face.
  KeyRecord particleKeys, splatKeys;
  std::uint32_t boxesAt, boxes;
  std::uint32_t partsByEffect, unused;  // With the first, each run is drawn once for each effect in it.
};

// Rows and weights are applied to (x, y, z, 1) of a point as it is stored.
struct PointGroup {
  // The fields of `flags`, beside those of scene/light_flags.hpp.
  static constexpr std::uint16_t kAdditive = 16, kFiltered = 32;

  std::uint32_t first, count;
  std::uint32_t detailsAt;  // This is the row of its ParticleAppearance or CloudAppearance.
  std::uint16_t flags;
  std::uint16_t layerSlot;
  std::array<glm::vec4, 3> rows;  // They give a place relative to the view origin.
  glm::vec4 keyWeights;
  std::int32_t keyOffset;
  std::uint32_t firstGap, gapCount;  // It has no gaps if it is out of view.
  Color color;
  glm::vec4 heightWeights, cardWeights;  // They give the two levels of PointGap.
  std::uint32_t effect;
  std::array<std::uint32_t, 3> unused;
};

// Level things cut a layer into bands by height, and upright ones cut each band by the plane of a card. A
// point is in the first gap that both its levels are under. They count from the view origin, towards the
// viewer.
struct PointGap {
  float height, card;
  std::uint32_t slot =
      0;  // A slot is a part of the merged list: the art before the gap, and then its points.
  std::uint32_t needs = 0;  // These are the PointNeeds of the groups that reach it.
};
// Particles that lie level have this card level, so that they come before whatever stands.
inline constexpr float kBehindAll = -1e30f;

// A translucent box has a gap that no level leads to. That takes the points which are under all of the box's
// faces that are seen, unless their levels put them earlier. They lie between `low` and `high`, from the view
// origin.
struct PointBox {
  glm::vec3 low;
  std::uint32_t gap;
  glm::vec3 high;
  std::uint32_t unused = 0;
};

// These bits decide the shader variant that draws some groups.
struct PointNeeds {
  static constexpr std::uint8_t kArt = 1, kParticles = 2, kSplats = 4, kHarmonics = 8, kSoft = 16, kLit = 32;
  // Without this, and with no other need, particles are so small and plain that each can be a dot: one
  // vertex, which the driver draws as a square.
  static constexpr std::uint8_t kQuads = 64;
};

// One variant can draw art and points in any mix, but is slower at each than its own. So many points in a few
// gaps get a draw call for each gap.
inline constexpr std::size_t kManyPoints = 4096;
inline constexpr std::ptrdiff_t kFewGaps = 8;

// Peeling draws the points once for each layer. A larger group does not ask for it, and each of its points is
// on the side of a plane that its centre is on.
inline constexpr std::uint32_t kMostPeeledPoints = 65536;

// One draw call of the merged list.
struct PointRun {
  std::uint32_t firstSlot, endSlot;
  std::uint8_t needs;
};

// A group in view.
struct SeenGroup {
  std::uint32_t group;
  int layer;
  std::uint8_t needs;  // An emitter of meshes has none.
  ScreenRect rect;
  Interval heights, cards;
  Bounds centers;  // They count from the view origin.
};

struct PointPlan {
  [[nodiscard]] std::span<const PointGroup> cloudGroups() const {
    return std::span(groups).subspan(header.emitters);
  }
  [[nodiscard]] std::size_t entries() const {
    return std::size_t{header.artQuads} + header.sortedParticles + header.mergedSplats;
  }
  // Returns whether the list is just the sorted particles, or just the sorted splats.
  [[nodiscard]] bool isOneRun() const {
    return header.slots == 1 &&
           (header.mergedSplats == 0 || (header.sortedParticles == 0 && splats == header.mergedSplats));
  }

  PointHeader header{};
  // There is a group for each job. If any cloud is in view, one for each of the scene's clouds follows.
  std::vector<PointGroup> groups;
  std::vector<SeenGroup> seen;
  std::vector<PointGap> gaps;
  std::vector<PointBox> boxes;  // They are in the order of their gaps.
  std::vector<glm::uvec4> details;
  // A cloud's group is these pages of its levels of detail, or with none its own splats.
  std::vector<std::span<const std::uint32_t>> splatPages;

  std::vector<ParticleJob> jobs;  // Those that are sorted come first.
  bool particlesChanged = false;
  bool sortsSplats = false;  // Their order from the last frame does not hold.

  std::vector<glm::uvec2> artEntries;  // Each is a reference and its slot.
  std::vector<PointRun> runs;
  std::uint32_t sortedAlive = 0, splats = 0;  // These count what is in view.
};

}  // namespace relief::render
