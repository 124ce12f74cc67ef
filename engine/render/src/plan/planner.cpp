#include "plan/planner.hpp"

#include <algorithm>
#include <bit>

#include "plan/ranks.hpp"
#include "plan/under_glass.hpp"

namespace relief::render {
namespace {

// From far to near.
void listQuads(const Gathered& gathered, FramePlan& plan) {
  for (const SortEntry& entry : gathered.order) {
    const Item& item = gathered.items[indexOf(entry)];
    for (unsigned parts = item.parts; parts != 0; parts &= parts - 1) {
      const QuadRef ref = item.ref | (static_cast<QuadRef>(std::countr_zero(parts)) << kRefPartShift);
      if ((item.flags & Item::kSolid) != 0) plan.solid.push_back(ref);
      if ((item.flags & Item::kSoft) != 0) plan.translucent.push_back(ref);
    }
  }
}

}  // namespace

const FramePlan& Planner::plan(const SceneData& scene, const Lens& lens) {
  plan_.lens = lens;
  plan_.needsFullProgram = lens.perspective || lens.nearClip || lens.farClip;
  plan_.solid.clear();
  plan_.translucent.clear();

  gathered_.reset(lens);
  gatherTiles(scene, gathered_, plan_);
  gatherSprites(scene, gathered_, plan_);
  if (gathered_.order.empty()) return plan_;

  radixSort(gathered_.order, gathered_.scratch);
  assignRanks(scene, gathered_, plan_);
  sinkUnderGlass(gathered_);
  listQuads(gathered_, plan_);
  std::ranges::reverse(plan_.solid);
  return plan_;
}

}  // namespace relief::render
