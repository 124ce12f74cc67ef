// A scene's bodies of water, and the ripples on them.
#pragma once

#include <array>
#include <relief/render/water.hpp>

#include "scene/slot_map.hpp"
#include "scene/store.hpp"

namespace relief::render {

inline constexpr double kRippleSeconds = 3;

struct Ripple {
  glm::vec3 position{0.0f};
  float strength = 0;
  double start = 0;  // This is on the scene's clock.
};

struct WaterStore final : Store {
  template <class Visit>
  void forEach(Visit visit) const {
    for (std::uint32_t index = 0; index < waters.size(); ++index) {
      if (waters.isUsed(index)) visit(index, waters[index]);
    }
  }

  SlotMap<Water> waters;
  std::array<Ripple, kMaxRipples> ripples;
  std::size_t startedRipples = 0;
};

}  // namespace relief::render
