// Turns a scene and a view into draw batches, in four stages. Each keeps its memory, so a steady frame
// allocates nothing.
//
//     cull -> VisibleSet -> sort -> SortedItems -> list -> PassItems -> batch -> DrawList
#pragma once

#include "drawables/drawable_list.hpp"
#include "order/item_sorter.hpp"
#include "plan/highlights.hpp"
#include "plan/scroll_cache.hpp"

namespace relief::render {

// All that the passes need to draw a view.
struct FramePlan {
  ViewConstants view{};
  CardPlane cards;
  DepthRange depths;
  DrawList batches;
  // The tiles must be repainted, so the view must be planned again without PlanLimits::computesTiles.
  bool needsTileItems = false;
};

class Planner {
 public:
  // The scene must outlast all use of the planner.
  // Without `obstacles`, particles collide with nothing.
  Planner(const SceneData& scene, int subpixelBits, bool hasComputeShaders, Scenery* obstacles = nullptr);

  // The plan lasts until the next call. The drawables take it that each plan is carried out.
  [[nodiscard]] const FramePlan& plan(const ViewConstants& view, ItemFilter* filter = nullptr,
                                      ScrollCache* cache = nullptr);
  [[nodiscard]] const DrawableList& drawables() const { return drawables_; }

 private:
  void list(const SortedItems& sorted, ItemFilter* filter);
  void batch(const SortedItems& sorted);

  const SceneData& scene_;
  DrawableList drawables_;
  VisibleSet visible_;
  ItemSorter sorter_;
  PassItems lists_;
  HighlightBatcher highlights_;
  FramePlan plan_;
};

}  // namespace relief::render
