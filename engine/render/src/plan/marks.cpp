#include "plan/marks.hpp"

#include <algorithm>
#include <bit>

#include "plan/body_batches.hpp"

namespace relief::render {
namespace {

constexpr std::uint64_t kBodyEntry = std::uint64_t{1} << 32U;

// Things that are equal have one number.
std::uint64_t numberOf(const Thing& thing) {
  return std::visit(
      [](auto id) -> std::uint64_t {
        if constexpr (std::is_enum_v<decltype(id)>) {
          return static_cast<std::uint64_t>(id);
        } else {
          return id.index;
        }
      },
      thing);
}

// Leaves the items and bodies in gathered.cells, by the last highlight that names each.
void findMarked(const SceneData& scene, Gathered& gathered) {
  std::vector<SortEntry>& wanted = gathered.faces;
  wanted.clear();
  for (std::size_t i = scene.highlights.size(); i-- > 0;)
    wanted.push_back({numberOf(scene.highlights[i].first), i});
  radixSort(wanted, gathered.scratch);
  gathered.cells.clear();
  const auto consider = [&](const Thing& thing, std::uint64_t value) {
    for (const SortEntry& entry : std::ranges::equal_range(wanted, numberOf(thing), {}, &SortEntry::key)) {
      if (scene.highlights[entry.value].first != thing) continue;
      gathered.cells.push_back({entry.value, value});
      return;
    }
  };
  for (std::size_t i = 0; i < gathered.items.size(); ++i) {
    if (const QuadRef ref = gathered.items[i].ref; kindOf(ref) == ItemKind::Sprite)
      consider(scene.sprites.thingOf(ref & kRefIndexMask), i);
  }
  for (std::size_t i = 0; i < gathered.bodies.size(); ++i)
    consider(scene.bodies.thingOf(*gathered.bodies[i].body), kBodyEntry | i);
  radixSort(gathered.cells, gathered.scratch);
}

}  // namespace

void listMarks(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  plan.marks.clear();
  plan.markedQuads.clear();
  plan.markedBodies.clear();
  if (scene.highlights.empty()) return;
  findMarked(scene, gathered);
  const auto quads = [&] { return static_cast<std::uint32_t>(plan.markedQuads.size()); };
  const auto batches = [&] { return static_cast<std::uint32_t>(plan.markedBodies.size()); };
  for (std::size_t open = scene.highlights.size(); const SortEntry& entry : gathered.cells) {
    const bool isBody = entry.value >= kBodyEntry;
    const ScreenRect rect =
        isBody ? gathered.bodies[indexOf(entry)].rect : gathered.reaches[indexOf(entry)].rect;
    if (std::exchange(open, entry.key) != entry.key)
      plan.marks.push_back({scene.highlights[open].second, rect, quads(), 0, batches(), 0});
    Mark& mark = plan.marks.back();
    if (isBody) {
      const SeenBody& seen = gathered.bodies[indexOf(entry)];
      addRecords(scene, gathered, seen, batchOf(*seen.body), plan, plan.markedBodies, mark.firstBatch);
    } else {
      const Item& item = gathered.items[indexOf(entry)];
      for (unsigned parts = item.parts; parts != 0; parts &= parts - 1)
        plan.markedQuads.push_back(item.ref |
                                   (static_cast<QuadRef>(std::countr_zero(parts)) << kRefPartShift));
    }
    mark.rect = {glm::min(mark.rect.low, rect.low), glm::max(mark.rect.high, rect.high)};
    mark.endQuad = quads();
    mark.endBatch = batches();
  }
}

}  // namespace relief::render
