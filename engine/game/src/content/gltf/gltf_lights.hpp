// KHR_lights_punctual.
#pragma once

#include <relief/render/light.hpp>

#include "content/gltf/gltf_data.hpp"

namespace relief::game {

struct GltfLight {
  render::Light light;
  bool isSun = false;
};

[[nodiscard]] GltfLight readGltfLight(JsonObject& entry);

}  // namespace relief::game
