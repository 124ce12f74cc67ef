#include "content/gltf/gltf_lights.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "content/gltf/gltf_materials.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {

// glTF's lights fall with the square of the distance, and Relief's end at a radius. That is where the first
// has faded to a tenth of white, and the two agree at a quarter of it.
GltfLight readGltfLight(JsonObject& entry) {
  constexpr std::array<std::string_view, 3> kTypes{"point", "spot", "directional"};
  constexpr double kBrightest = 4;
  const std::size_t type = entry.choice("type", kTypes).value_or(0);
  const double strength = entry.number("intensity", {0, kGltfNumbers.most}).value_or(1) / std::numbers::pi;
  const double radius = std::min(std::sqrt(10 * strength),
                                 entry.number("range", {0, kGltfNumbers.most}).value_or(kGltfNumbers.most));
  const double intensity = type == 2
                               ? std::min(strength, 1.0)
                               : std::min(18.2 * strength / std::max(radius * radius, 1e-12), kBrightest);
  GltfLight made{{.color = colorFromLinear({vectorOr<3>(entry, "color", kNotNegative, {1, 1, 1}), 1}),
                  .intensity = static_cast<float>(intensity),
                  .radius = static_cast<float>(radius)},
                 type == 2};
  if (type != 1) return made;
  made.light.spot = {.softness = 1};
  entry.object("spot", [&](JsonObject& cone) {
    const float outer = numberOr(cone, "outerConeAngle", {1e-6, 3.14}, std::numbers::pi / 4);
    made.light.spot = {
        .angleDegrees = glm::degrees(outer),
        .softness = std::max(1 - (numberOr(cone, "innerConeAngle", {0, 3.14}, 0) / outer), 0.0f)};
  });
  return made;
}

}  // namespace relief::game
