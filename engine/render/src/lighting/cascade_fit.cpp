#include "lighting/cascade_fit.hpp"

#include <cmath>

namespace relief::render {
namespace {

// Lengths come from a matrix of floats. One that is meant to be a round number must not land past it.
constexpr double kNoise = 1e-6;
constexpr double kFadeShare = 1.0 / 8;
// A held size grows with room to spare, and shrinks only when far too large.
constexpr double kHeadroom = 1.15, kLeastUse = 0.65;

double powerOfTwoAtOrAbove(double length) {
  int exponent = 0;
  return std::frexp(length, &exponent) == 0.5 ? length : std::ldexp(1.0, exponent);
}

double roundedUp(double length) {
  return std::ceil(length * (1 - kNoise) / stepFor(length)) * stepFor(length);
}

double heldSize(double needed, double held) {
  if (needed * (1 - kNoise) <= held && needed >= kLeastUse * held) return held;
  return roundedUp(held > 0 ? needed * kHeadroom : needed);
}

// With the slack of the worst start, so that the length does not depend on where the range lies.
Interval onGrid(double start, double length) {
  const double step = stepFor(length);
  const double low = std::floor((start / step) + kNoise) * step;
  return {low, low + roundedUp(length) + step};
}

// Whole numbers and halves, which levels are full of, fall inside a grain and not on its edge.
Bounds coarsened(const Bounds& box, double grain) {
  return {glm::floor(box.low / grain - 0.25) * grain, glm::ceil(box.high / grain + 0.25) * grain};
}

double grainFor(const FitRequest& request, double held) {
  const ViewConstants& view = request.view;
  const double span =
      view.perspective ? std::min<double>(request.scene.longestSide(), viewDistanceOf(request.settings, view))
                       : std::max(view.size.x, view.size.y) / view.pixelsPerUnit;
  const double grain = stepFor(std::max(span, 1e-3)) / 8;
  return held >= grain / 2 && held <= grain * 2 ? held : grain;
}

Interval heldReach(Interval needed, Interval held) {
  if (needed.low >= held.low && needed.high <= held.high && held.length() <= 8 * needed.length()) return held;
  const double length = powerOfTwoAtOrAbove(needed.length());
  const double middle = std::round(4 * needed.middle() / length) * length / 4;
  return {middle - length, middle + length};
}

class Fitter {
 public:
  Fitter(const FitRequest& request, const SunFit& previous)
      : request_(request),
        view_(request.view),
        axis_(view_.frame.axis),
        previous_(previous),
        slabs_(request.settings.cascades - 1),
        fit_{.resolution = (request.settings.resolution + kMapCells - 1) / kMapCells * kMapCells,
             .frame = SunFrame::of(request.sunDirection),
             .depthOrigin = view_.perspective ? view_.origin : glm::dvec3(0),
             .depthAxis = axis_,
             .grain = grainFor(request, previous.grain)},
        scene_(coarsened(request.scene, fit_.grain)),
        whole_(SunRect::round(scene_, fit_.frame)) {}

  SunFit fit() {
    const double originDepth = glm::dot(view_.origin, axis_);
    Region seen = Region::seenBy(view_);
    if (view_.nearClip) seen = seen.cut({axis_, -(originDepth + *view_.nearClip)});
    if (view_.farClip) seen = seen.cut({-axis_, originDepth + *view_.farClip});
    const Volume volume(scene_, seen);
    if (volume.empty()) return {};

    fit_.reach = heldReach(intervalOf(scene_, fit_.frame.z), previous_.reach);
    if (view_.perspective) {
      addSpheres();
    } else {
      addSlabs(seen, volume.along(axis_));
    }
    Cascade& last = add(intervalOf(scene_.moved(-fit_.depthOrigin), axis_), 0, whole_);
    const SunRect inView = SunRect::round(volume, fit_.frame);
    last.needed = {inView.low - request_.strayUnits, inView.high + request_.strayUnits};
    return fit_;
  }

 private:
  // An orthographic view gives every depth the same pixels, so every cascade gets the same depth.
  void addSlabs(const Region& seen, Interval range) {
    const double length =
        std::clamp<double>(range.length(), std::min(fit_.grain, viewDistance()), viewDistance());
    const double start =
        std::max(range.low, std::min(glm::dot(view_.center, axis_) - (length / 2), range.high - length));
    // A view on whole numbers, as many start, would sit on the grid's edge. A range that is cut short anyway
    // can move off it.
    const double nudge = range.length() > length ? 0.15 * stepFor(length) : 0;
    const Interval rounded = onGrid(start + nudge, length);
    fit_.slabsHoldView = range.length() <= length;
    const double thickness = rounded.length() / std::max(slabs_, 1);
    const double fade = kFadeShare * thickness;
    for (int i = 0; i < slabs_; ++i) {
      // All that the slab can hold, wherever the start falls on its grid. This moves with a pan, unchanged.
      const double worstEnd = start + nudge + ((i + 1) * thickness) + fade;
      const Interval worst{std::min(start - stepFor(length) + (i * thickness), range.high - fade), worstEnd};
      const Volume share(scene_, seen.cut(axis_, worst));
      add({rounded.low + (i * thickness), rounded.low + ((i + 1) * thickness)}, fade,
          share.empty() ? whole_ : SunRect::round(share, fit_.frame));
    }
  }

  // Spheres round slices of the view. Nothing here changes when the eye only turns.
  void addSpheres() {
    const glm::dmat3 rays = view_.pointFromPixel();
    const glm::dvec3 middle = rays * glm::dvec3(0.5f * view_.size, 1);
    std::array<glm::dvec3, 4> corners{};
    double longest = 1;
    for (unsigned i = 0; i < corners.size(); ++i) {
      corners.at(i) = rays * glm::dvec3(view_.size * glm::vec2(i & 1U, i >> 1U), 1);
      longest = std::max(longest, glm::length(corners.at(i)));
    }
    const double start =
        std::max<double>(scene_.distanceTo(view_.origin) / longest, view_.nearClip.value_or(0));
    const double end = glm::length(glm::max(view_.origin - scene_.low, scene_.high - view_.origin));
    const Interval range = onGrid(start, std::min(std::max(end - start, fit_.grain), viewDistance()));

    double near = range.low;
    for (int i = 1; i <= slabs_; ++i) {
      // Between equal slices, which waste texels far away, and equal ratios, which waste them near the eye.
      const double share = static_cast<double>(i) / slabs_;
      const double first = std::max(range.low, range.high / 64);
      const double far =
          glm::mix(range.low + (share * range.length()), first * std::pow(range.high / first, share), 0.7);
      const double fade = kFadeShare * (far - near);
      const glm::dvec3 center = middle * std::min(0.5 * (near + far + fade) * longest * longest, far + fade);
      double radius = 0;
      for (const glm::dvec3 ray : corners)
        radius =
            std::max({radius, glm::distance(ray * near, center), glm::distance(ray * (far + fade), center)});

      add({near, far}, fade, rectRound(view_.origin + center, radius));
      near = far;
    }
  }

  // Returns the rectangle round the part of a sphere that is in the scene. Its size does not depend on where
  // the sphere is.
  [[nodiscard]] SunRect rectRound(glm::dvec3 center, double radius) const {
    const glm::dvec3 y = fit_.frame.y;
    const double ofSlice = (2 * radius * glm::length(glm::dvec2(y))) + (scene_.size().z * std::abs(y.z));
    if (ofSlice < 2 * radius) center.z = scene_.middle().z;
    const glm::dvec2 size = glm::min(glm::dvec2(2 * radius, std::min(2 * radius, ofSlice)), whole_.size());
    const glm::dvec2 across(glm::dot(center, fit_.frame.x), glm::dot(center, y));
    const glm::dvec2 low = glm::max(whole_.low, glm::min(across - size / 2.0, whole_.high - size));
    return {low, low + size};
  }

  Cascade& add(Interval depths, double fade, const SunRect& rect) {
    const bool holds = previous_.count == slabs_ + 1;
    const glm::dvec2 held = holds ? previous_.cascades.at(fit_.count).size : glm::dvec2(0);
    const glm::dvec2 needed = glm::max(rect.size(), fit_.grain);
    const glm::dvec2 size(heldSize(needed.x, held.x), heldSize(needed.y, held.y));
    const double cell = fit_.cellTexels();
    const glm::dvec2 texel = size / (fit_.resolution - cell - (2 * kMapRim));
    const glm::dvec2 low = 0.5 * (rect.low + rect.high - size);
    const glm::dvec2 firstCell = glm::floor((low / texel - double{kMapRim}) / cell);
    const glm::dvec2 corner = firstCell * cell * texel;
    return fit_.cascades.at(fit_.count++) = {
               depths, fade,      size,
               texel,  firstCell, {corner, corner + texel * static_cast<double>(fit_.resolution)}};
  }

  [[nodiscard]] double viewDistance() const { return viewDistanceOf(request_.settings, view_); }

  const FitRequest& request_;
  const ViewConstants& view_;
  glm::dvec3 axis_;
  const SunFit& previous_;
  int slabs_;
  SunFit fit_;
  Bounds scene_;
  SunRect whole_;
};

}  // namespace

double stepFor(double length) { return powerOfTwoAtOrAbove(length * (1 - kNoise)) / 16; }

double viewDistanceOf(const ShadowSettings& settings, const ViewConstants& view) {
  constexpr float kEdgeOn = 0.05f;
  const float sine = std::abs(view.frame.axis.z);
  const float ground = view.perspective || sine < kEdgeOn ? 0 : view.size.y / view.pixelsPerUnit / sine;
  return settings.viewDistance.value_or(std::max(100.0f, 1.5f * ground));
}

SunFrame SunFrame::of(glm::vec3 direction) {
  const glm::dvec3 z = glm::normalize(glm::dvec3(direction));
  const glm::dvec3 level(z.y, -z.x, 0);
  const glm::dvec3 x = glm::length(level) > 1e-9 ? glm::normalize(level) : glm::dvec3(1, 0, 0);
  return {x, glm::cross(x, z), z};
}

SunRect SunRect::round(const Volume& volume, const SunFrame& frame) {
  const Interval x = volume.along(frame.x);
  const Interval y = volume.along(frame.y);
  return {{x.low, y.low}, {x.high, y.high}};
}

SunRect SunRect::round(const Bounds& box, const SunFrame& frame) {
  const Interval x = intervalOf(box, frame.x);
  const Interval y = intervalOf(box, frame.y);
  return {{x.low, y.low}, {x.high, y.high}};
}

SunFit fitCascades(const FitRequest& request, const SunFit& previous) {
  return request.scene.empty() ? SunFit{} : Fitter(request, previous).fit();
}

}  // namespace relief::render
