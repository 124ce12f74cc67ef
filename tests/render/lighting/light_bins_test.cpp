// What lights cost: the bins that they are filed in.
#include "lighting/light_bins.hpp"

#include <numbers>

#include "support/drawing.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

// How many times a pixel meets a light, over the whole picture.
double lightPixels(const Scene& scene, const Camera& camera) {
  const ViewConstants lens = take(camera.view({1280, 720}).and_then(ViewConstants::from));
  LightBins bins;
  bins.choose(scene.data(), lens);
  bins.fill(lens, {}, 0);
  CHECK(bins.records.size() == 256);
  return std::ldexp(static_cast<double>(bins.entries.size()), 2 * bins.binShift);
}

TEST_CASE("256 lights in view cost what their area costs") {
  for (const float radius : {1.0f, 3.0f}) {
    Scene points;
    Scene spots;
    Random random(1);
    for (int i = 0; i < 256; ++i) {
      Light light{.position = random.inside({-7, -7, 0}, {7, 7, 0}), .radius = radius, .shadows = false};
      points.addLight(light);
      light.spot = Spot{.angleDegrees = 20};
      spots.addLight(light);
    }
    for (int i = 0; i < 1000; ++i) points.addLight({.position = {100 + i, 0, 0}, .shadows = false});
    // A bin reaches 11.3 pixels from its middle.
    const auto areaOf = [](double pixels) { return 256 * std::numbers::pi * pixels * pixels; };
    for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 0, 60, 12.84f, 100)}) {
      CAPTURE(radius, camera.fovDegrees);
      CHECK(lightPixels(points, camera) > areaOf(32 * radius));
      CHECK(lightPixels(points, camera) < 1.05 * areaOf((32 * radius) + 11.4));
      CHECK(lightPixels(spots, camera) < 1.05 * areaOf((17.1 * radius) + 11.4));
    }
  }
}

}  // namespace
}  // namespace relief::test
