// Where the sun's shadow maps lie. The fit is a pure function; docs/shadows.md gives the method.
#pragma once

#include <array>
#include <relief/render/light.hpp>

#include "view/volume.hpp"

namespace relief::render {

// A map is cached in this many square cells each way, and moves by whole cells.
inline constexpr int kMapCells = 64;
// The texels at a map's rim that are there only for the filter.
inline constexpr int kMapRim = 6;

// Unit vectors at right angles. They depend on the sun alone, so no move of the view turns a map's texels.
struct SunFrame {
  [[nodiscard]] static SunFrame of(glm::vec3 direction);

  glm::dvec3 x, y;  // The x axis is level.
  glm::dvec3 z;     // The light travels this way.
  friend bool operator==(const SunFrame&, const SunFrame&) = default;
};

// A rectangle across the sun's direction, from the world's origin.
struct SunRect {
  [[nodiscard]] static SunRect round(const Volume& volume, const SunFrame& frame);
  [[nodiscard]] static SunRect round(const Bounds& box, const SunFrame& frame);

  glm::dvec2 low, high;
  [[nodiscard]] glm::dvec2 size() const { return high - low; }
};

struct Cascade {
  // What it serves along the view axis: from the world's origin, or under perspective from the eye. Past its
  // far end it fades into the next one over `fade`.
  Interval depths;
  double fade = 0;
  glm::dvec2 size{0};       // It is sure to cover this much.
  glm::dvec2 texel{0};      // This is a texel's size in units.
  glm::dvec2 firstCell{0};  // These are whole numbers, from the world's origin.
  SunRect needed{};         // Only this much of it must be drawn.

  [[nodiscard]] SunRect neededWithRim() const {
    return {needed.low - texel * double{kMapRim}, needed.high + texel * double{kMapRim}};
  }
};

struct SunFit {
  int count = 0;  // 0 if nothing is in view
  std::array<Cascade, kMaxCascades> cascades{};
  int resolution = 0;
  SunFrame frame{};
  glm::dvec3 depthOrigin{0}, depthAxis{0};  // The cascades' depths count from this point, along this axis.
  Interval reach;                           // All that can cast, in view or not, spans this along the light.
  double grain = 0;                         // The scene's bounds were rounded to this.
  bool slabsHoldView = false;  // The view is orthographic, and all that it shows is in the near cascades.

  [[nodiscard]] int cellTexels() const { return resolution / kMapCells; }
};

struct FitRequest {
  ViewConstants view;
  Bounds scene;  // It holds all that casts or receives.
  glm::vec3 sunDirection;
  ShadowSettings settings;
  double strayUnits = 0;  // A surface may look up its shadow so far from where it is seen.
};

// A size of `previous` is held until it is clearly wrong.
[[nodiscard]] SunFit fitCascades(const FitRequest& request, const SunFit& previous = {});

[[nodiscard]] double viewDistanceOf(const ShadowSettings& settings, const ViewConstants& view);

// 1/16 of the power of two at or above `length`.
[[nodiscard]] double stepFor(double length);

}  // namespace relief::render
