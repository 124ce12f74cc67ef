#include "plan/highlights.hpp"

#include "plan/runs.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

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

}  // namespace

// Leaves the items in `found_`, sorted by the last highlight that names each.
void HighlightBatcher::findItems(const SceneData& scene) {
  wanted_.clear();
  for (std::size_t i = scene.highlights.size(); i-- > 0;)
    wanted_.push_back({numberOf(scene.highlights[i].first), i});
  radixSort(wanted_, scratch_);
  found_.clear();
  for (const auto& [thing, item] : named_) {
    for (const SortEntry& entry : std::ranges::equal_range(wanted_, numberOf(thing), {}, &SortEntry::key)) {
      if (scene.highlights[entry.value].first != thing) continue;
      found_.push_back({entry.value, item});
      break;
    }
  }
  radixSort(found_, scratch_);
}

void HighlightBatcher::batch(const SceneData& scene, const DrawableList& drawables, const SortedItems& sorted,
                             DrawList& list) {
  list.highlighted.clear();
  list.highlights.clear();
  if (scene.highlights.empty()) return;
  named_.clear();
  for (const auto& drawable : drawables) drawable->nameItems(sorted, named_);
  findItems(scene);
  for (auto entry = found_.begin(); entry != found_.end();) {
    const std::uint64_t highlight = entry->key;
    ScreenRect rect = sorted.details[entry->value].rect;
    items_.clear();
    for (; entry != found_.end() && entry->key == highlight; ++entry) {
      items_.push_back(sorted.items[entry->value].draw);
      const ScreenRect& own = sorted.details[entry->value].rect;
      rect = {glm::min(rect.low, own.low), glm::max(rect.high, own.high)};
    }
    const std::size_t first = list.highlighted.size();
    batchRuns(drawables, sorted, DrawPass::Highlight, {items_}, list.highlighted);
    list.highlights.push_back({scene.highlights[highlight].second, rect, first, list.highlighted.size()});
  }
}

}  // namespace relief::render
