// All that one frame draws, in order, as plain data laid out for the GPU. The shaders read the same layouts.
#pragma once

#include <array>
#include <cstdint>
#include <relief/render/marks.hpp>
#include <vector>

#include "plan/body_list.hpp"
#include "plan/depth_key.hpp"
#include "plan/motes/mote_plan.hpp"
#include "plan/surface.hpp"
#include "view/lens.hpp"

namespace relief::render {

// One quad of one item. Kind: 2 bits, part: 2, index: 28. A sprite's index counts the kept records and then
// the submitted ones; a tile's is that of its cell in the pool. One of ItemKind::Motes is not drawn: it marks
// the place of a MoteGap, or with kSwarmMark of a Swarm.
using QuadRef = std::uint32_t;
inline constexpr unsigned kRefKindShift = 30, kRefPartShift = 28;
inline constexpr std::uint32_t kRefIndexMask = (1U << kRefPartShift) - 1;
inline constexpr std::uint32_t kSwarmMark = 1U << 27U;

constexpr QuadRef refOf(ItemKind kind, std::uint32_t index) {
  return (static_cast<QuadRef>(kind) << kRefKindShift) | index;
}
constexpr ItemKind kindOf(QuadRef ref) { return static_cast<ItemKind>(ref >> kRefKindShift); }

// The parts of a card or flat. A box's are its left and right side, then the left and right of its top.
enum class Part : std::uint8_t { AboveCrease, BelowCrease, Whole, WholeOnGround };

constexpr std::uint8_t partBit(Part part) { return 1U << static_cast<unsigned>(part); }

// In a cropped list each reference is followed by the low and high corner of the pixels to draw (x: 16 bits,
// y: 16). Two zeros stand for all of the quad.
inline constexpr int kWordsPerCroppedQuad = 3;
// In the low corner: the translucent pass draws the quad's solid texels too.
inline constexpr std::uint32_t kPaintedQuad = 1U << 31U;

// Its twin, with the reason, is in shaders/frame.glsl.
inline constexpr glm::vec2 kSampleNudge{1.0f / 256, -1.0f / 256};

struct SpriteRanks {
  // For the faces across x (or a card's upright part), y and z. Each rank is a step towards the viewer.
  std::array<std::int16_t, 3> faces;
  std::uint16_t layerSlot;
};

struct SurfaceRecord {
  static constexpr std::uint32_t kFaceOn = 8, kTurnsCards = 16;  // above Surface::boxFaces, as three bits
  glm::vec3 right;
  std::uint32_t flags;
  glm::vec4 up;  // w: Surface::standPerArt
  glm::vec4 axis, cardNormal;
};

struct TileLayerRecord {
  static constexpr std::uint32_t kFiltered = 1, kStandsUpright = 2, kHexagonal = 4, kOrthogonal = 8;
  static constexpr unsigned kLightFlagsShift = 8;
  glm::vec3 base;  // the middle of `baseCell`, relative to the lens
  std::uint32_t layerSlot;
  glm::ivec2 baseCell;
  Color color;
  std::uint32_t flags;
  glm::vec2 columnStep, rowStep;  // pixels of art, y up
  // Tiles overlap like shingles: a texel's rank is firstRank + dot(shingle, its place in the art).
  glm::vec2 shingle;
  float firstRank;
  float cardShingleTop;  // above this, a card's rank does not grow
  SurfaceRecord surface, cardSurface;
};
static_assert(sizeof(SpriteRanks) == 8 && sizeof(SurfaceRecord) == 64 && sizeof(TileLayerRecord) == 192);

// A rank is worth the sum of these, with twins in shaders/depth.glsl. Each is twice the error that it covers,
// because soft texels are drawn half a rank behind the solid ones of their own face.
inline constexpr float kRankPixels = 1.0f / 64;  // vertices snap to 1/256 pixel; scaled by the face's slope
inline constexpr float kRankUnits = 3 / kLevelsPerUnit;  // a key rounds its plane
inline constexpr float kRankDepth = 1.0f / (1 << 20);    // the depth buffer rounds too

// One draw call of the translucent pass, or of the solid pass's art.
struct Stretch {
  enum class Kind : std::uint8_t { Art, Bodies, Swarm, Motes };
  Kind kind;
  std::uint32_t first;  // of the quads; or the index in `blendedBodies`, MotePlan::swarms or MotePlan::runs
  std::uint32_t end = 0;
  EffectId effect{};  // of art
};

// A highlighted thing that is in view.
struct Mark {
  Highlight look;
  ScreenRect rect;
  std::uint32_t firstQuad, endQuad;    // of FramePlan::markedQuads
  std::uint32_t firstBatch, endBatch;  // of FramePlan::markedBodies
};

struct FramePlan {
  Lens lens{};
  float nearDepth = 0, farDepth = 1;  // what each layer's share of the depth buffer spans
  glm::vec2 seenDepths{0, 1};         // the same without room for ranks
  float rankSlack = 0;  // units that a rank is also worth, because far corners round more coarsely
  int layerSlots = 1;
  std::int64_t highestRank = 0;
  bool needsFullProgram = false;  // perspective, clip planes or filtering

  int wordsPerQuad = 1;
  std::vector<QuadRef> solid;        // near to far
  std::vector<QuadRef> translucent;  // far to near
  std::vector<SpriteRanks> ranks;    // by sprite index; stale for those out of view
  std::vector<SurfaceRecord> artViews;
  std::vector<TileLayerRecord> tileLayers;
  std::vector<std::uint32_t> chunks;  // those in view
  std::vector<BodyRecord> bodyRecords;
  std::vector<const Body*> recordedBodies;  // of those records
  std::vector<BodyBatch> solidBodies;       // near to far within each
  std::vector<BodyBatch> blendedBodies;     // far to near
  MotePlan motes;
  std::vector<Stretch> solidStretches, stretches;
  std::vector<Mark> marks;
  std::vector<QuadRef> markedQuads;
  std::vector<BodyBatch> markedBodies;
  int sprites = 0, tiles = 0, bodies = 0;
};

}  // namespace relief::render
