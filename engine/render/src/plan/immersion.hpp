// Water fades what lies under it by its depth, and foams where something breaks its surface. The depth buffer
// tells it of opaque things alone. So where translucent things reach into it, those are drawn twice more
// before the translucent pass, as their distances from the surface: once all that is under it, and once all
// that can raise foam.
#pragma once

#include <optional>

#include "order/sorted_items.hpp"

namespace relief::render {

// Returns the part of the picture in which that is needed, if there is one.
[[nodiscard]] std::optional<ScreenRect> findImmersion(const VisibleSet& visible, const SortedItems& sorted);

}  // namespace relief::render
