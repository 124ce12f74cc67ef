// Cropping trusts the order of keys at each pixel. This finds the items for which it may.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

// Sets Item::kUnsure and Item::kPainted. The items must be ranked and in their final order.
void markSureItems(Gathered& gathered, const MotePlan& motes);

}  // namespace relief::render
