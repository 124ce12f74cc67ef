// Level things sort before upright ones, which suits whatever stands on them. It is wrong for a translucent
// thing under translucent level art, such as a fish under water.
#pragma once

#include "order/sorted_items.hpp"

namespace relief::render {

class UnderGlass {
 public:
  // Moves each translucent upright item that is wholly beneath such art to just before it in the order.
  void sink(SortedItems& sorted);

 private:
  ScreenGrid grid_;
  std::vector<std::int64_t> glassLevels_;
  std::vector<SortEntry> scratch_;
};

}  // namespace relief::render
