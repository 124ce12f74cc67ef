// The fit of the sun's cascades, with no OpenGL.
#include "lighting/cascade_fit.hpp"

#include <fmt/format.h>

#include <cmath>
#include <relief/core/file.hpp>

#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr glm::ivec2 kFitScreen{1280, 720};
const Bounds kLevel{{-400, -400, 0}, {400, 400, 4}};

FitRequest requestFor(const Camera& camera, Bounds scene = kLevel, ShadowSettings settings = {},
                      glm::vec3 sun = {-1, 0.4f, -1}) {
  return {take(camera.view(kFitScreen).and_then(ViewConstants::from)), scene, sun, settings};
}

std::vector<glm::dvec2> texelsOf(const SunFit& fit) {
  std::vector<glm::dvec2> texels;
  for (const Cascade& cascade : std::span(fit.cascades).first(fit.count)) texels.push_back(cascade.texel);
  return texels;
}

std::vector<double> endsOf(const SunFit& fit) {
  std::vector<double> ends;
  for (const Cascade& cascade : std::span(fit.cascades).first(fit.count))
    ends.insert(ends.end(), {cascade.depths.low, cascade.depths.high});
  return ends;
}

bool isMultiple(double value, double step) { return std::abs(std::remainder(value, step)) < 1e-9 * step; }

TEST_CASE("the step is 1/16 of the power of two at or above a length") {
  CHECK(stepFor(64) == 4);
  CHECK(stepFor(64.01) == 8);
  CHECK(stepFor(33) == 4);
  CHECK(stepFor(0.25) == 1.0 / 64);
  CHECK(stepFor(536870912) == 33554432);  // a logarithm rounds this one up
}

TEST_CASE("an orthographic view is cut into equal slabs, on a grid from the world's origin") {
  for (const int cascades : {1, 2, 3, 5}) {
    const FitRequest request = requestFor({.center = {13, 70, 0}}, kLevel, {.cascades = cascades});
    const SunFit fit = fitCascades(request);
    REQUIRE(fit.count == cascades);
    CHECK(fit.cascades.at(cascades - 1).size.x > 1000);
    if (cascades == 1) continue;
    // The ground runs 39 units deep, and the world's height adds 8 and its rounding 2.
    const Interval all{fit.cascades[0].depths.low, fit.cascades.at(cascades - 2).depths.high};
    const Interval seen = Volume(kLevel, Region::seenBy(request.view)).along(request.view.frame.axis);
    CHECK(seen.length() == Near(46.97, 0.01));
    CHECK(all.length() == 56);
    CHECK(isMultiple(all.low, 4));
    CHECK((all.low <= seen.low && all.high >= seen.high));
    for (int i = 0; i < cascades - 1; ++i) {
      const Cascade& cascade = fit.cascades.at(i);
      CHECK(cascade.depths.low == Near(all.low + (56.0 * i / (cascades - 1)), 1e-9));
      CHECK(cascade.depths.length() == Near(56.0 / (cascades - 1), 1e-9));
      CHECK(isMultiple(cascade.size.x, stepFor(cascade.size.x)));
      CHECK(cascade.firstCell == glm::floor(cascade.firstCell));
    }
  }
}

TEST_CASE(
    "a 1 cm pan and a caster raised 5 cm leave slab ends and texel sizes unchanged, even with no memory") {
  for (const Camera& camera : everyMode({3, 1, 0})) {
    CAPTURE(camera.mode, camera.fovDegrees);
    const SunFit fit = fitCascades(requestFor(camera));
    for (const glm::dvec3 pan : {glm::dvec3(0.01, 0, 0), {0, -0.01, 0}}) {
      Camera moved = camera;
      moved.center += pan;
      const SunFit panned = fitCascades(requestFor(moved));
      CHECK(texelsOf(panned) == texelsOf(fit));
      // Under perspective the last one's depths count from the eye.
      const auto nearEnds = [](const SunFit& one) {
        return std::pair(one.cascades[0].depths, one.cascades[1].depths);
      };
      CHECK(nearEnds(panned) == nearEnds(fit));
    }
    const SunFit raised = fitCascades(requestFor(camera, {kLevel.low, kLevel.high + glm::dvec3(0, 0, 0.05)}));
    CHECK(texelsOf(raised) == texelsOf(fit));
    CHECK(endsOf(raised) == endsOf(fit));
  }
}

TEST_CASE(
    "away from the scene's edge no pan changes a texel size, and a slab's end moves only by whole steps") {
  Random random(1);
  for (Camera camera :
       {Camera{}, Camera{.mode = ProjectionMode::TopDown}, freeCamera({0, 0, 0}, 10, 50, 0)}) {
    const SunFit first = fitCascades(requestFor(camera));
    const double step = stepFor(first.cascades[1].depths.high - first.cascades[0].depths.low) / 2;
    for (int i = 0; i < 300; ++i) {
      camera.center = random.inside({-300, -300, -3}, {300, 300, 7});
      const SunFit fit = fitCascades(requestFor(camera));
      REQUIRE(texelsOf(fit) == texelsOf(first));
      REQUIRE(isMultiple(fit.cascades[0].depths.low - first.cascades[0].depths.low, step));
    }
  }
}

TEST_CASE("a viewDistance that is a power of two does not change the step") {
  const Bounds tall{kLevel.low, {400, 400, 90}};
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    const Camera camera{.center = random.inside({-200, -200, 0}, {200, 200, 30})};
    const SunFit fit = fitCascades(requestFor(camera, tall, {.viewDistance = 64}));
    REQUIRE(fit.cascades[1].depths.high - fit.cascades[0].depths.low == 68);
    REQUIRE(isMultiple(fit.cascades[0].depths.low, 4));
  }
  // Nor does a view on the origin then sit on a step's edge.
  for (const float distance : {8.0f, 16.0f, 32.0f}) {
    const auto endsAt = [&](double x) {
      return endsOf(fitCascades(requestFor({.center = {x, 0, 0}}, kLevel, {.viewDistance = distance})));
    };
    CHECK(endsAt(0.01) == endsAt(0));
    CHECK(endsAt(-0.01) == endsAt(0));
  }
}

TEST_CASE("with no viewDistance, the slabs cover a view that is zoomed far out") {
  const FitRequest request = requestFor({.pixelsPerUnit = 4});
  const SunFit fit = fitCascades(request);
  const Interval seen = Volume(kLevel, Region::seenBy(request.view)).along(request.view.frame.axis);
  CHECK(seen.length() > 300);
  CHECK((fit.cascades[0].depths.low <= seen.low && fit.cascades[1].depths.high >= seen.high));
}

TEST_CASE(
    "a tall tower does not push the ground out of the near cascades, and the range slides to stay in the "
    "scene") {
  const Bounds tall{kLevel.low, {400, 400, 200}};
  const SunFit fit = fitCascades(requestFor({}, tall, {.viewDistance = 50}));
  // The ground runs from -19.5 to 19.5, and there is nothing past that.
  CHECK(fit.cascades[0].depths.low == -32);
  CHECK(fit.cascades[1].depths.high == 24);
  const SunFit high = fitCascades(requestFor({.center = {0, 0, 100}}, tall, {.viewDistance = 50}));
  CHECK(high.cascades[0].depths.low == -76);
  CHECK(high.cascades[1].depths.high == -20);
}

TEST_CASE("crawl: in a slow zoom texel sizes change in rare steps, and never flip back and forth") {
  Camera camera;
  SunFit fit;
  const auto zoomTo = [&](float pixelsPerUnit) {
    camera.pixelsPerUnit = pixelsPerUnit;
    const SunFit before = std::exchange(fit, fitCascades(requestFor(camera), fit));
    return texelsOf(before) != texelsOf(fit);
  };
  zoomTo(64);
  for (const float way : {-1.0f, 1.0f}) {
    int changes = 0;
    for (int frame = 0; frame < 600; ++frame) {
      const float before = camera.pixelsPerUnit;
      const double texel = fit.cascades[0].texel.x;
      const float next = before * std::exp2(way / 600);
      if (!zoomTo(next)) continue;
      ++changes;
      CHECK((fit.cascades[0].texel.x - texel) * way <= 0);
      CHECK_FALSE(zoomTo(before));
      CHECK_FALSE(zoomTo(next));
    }
    CHECK(changes >= 1);
    CHECK(changes <= 16);
  }
}

TEST_CASE("under perspective, turning the eye changes no size") {
  Camera camera = freeCamera({0, 0, 0}, 0, 30, 50);
  const SunFit first = fitCascades(requestFor(camera));
  for (int i = 0; i < 50; ++i) {
    camera.look(0.3f, i % 2 == 0 ? 0.2f : -0.2f);
    const SunFit fit = fitCascades(requestFor(camera));
    REQUIRE(texelsOf(fit) == texelsOf(first));
    REQUIRE(fit.cascades[1].depths == first.cascades[1].depths);
  }
}

TEST_CASE(
    "every point in view lies in the map of its slab, and every caster within the reach, under any sun") {
  Random random(3);
  SunFit fit;
  for (int round = 0; round < 300; ++round) {
    const glm::dvec3 low = random.inside({-60, -60, -5}, {0, 0, 0});
    const Bounds scene{low, low + glm::dvec3(random.inside({60, 60, 0}, {90, 90, 30})) *
                                      glm::dvec3(1, 1, round % 7 == 0 ? 0 : 1)};
    Camera camera = everyMode(random.inside({-5, -5, 0}, {5, 5, 0})).at(round % 5);
    camera.pixelsPerUnit = random.between(10, 100);
    const glm::vec3 axis = viewerOf(camera).frame.away;
    const std::array suns{random.inside({-1, -1, -1}, {1, 1, 0.2f}), glm::vec3(0, 0, -1), glm::vec3(1, 0, 0),
                          axis};
    const FitRequest request = requestFor(
        camera, scene, {.cascades = 2 + (round % 3), .resolution = 64 << (round % 6)}, suns.at(round % 4));
    fit = fitCascades(request, fit);
    const Volume volume(scene, Region::seenBy(request.view));
    if (volume.empty()) continue;
    CAPTURE(round);
    REQUIRE(fit.count == request.settings.cascades);
    const Interval casters = intervalOf(scene, fit.frame.z);
    REQUIRE((fit.reach.low < casters.low && casters.high < fit.reach.high));
    for (const Cascade& cascade : std::span(fit.cascades).first(fit.count)) {
      const double from = request.view.perspective ? glm::dot(request.view.origin, glm::dvec3(axis)) : 0;
      const Volume share(
          scene, Region::seenBy(request.view)
                     .cut(axis, {from + cascade.depths.low, from + cascade.depths.high + cascade.fade}));
      if (share.empty()) continue;
      const SunRect rect = SunRect::round(share, fit.frame);
      const glm::dvec2 first = cascade.firstCell * static_cast<double>(fit.cellTexels());
      REQUIRE(glm::all(glm::greaterThanEqual(rect.low / cascade.texel - first, glm::dvec2(kMapRim - 0.01))));
      REQUIRE(glm::all(glm::lessThanEqual(rect.high / cascade.texel - first,
                                          glm::dvec2(fit.resolution - kMapRim + 0.01))));
    }
  }
}

TEST_CASE(
    "an empty scene and one out of view have no cascades; a point and a view of no height have sound ones") {
  CHECK(fitCascades(requestFor({}, Bounds{})).count == 0);
  CHECK(fitCascades(requestFor({}, Bounds{{900, 900, 0}, {901, 901, 1}})).count == 0);
  for (const Camera& camera : everyMode()) {
    FitRequest flat = requestFor(camera);
    flat.view = take(camera.view({1280, 0}).and_then(ViewConstants::from));
    for (const FitRequest& request : {flat, requestFor(camera, {glm::dvec3(0), glm::dvec3(0)})}) {
      const SunFit fit = fitCascades(request);
      REQUIRE(fit.count == 3);
      for (const glm::dvec2 texel : texelsOf(fit))
        CHECK((texel.x > 0 && texel.y > 0 && std::isfinite(texel.x + texel.y)));
    }
  }
}

// The other ways to fit, for the manual's table. They round as the engine does, and have its rim.
struct OtherFits {
  FitRequest request = requestFor({});
  SunFrame frame = SunFrame::of(request.sunDirection);
  glm::dvec3 axis = request.view.frame.axis;

  static double texelFor(double size) {
    return std::ceil(size / stepFor(size)) * stepFor(size) / (2048 - (2048.0 / kMapCells) - (2 * kMapRim));
  }

  // The coarsest texel, with a sphere round what each of the engine's slabs must hold.
  [[nodiscard]] double spheres(const SunFit& fit) const {
    const Bounds rounded = kLevel.grown(fit.grain);
    const double start = Volume(rounded, Region::seenBy(request.view)).along(axis).low;
    double worst = 0;
    for (int i = 0; i + 1 < fit.count; ++i) {
      const double thickness = fit.cascades.at(i).depths.length();
      const Volume share(rounded, Region::seenBy(request.view)
                                      .cut(axis, {start - 4 + (i * thickness),
                                                  start + ((i + 1) * thickness) + fit.cascades.at(i).fade}));
      // No sphere is smaller than the longest line in it.
      for (const glm::dvec3 a : share) {
        for (const glm::dvec3 b : share) worst = std::max(worst, glm::distance(a, b));
      }
    }
    return texelFor(worst);
  }

  // The coarsest texel on anything in view, with the usual splits from an eye that far back. They are half
  // way between equal slices and equal ratios, out to viewDistance, and each has a rectangle round its slice
  // of the view.
  [[nodiscard]] double byDistance(int slabs, double eye) const {
    const double far = viewDistanceOf(request.settings, request.view);
    const Interval seen = Volume(kLevel, Region::seenBy(request.view)).along(axis);
    if (seen.high + eye > far) return texelFor(SunRect::round(kLevel, frame).size().x);
    const auto split = [&](double i) {
      return (0.5 * (1 + ((far - 1) * i / slabs) + std::pow(far, i / slabs))) - eye;
    };
    double worst = 0;
    for (int i = 0; i < slabs; ++i) {
      if (split(i + 1) < seen.low || split(i) > seen.high) continue;
      const glm::dvec2 size =
          SunRect::round(
              Volume(kLevel.grown(1e3), Region::seenBy(request.view).cut(axis, {split(i), split(i + 1)})),
              frame)
              .size();
      worst = std::max({worst, size.x, size.y});
    }
    return texelFor(worst);
  }
};

TEST_CASE("the manual's texel sizes are those of the fits that it compares") {
  const std::string manual = take(readFile(RELIEF_SOURCE_DIR "/docs/shadows.md"));
  const OtherFits other;
  for (const int slabs : {1, 2, 3}) {
    const SunFit fit = fitCascades(requestFor({}, kLevel, {.cascades = slabs + 1}));
    glm::dvec2 ours(0);
    for (const Cascade& cascade : std::span(fit.cascades).first(slabs)) ours = glm::max(ours, cascade.texel);
    const double sphere = other.spheres(fit);
    CHECK(std::max(ours.x, ours.y) <= sphere);
    CHECK(std::max(ours.x, ours.y) < other.byDistance(slabs, 50));
    const std::string row =
        fmt::format("| {} | {:.4f} × {:.4f} | {:.4f} | {:.4f} | {:.4f} |", slabs, ours.x, ours.y, sphere,
                    other.byDistance(slabs, 50), other.byDistance(slabs, 500));
    CAPTURE(row);
    CHECK(manual.find(row) != std::string::npos);
  }
}

}  // namespace
}  // namespace relief::test
