#include "plan/planner.hpp"

#include "plan/immersion.hpp"
#include "plan/runs.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

Planner::Planner(const SceneData& scene, int subpixelBits, bool hasComputeShaders, Scenery* obstacles)
    : scene_(scene), drawables_(scene, hasComputeShaders, obstacles), sorter_(subpixelBits) {
  lists_.opaque.resize(drawables_.size());
}

const FramePlan& Planner::plan(const ViewConstants& view, ItemFilter* filter, ScrollCache* cache) {
  if (cache != nullptr && !cache->suits(view)) cache = nullptr;
  const Transparency transparency = scene_.environment.transparency;
  if (filter != nullptr && (transparency == Transparency::Exact || !filter->suits(view))) filter = nullptr;
  visible_.reset(view, filter != nullptr || cache != nullptr || !scene_.highlights.empty() ||
                           std::ranges::any_of(drawables_, &Drawable::needsItemDetails));
  visible_.view.margin = scene_.effectTraits.longestReach();
  visible_.isFiltered = filter != nullptr;
  for (const auto& drawable : drawables_) drawable->cull(visible_);

  SortedItems& sorted = sorter_.sort(visible_, transparency);
  for (const auto& drawable : drawables_) drawable->arrange(sorted);
  if (cache != nullptr) cache->prune(visible_, drawables_, sorted);
  plan_.batches.immersion = findImmersion(visible_, sorted);
  list(sorted, filter);
  batch(sorted);

  plan_.view = view;
  plan_.cards = sorted.cards;
  plan_.depths = sorted.depths;
  plan_.needsTileItems = visible_.hasComputedTiles && sorted.underlayBases.empty();
  return plan_;
}

void Planner::list(const SortedItems& sorted, ItemFilter* filter) {
  for (ItemList& list : lists_.opaque) list.clear();
  lists_.translucent.clear();
  lists_.dividers.clear();
  if (filter != nullptr) {
    filter->list(sorted, lists_);
  } else {
    listItems(sorted, lists_);
  }
  if (!sorted.dividerLayers.empty()) takeDividers(lists_);
  for (const SortEntry& entry : sorted.unordered) {
    const DrawItem& item = sorted.items[indexOf(entry)].draw;
    ItemList& list = lists_.opaque[item.drawable];
    list.items.push_back(item);
    if (!list.clips.empty()) list.clips.emplace_back(0);
  }
}

void Planner::batch(const SortedItems& sorted) {
  DrawList& list = plan_.batches;
  for (std::vector<DrawBatch>* batches : {&list.opaque, &list.repainted, &list.translucent, &list.dividers})
    batches->clear();
  for (const auto& drawable : drawables_) {
    const ItemList& own = lists_.opaque[drawable->id()];
    drawable->addBatches(sorted, DrawPass::Opaque, {own.items, own.clips}, list.opaque);
  }
  batchRuns(drawables_, sorted, DrawPass::Repaint, {sorted.repaints}, list.repainted);
  batchRuns(drawables_, sorted, DrawPass::Translucent, {lists_.translucent.items, lists_.translucent.clips},
            list.translucent);
  batchRuns(drawables_, sorted, DrawPass::Translucent, {lists_.dividers.items, lists_.dividers.clips},
            list.dividers);
  list.dividerLayers = sorted.dividerLayers;
  highlights_.batch(scene_, drawables_, sorted, list);
  for (const auto& drawable : drawables_) drawable->finish(sorted, list);
}

}  // namespace relief::render
