// Sorts and draws the groups that the particles and the splats cull. See point_plan.hpp for the method.
#pragma once

#include "drawables/points/point_gaps.hpp"
#include "drawables/points/point_worker.hpp"
#include "drawables/quads/quad_drawable.hpp"
#include "scene/light_flags.hpp"

namespace relief::render {

class PointDrawable final : public Drawable {
 public:
  explicit PointDrawable(const Setup& setup);
  static void declare(Glsl& glsl);

  // ---- For the particles and the splats.

  [[nodiscard]] PointPlan& plan() { return plan_; }
  [[nodiscard]] TableSet& tables() { return tables_; }
  // Returns the axis that the points are sorted along. It is the view's, but a zoom does not change it.
  [[nodiscard]] glm::vec3 axis() const { return axis_; }
  // Gives the last group its place, and returns that from the view origin.
  glm::dmat4x3 place(const glm::dmat4x3& worldFromOwn, const ViewConstants& view);
  // Does that, and notes the group as seen. `centers` holds the middle of each of its points.
  SeenGroup& see(const glm::dmat4x3& worldFromOwn, const Bounds& centers, const Extent& extent, int layer,
                 VisibleSet& visible);
  // Lists the shader for a group with those PointNeeds. A large one gets a variant to itself, and the last to
  // list adds one for art with all the groups. A variant for every mixture would take too long to build.
  void listGroup(std::uint8_t needs, bool isLarge, VariantSet& variants);
  void listEffect(std::uint8_t needs, EffectId effect, VariantSet& variants);
  void listDots(VariantSet& variants);
  void listMixture(VariantSet& variants);

  void cull(VisibleSet& visible) override;
  void arrange(SortedItems& sorted) override;
  void addBatches(const SortedItems& sorted, DrawPass pass, ItemRun run,
                  std::vector<DrawBatch>& batches) override;
  void finish(const SortedItems& sorted, DrawList& list) override;
  void upload(GpuStep step, Uploader& uploader) override;
  void listVariants(VariantSet& variants) override;
  void count(FrameStats& stats) const override { worker_->countBytes(stats); }

 private:
  void joinRuns(std::vector<DrawBatch>& batches);
  void partByEffect(std::vector<DrawBatch>& batches);
  void writeTable(const SortedItems& sorted);
  [[nodiscard]] bool filtersParticles() const;
  [[nodiscard]] DrawBatch batchOf(std::uint8_t needs);
  [[nodiscard]] DrawBatch batchOfDots();
  [[nodiscard]] std::uint8_t listedFor(std::uint8_t needs) const;

  QuadDrawable& quads_;
  std::unique_ptr<PointWorker> worker_;
  PointPlan plan_;
  PointGaps gaps_;
  glm::vec3 axis_{0.0f};
  std::vector<glm::uvec4> rows_;
  std::vector<DrawBatch> joined_;

  std::vector<std::uint8_t> listedNeeds_;
  std::uint8_t allNeeds_ = 0;

  Table groupTable_{4, TableUse::Shared}, runTable_{4, TableUse::Shared};
  TableSet tables_{};
};

// Returns what the part of the box that is in view takes up, if any is.
[[nodiscard]] std::optional<Extent> extentInView(const Bounds& box, const ViewConstants& view);
// Points write no depth and are held inside the range of what does. So a group calls this only if nothing
// else is in view, or if it is made of meshes.
void widenDepths(const Bounds& box, const Extent& otherwise, VisibleSet& visible);

// An emitter's bounds can be far wider than its particles are, so only this many units of them count.
inline constexpr double kFarthestSeen = 1e6;

// Gives the group the colour and the lighting of an emitter or a cloud, and returns the PointNeeds of that.
template <class Thing>
std::uint8_t describeLight(const Thing& thing, PointGroup& group) {
  const bool unlit = thing.lighting == Lighting::Unlit;
  group.color = thing.color;
  group.flags = (unlit && thing.receivesShadows ? kDimmed : static_cast<std::uint8_t>(thing.lighting)) |
                (thing.receivesShadows ? kReceivesShadows : 0);
  return !unlit || thing.receivesShadows ? PointNeeds::kLit : 0;
}

}  // namespace relief::render
