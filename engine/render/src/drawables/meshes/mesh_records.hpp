// Brushes and mesh instances as the GPU draws them: a record for each, in runs that take one draw call. The
// view and the shadow maps both use this.
#pragma once

#include <array>
#include <vector>

#include "drawables/meshes/mesh_store.hpp"
#include "order/draw_batch.hpp"
#include "order/item.hpp"
#include "scene/effect_traits.hpp"
#include "shading/uploader.hpp"

namespace relief::render {

struct MeshRecord {
  // The fields of `flags`, beside those of scene/light_flags.hpp. For each axis a brush has two bits from
  // kSidesShift on: whether a face is drawn, and whether that is the high one.
  static constexpr std::uint32_t kSidesShift = 8;
  static constexpr std::uint16_t kInside = 1U << 7;     // A brush's faces are seen from behind.
  static constexpr std::uint16_t kIsGround = 1U << 14;  // Its top face reads the GroundMask.
  // This bit for x, and the next for y, say that only the upper edge of that side has its bias.
  static constexpr std::uint16_t kTiltsSide = 1U << 4;
  static constexpr int kWholeHeight = 1 << 14;

  // For a mesh these are the rows of its matrix. For a brush they are its low and high corner, with the
  // copies of its texture to a unit in w, and then where the origin falls in that texture.
  std::array<glm::vec4, 3> rows;
  Color color;
  std::uint16_t flags;
  std::uint16_t layerSlot = 0;
  // The faces across x, y and z have the first three biases, and all others the last. They count half steps.
  // A brush has no others, so the last has its BrushPart::shadedShare, of kWholeHeight.
  std::array<std::int16_t, 4> biases{};
};

[[nodiscard]] SeenSides sidesSeenFrom(const Bounds& box, glm::dvec3 eye);
[[nodiscard]] SeenSides sidesSeenAlong(glm::dvec3 axis);

struct MeshPlacement {
  glm::dvec3 origin;  // The record counts from here.
  Bounds box;         // This is the part of a brush to draw.
  SeenSides sides;
  bool inside = false;
};

[[nodiscard]] MeshRecord recordOf(const MeshObject& object, const Material& material,
                                  const MeshPlacement& placement);

// How the faces of a batch find the sun's shadows. See sunlit_faces.hpp for all but the first.
enum class SunLookup : std::uint8_t {
  Plain,
  None,      // No shadow reaches them.
  Masked,    // They read the maps only where a shadow can reach them.
  TwoSlabs,  // So do these, and their vertices find the places to read.
};

// What the objects of one draw batch have in common.
struct MeshStyle {
  [[nodiscard]] static MeshStyle of(const MeshObject& object, const EffectTraitTable& effects);
  // Casters differ only in their shape and their holes.
  [[nodiscard]] static MeshStyle ofCaster(const MeshObject& object, const Material& material,
                                          const EffectTraitTable& effects);
  // Styles that are equal have one key. Brushes sort last, as they are the floors and walls behind the
  // meshes.
  [[nodiscard]] std::uint64_t key() const;

  std::optional<MeshId> mesh;
  MaterialId material{};
  bool isMirrored = false;
  EffectId effect{};  // This is a finish's own.
  const Skin* skin = nullptr;
  bool fades = false;                   // Only a caster has this.
  SunLookup lookup = SunLookup::Plain;  // This is no part of the key.

  friend bool operator==(const MeshStyle&, const MeshStyle&) = default;
};

// A table of records, and the batches that draw them with one shader.
class MeshList {
 public:
  explicit MeshList(const Shader& shader) : shader_(shader) {
    tables[0] = &recordTable_;
    tables[1] = &jointTable_;
  }
  MeshList(const MeshList&) = delete;
  MeshList& operator=(const MeshList&) = delete;

  // The next record starts a batch, whatever its style.
  void beginRun() { open_.reset(); }
  // Adds the record to the last batch if that has its style, and otherwise starts one.
  void append(const MeshRecord& record, const MeshStyle& style, std::span<const sim::Affine> joints,
              std::vector<DrawBatch>& batches);
  // Returns a batch of the one record at that index.
  [[nodiscard]] DrawBatch batchOf(const MeshStyle& style, std::size_t record = 0) const;
  void clear();
  void send(Uploader& uploader);

  std::vector<MeshRecord> records;
  TableSet tables{};
  std::uint32_t maskWordsPerRow = 0;  // This is the argument of a batch that reads the GroundMask.

 private:
  const Shader& shader_;
  std::optional<MeshStyle> open_;
  std::vector<glm::mat3x4> joints_;  // Each has the rows of its matrix.
  Table recordTable_{4}, jointTable_{4};
};

inline constexpr std::array kMeshOptions{"BRUSH", "SKINNED", "FADES", "MASKED", "TWO_SLABS"};
inline constexpr std::uint32_t kBrushOption = 1, kSkinnedOption = 2, kFadesOption = 4, kMaskedOption = 8,
                               kTwoSlabsOption = 16;
inline constexpr std::size_t kSkinSlot = 2, kGroundMaskSlot = 8;

}  // namespace relief::render
