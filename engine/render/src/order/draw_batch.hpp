// The last stage of a plan: draw batches. A batch is one draw call as plain data. The same record serves the
// colour, pick, highlight and shadow passes, which add what they alone know, such as the lighting.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>
#include <relief/render/marks.hpp>
#include <relief/render/mesh.hpp>
#include <vector>

#include "shading/quad_run.hpp"
#include "shading/table.hpp"
#include "shading/variant.hpp"
#include "view/extent.hpp"

namespace relief::render {

struct DrawBatch {
  enum class Form : std::uint8_t {
    Quads,      // It draws `count` quads from `first` on. They have no vertex data; see common/quad_run.glsl.
    QuadRun,    // It draws the same as instances, for a run too long for an index buffer.
    Indirect,   // It draws the QuadRun at index `first` of `runs`. `count` is for the stats alone.
    Triangles,  // It draws `count` triangles from `first` on. They have no vertex data either.
    Instances,  // It draws `count` instances of `mesh`. The shader gets `first` as firstRecord.
  };

  static constexpr std::size_t kFewestInLarge = 32768;

  const Shader* shader = nullptr;
  const TableSet* tables = nullptr;
  Form form = Form::Quads;
  std::uint32_t first = 0, count = 0;
  std::uint32_t options = 0;  // These are bits of the shader's options.
  glm::uvec3 arguments{0};    // The shader gets these as arguments.yzw.

  Table* runs = nullptr;
  // The processor has these by the time of the draw if it sorted the runs itself, and the draw is then
  // direct.
  const std::vector<QuadRun>* knownRuns = nullptr;
  MeshId mesh{};
  std::optional<MaterialId> material;        // This supplies the textures and the effect.
  EffectId effect{};                         // This takes the place of the material's.
  std::optional<glm::mat4> clipFromRecords;  // A caster may have this in place of its shadow step's.

  bool isDots = false;   // A batch of Quads or an Indirect one then draws a point primitive for each quad.
  bool isLarge = false;  // It has so many quads that a specialised program is worth building even on a GPU.
  bool isMirrored = false;
  bool readsAtlasMaps = false;  // It reads the atlas's normal and emissive maps, if there are any.
  bool filtersArt = false;      // It may have filtered art, which needs Feature::Full.
  bool takesLight = true;
  bool isSunlit = false;     // No shadow of the sun falls on it, so it does not look for any.
  bool readsDepth = false;   // It needs a copy of the opaque pass's depth.
  bool readsBehind = false;  // It needs a copy of what has been drawn before it, and has highlights.
  bool discards = false;     // Its options make it drop pixels.
  bool isLiquid = false;     // It draws one of VisibleSet::liquids.
  glm::vec3 origin{0.0f};    // With `clipFromRecords`, its records count from here.
};

// A highlighted thing that is in view.
struct HighlightBatches {
  Highlight highlight;
  ScreenRect rect;
  std::size_t first, end;  // These index DrawList::highlighted.

  [[nodiscard]] bool hasSilhouette() const { return highlight.silhouette.a > 0; }
};

struct DrawList {
  std::vector<DrawBatch> opaque;       // These write depth.
  std::vector<DrawBatch> repainted;    // These are opaque too, but only test it. See order/repaint.hpp.
  std::vector<DrawBatch> translucent;  // These test it, and blend.
  std::vector<DrawBatch> dividers;     // So do these, layer by layer. See order/dividers.hpp.
  std::vector<ScreenRect> dividerLayers;
  std::optional<ScreenRect> immersion;  // See plan/immersion.hpp.
  std::vector<DrawBatch> highlighted;
  std::vector<HighlightBatches> highlights;
};

}  // namespace relief::render
