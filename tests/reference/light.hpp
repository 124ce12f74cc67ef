// Light, shadow and fog, with no maps and no closed forms: a ray goes to each light, and fog is summed in
// small steps. Shadows have sharp edges. A card's art must reach the sides of its image, and not be turned.
#pragma once

#include "rays.hpp"

namespace reference {

glm::dvec3 linearOf(glm::dvec3 srgb);
glm::dvec3 srgbOf(glm::dvec3 linear);

struct Surface {
  glm::dvec3 position, normal;
  Takes takes;
  const Art* art = nullptr;  // which does not shade itself
  glm::dvec2 place{0};       // in that art
};

struct Optics {
  const World& world;
  const Viewer& viewer;

  // Whether anything is on the way from `point` along `toLight`, which has unit length, within `reach`.
  [[nodiscard]] bool isBlocked(glm::dvec3 point, glm::dvec3 toLight, double reach,
                               const Art* own = nullptr) const;
  [[nodiscard]] bool isSunlit(glm::dvec3 point, const Art* own = nullptr) const;

  // What a surface's colour is multiplied by, with the shadows of a point `shift` from it.
  [[nodiscard]] glm::dvec3 lightOn(const Surface& surface, glm::dvec3 shift) const;
  [[nodiscard]] glm::dvec3 fogged(glm::dvec3 color, const Ray& ray, double depth, bool additive) const;
};

}  // namespace reference
