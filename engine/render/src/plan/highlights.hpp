// Finds the highlighted things among the items in view, and adds the batches that draw each.
#pragma once

#include "drawables/drawable_list.hpp"

namespace relief::render {

class HighlightBatcher {
 public:
  void batch(const SceneData& scene, const DrawableList& drawables, const SortedItems& sorted,
             DrawList& list);

 private:
  void findItems(const SceneData& scene);

  std::vector<NamedItem> named_;
  std::vector<SortEntry> wanted_, found_, scratch_;
  std::vector<DrawItem> items_;
};

}  // namespace relief::render
