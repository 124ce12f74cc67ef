// The light that comes from all round, where no scenery is in its way. shaders/lighting/indirect.glsl has the
// same two functions.
#pragma once

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <relief/render/light.hpp>

#include "scene/colors.hpp"

namespace relief::render {

// Its colours are linear light.
struct SkyLight {
  SkyLight() = default;
  explicit SkyLight(const Environment& environment)
      : ambient(linearOf(environment.ambient.value_or(kBlack))) {
    if (!environment.sky) return;
    const Sky& sky = *environment.sky;
    zenith = linearOf(sky.zenith) * sky.intensity;
    horizon = linearOf(sky.horizon) * sky.intensity;
    ground = linearOf(sky.ground) * sky.intensity;
    // These are the cosine-weighted means of toward() for a surface that faces up, down and sideways.
    const glm::vec3 up = glm::mix(horizon, zenith, 0.8f);
    const glm::vec3 down = glm::mix(horizon, ground, 0.8f);
    const glm::vec3 sideways = glm::mix(horizon, (zenith + ground) / 2.0f, 0.6102f);
    fit = {sideways, (up - down) / 2.0f, ((up + down) / 2.0f) - sideways};
  }

  // Returns the light from a direction that has this z.
  [[nodiscard]] glm::vec3 toward(float z) const {
    return ambient + glm::mix(horizon, z > 0 ? zenith : ground, std::sqrt(std::abs(z)));
  }
  // Returns the light on a surface whose normal has this z.
  [[nodiscard]] glm::vec3 on(float z) const { return ambient + fit[0] + z * (fit[1] + z * fit[2]); }

  glm::vec3 ambient{0}, zenith{0}, horizon{0}, ground{0};
  std::array<glm::vec3, 3> fit{};  // These are the terms of a parabola through those three means.

  friend bool operator==(const SkyLight&, const SkyLight&) = default;
};

}  // namespace relief::render
