// The properties that put a map's art in 3D and in the light. A level and a Tiled map can both give them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <relief/render/sprite.hpp>
#include <relief/sim/colliders.hpp>
#include <string>
#include <string_view>

#include "content/pbr_maps.hpp"

namespace relief::game {

// No coordinate, size or height in a file is past this, in units or in pixels.
inline constexpr double kLargestNumber = 1e7;
inline constexpr double kLargestSway = 100;

// These follow the order of render::Shape. The name "ramp" stands for the first ramp, and a rise counts from
// that.
inline constexpr std::array<std::string_view, 5> kShapeNames{"card", "flat", "box", "depth", "ramp"};
inline constexpr std::array<std::string_view, 4> kRiseNames{"+x", "-x", "+y", "-y"};

[[nodiscard]] inline render::Shape withRise(render::Shape shape, std::size_t rise) {
  return render::isRamp(shape)
             ? static_cast<render::Shape>(static_cast<std::size_t>(render::Shape::RampPlusX) + rise)
             : shape;
}

// In the order of render::Lighting.
inline constexpr std::array<std::string_view, 3> kLightingNames{"shaded", "painted", "unlit"};

struct Placing {
  std::optional<render::Shape> shape;
  std::optional<float> height;
  std::optional<float> elevation;
  std::optional<bool> solid, oneWay;
  // These count for a whole tile layer, or for one object.
  std::optional<render::Lighting> lighting;
  std::optional<bool> castsShadows, receivesShadows, cutsAway;
  std::optional<sim::Layers> collisionLayers;
  std::optional<bool> visible;  // only a level gives it, over what the map says of a layer
  std::optional<std::size_t> rise;
  std::optional<bool> facesViewer;
  GivenPbr pbr;
  std::optional<float> sway;               // This counts for a whole tile layer, or for one object.
  std::optional<render::EffectId> effect;  // Only a level gives it.

  // These properties, with `other`'s where they are not given.
  [[nodiscard]] Placing over(const Placing& other) const {
    const auto given = [&](auto field) { return this->*field ? this->*field : other.*field; };
    return {given(&Placing::shape),        given(&Placing::height),
            given(&Placing::elevation),    given(&Placing::solid),
            given(&Placing::oneWay),       given(&Placing::lighting),
            given(&Placing::castsShadows), given(&Placing::receivesShadows),
            given(&Placing::cutsAway),     given(&Placing::collisionLayers),
            given(&Placing::visible),      given(&Placing::rise),
            given(&Placing::facesViewer),  pbr.over(other.pbr),
            given(&Placing::sway),         given(&Placing::effect)};
  }

  // The same for something inside `outer`, which stands on it: their elevations add up.
  [[nodiscard]] Placing inside(const Placing& outer) const {
    Placing result = over(outer);
    if (elevation && outer.elevation) result.elevation = *elevation + *outer.elevation;
    return result;
  }
};

inline sim::Collider levelSolid(const sim::Obb& box, bool oneWay = false,
                                sim::Layers layers = sim::kLevelLayer) {
  return {box, oneWay ? sim::ColliderKind::OneWay : sim::ColliderKind::Solid, layers};
}

using PlacingByLayer = std::map<std::string, Placing, std::less<>>;

}  // namespace relief::game
