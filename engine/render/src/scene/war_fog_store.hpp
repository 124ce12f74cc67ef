// A scene's fog of war, with how far each cell has faded towards what it should be.
#pragma once

#include <relief/render/fog_of_war.hpp>

namespace relief::render {

struct WarFogStore {
  // Returns 0 for unseen, 128 for remembered and 255 for visible, or what lies between at that time.
  [[nodiscard]] std::uint8_t shownAt(glm::ivec2 cell, double seconds) const;

  FogOfWar fog;
  std::vector<std::uint8_t> from;  // The cells showed this at `changedAt`. It is empty if they need not fade.
  double changedAt = 0;
};

}  // namespace relief::render
