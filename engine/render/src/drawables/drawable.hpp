// A drawable is one kind of thing that a frame draws, such as sprites or meshes. It holds all that the
// renderer knows of that kind, for one scene. docs/drawables.md shows how to add one.
//
// The renderer calls it a few times in a frame, and never once for each item. Every function has a default
// that does nothing.
#pragma once

#include <memory>
#include <relief/render/pick.hpp>
#include <relief/render/stats.hpp>

#include "lighting/caster_query.hpp"
#include "lighting/caster_survey.hpp"
#include "order/draw_batch.hpp"
#include "order/fingerprint.hpp"
#include "order/pass_items.hpp"
#include "shading/glsl.hpp"
#include "shading/uploader.hpp"
#include "view/mirror.hpp"

namespace relief::render {

class DrawableList;
class Scenery;
struct SceneData;

enum class DrawPass : std::uint8_t { Opaque, Repaint, Translucent, Highlight };

// The moments at which a drawable can use the GPU, in their order. Each has its own time in the stats.
enum class GpuStep : std::uint8_t { Upload, Simulate, Sort, UploadCasters };

// An item that a game can name.
struct NamedItem {
  Thing thing;
  std::uint32_t item;
};

// One sample of each kind of batch that a scene can need, in view or not, so that their programs can be built
// before play.
struct VariantSet {
  std::vector<DrawBatch> opaque, translucent, casters;
  // These are needed only once the view turns. They are built early only where few programs serve all draws.
  std::vector<DrawBatch> whenTurned;
  std::vector<DrawBatch> sunlit;  // These are needed only by a plan that has ShadowFootprints.
  std::vector<Variant> compute;
  bool hasFilteredArt = false, hasLiquids = false;
  PlanLimits limits;  // The renderer sets these.
};

class Drawable {
 public:
  struct Setup {
    const SceneData& scene;
    DrawableList& others;  // It holds those that come earlier in the list.
    std::uint8_t id;
    bool hasComputeShaders;
    Scenery* obstacles;  // Particles collide with this, if there is one.
  };

  explicit Drawable(const Setup& setup) : scene_(setup.scene), id_(setup.id) {}
  Drawable(const Drawable&) = delete;
  Drawable& operator=(const Drawable&) = delete;
  virtual ~Drawable() = default;

  // An item names the drawable that batches it by this number.
  [[nodiscard]] std::uint8_t id() const { return id_; }

  // ---- A frame may plan several views, of which its own is the last. These two come before all of them.

  // Adds the mirrors that it shows in the frame's view, up to kMaxMirrors in all.
  virtual void askForMirrors(const ViewConstants& /*view*/, std::vector<Mirror>& /*mirrors*/) {}
  [[nodiscard]] virtual bool needsObstacles() const { return false; }

  // ---- A view. These are called in this order.

  [[nodiscard]] virtual bool needsItemDetails() const { return false; }
  // Adds an item for each thing in view.
  virtual void cull(VisibleSet& /*visible*/) {}
  // Reads the outcome of the sort. It may add items to the order.
  virtual void arrange(SortedItems& /*sorted*/) {}
  // Returns the fingerprint of all that one of its items looks like when unlit, wherever the view is. With
  // none, the item is drawn anew in each frame. See plan/scroll_cache.hpp.
  [[nodiscard]] virtual std::optional<Fingerprint> lookOf(const DrawItem& /*item*/) const { return {}; }
  // Writes the records for a run of its items, and adds the batches that draw them. It is called once for the
  // opaque pass, even with no items, and once for each of its runs in the other passes.
  virtual void addBatches(const SortedItems& /*sorted*/, DrawPass /*pass*/, ItemRun /*run*/,
                          std::vector<DrawBatch>& /*batches*/) {}
  // Names the items that it culled, in a frame that has highlights.
  virtual void nameItems(const SortedItems& /*sorted*/, std::vector<NamedItem>& /*named*/) const {}
  // Has a last look at all the batches.
  virtual void finish(const SortedItems& /*sorted*/, DrawList& /*list*/) {}

  // ---- Shadows. In a frame that has any, these are called in this order.

  // Tells the survey of the edits since the last call. It returns false if it has lost track of them.
  virtual bool followEdits(CasterSurvey& /*survey*/) { return true; }
  // Tells it of all the kept things. That happens seldom.
  virtual void measureKept(CasterSurvey& /*survey*/) {}
  // Tells it of what lasts for this frame only.
  virtual void measureSubmitted(CasterSurvey& /*survey*/) {}
  // Writes the records of the casters that one shadow draw wants, and adds their batches. A query for scenery
  // may come at any time after the three above.
  virtual void addCasters(const CasterQuery& /*query*/, std::vector<DrawBatch>& /*batches*/) {}

  // ---- The rest.

  virtual void upload(GpuStep /*step*/, Uploader& /*uploader*/) {}
  // Returns the thing and the cell for the index that its shader gave to pickCodeOf().
  [[nodiscard]] virtual Pick pick(std::uint32_t /*index*/) const { return {}; }
  virtual void listVariants(VariantSet& /*variants*/) {}
  virtual void count(FrameStats& /*stats*/) const {}

 protected:
  const SceneData& scene_;

 private:
  std::uint8_t id_;
};

struct DrawableKind {
  // `Kind` derives from Drawable, and has a static `declare(Glsl&)` for what its shaders share with C++.
  template <class Kind>
  static constexpr DrawableKind of(const char* name) {
    return {name,
            [](const Drawable::Setup& setup) -> std::unique_ptr<Drawable> {
              return std::make_unique<Kind>(setup);
            },
            &Kind::declare};
  }

  // Its shaders get those declarations from "generated/NAME.glsl", with its id as kNameDrawable.
  const char* name;
  std::unique_ptr<Drawable> (*make)(const Drawable::Setup&);
  void (*declare)(Glsl&);
};

}  // namespace relief::render
