// Particles and splats are motes. This is what a frame does with them, as plain data laid out for the GPU.
//
// Each emitter and cloud is a group. The frame numbers its particles through all its emitters, and its splats
// through all its clouds. Each kind is sorted by depth along the view axis, and the two runs are merged.
// Sprites are ordered by their planes and not by that depth, so the motes are then dealt, in order, into the
// gaps between the see-through things that they overlap.
#pragma once

#include <vector>

#include "plan/motes/particle_ledger.hpp"
#include "plan/volume.hpp"

namespace relief::render {

// An entry of the merged list. Kind: 2 bits, number: 30. That of art is its place in FramePlan::translucent.
enum class MoteKind : std::uint8_t { Art, Particle, Splat };
inline constexpr unsigned kMoteKindShift = 30;
constexpr std::uint32_t moteRef(MoteKind kind, std::uint32_t number) {
  return (static_cast<std::uint32_t>(kind) << kMoteKindShift) | number;
}

// A run's keys are whole numbers that rise towards the viewer. They count from the groups' own bounds, so no
// pan or zoom changes one.
struct KeyRecord {
  std::int32_t atLens = 0;
  std::uint32_t dead = 1;  // the highest, which no live mote has. All its bits are set.
  float unitsPerKey = 0, offset = 0;

  // In units from the lens, for merging.
  [[nodiscard]] float nearnessOf(std::uint32_t key) const {
    return (static_cast<float>(static_cast<std::int32_t>(key) - atLens) * unitsPerKey) + offset;
  }
};

// The twins of these records are read in shaders/motes.glsl.
struct MoteHeader {
  std::uint32_t emitters, clouds, gapsAt, sortedParticles;
  std::uint32_t mergedSplats, artQuads, slots, leadMoments;
  glm::vec3 right;  // of the screen plane
  float nearClip;
  glm::vec3 up;
  float rank;  // above that of any face
  KeyRecord particleKeys, splatKeys;
  std::uint32_t boxesAt, boxes;
  glm::uvec2 unused;
};

// Weights are applied to (x, y, z, 1) of a mote as it is stored.
struct MoteGroup {
  static constexpr std::uint16_t kAdditive = 16, kFiltered = 32;

  std::uint32_t first, count;
  std::uint32_t detailsAt;  // the row of its ParticleLook or CloudLook
  std::uint16_t flags;      // the above, over those of scene/light_flags.hpp
  std::uint16_t layerSlot;
  std::array<glm::vec4, 3> rows;  // to a point relative to the lens
  glm::vec4 keyWeights;
  std::int32_t keyOffset;
  std::uint32_t firstGap, gapCount;  // none if it is out of view
  Color color;
  glm::vec4 heightWeights, cardWeights;  // see MoteGap
};
static_assert(sizeof(MoteHeader) == 112 && sizeof(MoteGroup) == 128);

// Level things cut a layer into bands by height, and upright ones cut each band by the plane of a card. A
// mote is in the first gap that both its levels are under. They count from the lens, towards the viewer.
struct MoteGap {
  float height, card;
  std::uint32_t slot = 0;   // a part of the merged list: the art before the gap, then its motes
  std::uint32_t needs = 0;  // of the groups that reach it
};

// The card level of particles that lie level: they come before whatever stands.
inline constexpr float kBehindAll = -1e30f;

// A see-through box has a gap that no level leads to. That takes the motes which are under all of the box's
// faces that are seen, unless their levels put them earlier. They lie between `low` and `high`, from the
// lens.
struct MoteBox {
  glm::vec3 low;
  std::uint32_t gap;
  glm::vec3 high;
  std::uint32_t unused = 0;
};

// What decides the shader that draws some groups.
struct MoteNeeds {
  static constexpr std::uint8_t kArt = 1, kParticles = 2, kSplats = 4, kHarmonics = 8, kSoft = 16, kLit = 32;
};

// One shader can draw art and motes in any mix, but is slower at each than its own. So many motes in a few
// gaps get a draw call for each gap.
inline constexpr std::size_t kManyMotes = 4096;
inline constexpr std::ptrdiff_t kFewGaps = 8;

// One draw call of the merged list.
struct MoteRun {
  std::uint32_t firstSlot, endSlot;
  std::uint8_t needs;
};

// An emitter of meshes.
struct Swarm {
  std::uint32_t group;
  ParticleMesh mesh;
  bool blends;
};

// A group in view.
struct SeenGroup {
  std::uint32_t group;
  int layer;
  std::uint8_t needs;   // none for a swarm
  glm::vec2 low, high;  // pixels
  Interval heights, cards;
  Bounds centers;  // from the lens
};

struct MotePlan {
  [[nodiscard]] bool any() const { return !seen.empty(); }
  [[nodiscard]] std::span<const MoteGroup> cloudGroups() const {
    return std::span(groups).subspan(header.emitters);
  }
  [[nodiscard]] std::size_t entries() const {
    return std::size_t{header.artQuads} + header.sortedParticles + header.mergedSplats;
  }
  // Whether the list is just the sorted particles, or just the sorted splats.
  [[nodiscard]] bool isOneRun() const {
    return header.slots == 1 &&
           (header.mergedSplats == 0 || (header.sortedParticles == 0 && splats == header.mergedSplats));
  }

  MoteHeader header{};
  std::vector<MoteGroup>
      groups;  // one for each job, then if any cloud is in view one for each of the scene's
  std::vector<SeenGroup> seen;
  std::vector<MoteGap> gaps;
  std::vector<MoteBox> boxes;  // by their gaps
  std::vector<glm::uvec4> details;
  std::vector<glm::uvec4> table;  // the header, the groups, the details, the gaps and the boxes

  std::vector<ParticleJob> jobs;  // those that are sorted come first
  bool particlesChanged = false;
  bool sortsSplats = false;  // their order from the last frame does not hold

  std::vector<glm::uvec2> artEntries;  // a reference and its slot
  std::vector<MoteRun> runs;
  std::vector<Swarm> swarms;
  std::uint32_t particles = 0, sortedAlive = 0, splats = 0;  // in view
};

}  // namespace relief::render
