// Files give roughness, metalness and occlusion one by one, and the renderer takes them together.
#pragma once

#include <optional>
#include <relief/render/light.hpp>

namespace relief::game {

// What a file says of a surface. With neither number and no map, the surface is matte.
struct GivenPbr {
  std::optional<float> roughness, metalness;

  [[nodiscard]] GivenPbr over(const GivenPbr& other) const {
    return {roughness ? roughness : other.roughness, metalness ? metalness : other.metalness};
  }
  // A map multiplies its number, so beside a metalness map the metalness is 1 unless it is given.
  [[nodiscard]] std::optional<render::Pbr> pbr(bool hasMap = false, bool hasMetalnessMap = false) const {
    if (!roughness && !metalness && !hasMap) return std::nullopt;
    return render::Pbr{roughness.value_or(1), metalness.value_or(hasMetalnessMap ? 1 : 0)};
  }
};

// Returns the red of the first, the green of the second and the blue of the third, at the largest of their
// sizes. So each may be a grey image, or all may be one image in glTF's packing. Null stands for white.
[[nodiscard]] Pixels packedPbrMap(const Pixels* occlusion, const Pixels* roughness, const Pixels* metalness);

}  // namespace relief::game
