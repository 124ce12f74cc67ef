#include "content/pbr_maps.hpp"

#include <glm/common.hpp>

namespace relief::game {

Pixels packedPbrMap(const Pixels* occlusion, const Pixels* roughness, const Pixels* metalness) {
  glm::ivec2 size(1);
  for (const Pixels* map : {occlusion, roughness, metalness}) {
    if (map != nullptr) size = glm::max(size, map->size());
  }
  const auto texelOf = [&](const Pixels* map, glm::ivec2 at) {
    if (map == nullptr) return kWhite;
    const glm::ivec2 place = (glm::dvec2(at) + 0.5) * glm::dvec2(map->size()) / glm::dvec2(size);
    return map->at(place.x, place.y);
  };
  Pixels packed(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      packed.at(x, y) = {texelOf(occlusion, {x, y}).r, texelOf(roughness, {x, y}).g,
                         texelOf(metalness, {x, y}).b};
  }
  return packed;
}

}  // namespace relief::game
