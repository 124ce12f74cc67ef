#include <numbers>
#include <relief/render/camera.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr glm::ivec2 kSize(800, 600);
constexpr glm::vec2 kMiddle(400, 300);

View viewOf(const Camera& camera) { return take(camera.view(kSize)); }

std::vector<Camera> everyLens(glm::dvec3 center) {
  return {
      {.center = center},
      {.center = center, .iso = IsoSteps::trueIso()},
      {.mode = ProjectionMode::SideView, .center = center},
      {.mode = ProjectionMode::TopDown, .center = center},
      {.mode = ProjectionMode::FreeCinematic, .center = center, .eyeOffset = {5, -9, 7}},
      {.mode = ProjectionMode::FreeCinematic, .center = center, .eyeOffset = {5, -9, 7}, .fovDegrees = 50}};
}

TEST_CASE("each mode puts its centre in the middle, and its axes where the table says") {
  for (const Camera& camera : everyLens({30000.25, -7, 2}))
    CHECK(viewOf(camera).worldToPixel(camera.center) == Near(kMiddle));
  const auto moved = [](const Camera& camera, glm::dvec3 step) {
    return viewOf(camera).worldToPixel(step) - kMiddle;
  };
  CHECK(moved({}, {1, 0, 0}) == Near(glm::vec2(22.6274f, 11.3137f), 1e-3));
  CHECK(moved({}, {0, 0, 1}) == Near(glm::vec2(0, -27.7128f), 1e-3));
  CHECK(moved({.mode = ProjectionMode::SideView}, {1, 5, 2}) == Near(glm::vec2(32, -64), 1e-3));
  CHECK(moved({.mode = ProjectionMode::TopDown, .pixelsPerUnit = 10}, {1, 2, 5}) ==
        Near(glm::vec2(10, -20), 1e-3));
  CHECK(moved({.mode = ProjectionMode::FreeCinematic, .eyeOffset = {0, 0, 9}}, {1, 2, 0}) ==
        Near(glm::vec2(32, -64), 1e-3));
  CHECK(moved({.mode = ProjectionMode::FreeCinematic, .eyeOffset = {0, -10, 0}, .fovDegrees = 90},
              {5, 0, 10}) == Near(glm::vec2(150, -300), 1e-3));
}

TEST_CASE("a pan drags the picture by the pixels given") {
  for (Camera camera : everyLens({3, 4, 0})) {
    const glm::dvec3 held = camera.center;
    camera.pan({37, -21}, kSize);
    CHECK(viewOf(camera).worldToPixel(held) == Near(kMiddle + glm::vec2(37, -21), 1e-2));
  }
}

TEST_CASE("a zoom magnifies about the pixel given") {
  constexpr glm::vec2 kPointer(650, 120);
  for (Camera camera : everyLens({3, 4, 0})) {
    const glm::dvec3 center = camera.center;
    Camera moved = camera;
    moved.pan(kMiddle - kPointer, kSize);
    camera.zoom(2, kPointer, kSize);
    CHECK(viewOf(camera).worldToPixel(moved.center) == Near(kPointer, 1e-2));
    CHECK(viewOf(camera).worldToPixel(center) == Near(kPointer + 2.0f * (kMiddle - kPointer), 1e-2));
  }
  Camera kept;
  for (const float factor : {0.0f, -1e-7f, std::nanf("")}) kept.zoom(factor, kMiddle, kSize);
  kept.pan({std::nanf(""), 0}, kSize);
  CHECK(kept.pixelsPerUnit == Camera{}.pixelsPerUnit);
  CHECK(kept.center == Camera{}.center);
}

TEST_CASE("snapping moves the view and leaves the centre alone") {
  const Camera onGrid{.center = {3.3, -4.8, 0.1}, .gridSnap = 0.5f};
  CHECK(viewOf(onGrid).worldToPixel({3.5, -5, 0}) == Near(kMiddle));

  const Camera onPixels{.mode = ProjectionMode::TopDown, .center = {0.11, 0.2, 0}, .pixelSnap = true};
  CHECK(viewOf(onPixels).worldToPixel({0, 0, 0}) == Near(glm::vec2(396, 306), 1e-3));
  const Camera pixelArt{.mode = ProjectionMode::TopDown, .center = {0.11, 0.2, 0}, .pixelArt = 32};
  CHECK(viewOf(pixelArt).worldToPixel({0, 0, 0}) == Near(glm::vec2(396, 306), 1e-3));
}

TEST_CASE("a free camera orbits its centre, looks round its eye and flies along its gaze") {
  constexpr float kQuarter = std::numbers::pi_v<float> / 2;
  Camera camera{.mode = ProjectionMode::FreeCinematic, .eyeOffset = {0, -10, 0}};
  camera.orbit(kQuarter, 0);
  CHECK(camera.eyeOffset == Near(glm::dvec3(10, 0, 0)));
  camera.fly({1, 2, 3});
  CHECK(camera.center == Near(glm::dvec3(-3, 1, 2)));
  camera.look(-kQuarter, kQuarter / 3);
  CHECK(camera.center + camera.eyeOffset == Near(glm::dvec3(7, 1, 2)));
  CHECK(camera.eyeOffset == Near(glm::dvec3(0, -8.66025, -5)));
  camera.orbit(0, -9);
  CHECK(camera.eyeOffset.y < 0);  // it does not go over the top
  CHECK(camera.eyeOffset.z == Near(10.0));
}

TEST_CASE("every point of a cell gives that cell, in each mode and 20,000 cells out") {
  Random random(3);
  for (const glm::ivec2 middle : {glm::ivec2(0), glm::ivec2(20000, -20000)}) {
    for (Camera camera : everyLens({})) {
      const GridPlane plane = camera.mode == ProjectionMode::SideView ? GridPlane::XZ : GridPlane::XY;
      const auto world = [&](glm::dvec2 cell) {
        return plane == GridPlane::XY ? glm::dvec3(cell.x, -cell.y, 0) : glm::dvec3(cell.x, 0, -cell.y);
      };
      camera.center = world(middle);
      const View view = viewOf(camera);
      int wrong = 0;
      for (int i = 0; i < 500; ++i) {
        const glm::ivec2 cell = middle + glm::ivec2(random.below(9), random.below(9)) - 4;
        const glm::dvec2 within = random.inside(glm::vec3(0.002f), glm::vec3(0.998f));
        wrong += take(view.pixelToCell(view.worldToPixel(world(glm::dvec2(cell) + within)), plane)) == cell
                     ? 0
                     : 1;
      }
      CHECK(wrong == 0);
    }
  }
  CHECK(take(viewOf({}).pixelToCell(viewOf({}).worldToPixel({12.5, 1.5, 3}), GridPlane::XY, {10, 5, 3})) ==
        glm::ivec2(2, 3));
  CHECK(!viewOf({.mode = ProjectionMode::SideView}).pixelToCell(kMiddle));
}

TEST_CASE("a camera that cannot be drawn through is refused with the cause") {
  const auto fault = [](const Camera& camera) { return errorOf(camera.view(kSize)); };
  CHECK(fault({.pixelsPerUnit = 0}) == Containing{"pixelsPerUnit"});
  CHECK(fault({.iso = {{1, 1}, {2, 2}, 1}}) == Containing{"no depth order"});
  CHECK(fault({.iso = {{1, -0.5f}, {1, 0.5f}, -1}}) == Containing{"no depth order"});
  CHECK(fault({.center = {std::numeric_limits<double>::infinity(), 0, 0}}) == Containing{"not finite"});
  CHECK(fault({.mode = ProjectionMode::FreeCinematic, .eyeOffset = {0, 0, 0}}) == Containing{"no direction"});
  CHECK(fault({.mode = ProjectionMode::FreeCinematic, .fovDegrees = 180}) == Containing{"field of view"});
  CHECK(fault({.mode = ProjectionMode::FreeCinematic, .nearDistance = 5, .farDistance = 4}) ==
        Containing{"beyond near"});
  for (const Camera& camera : everyLens({})) CHECK(camera.view({0, 0}));
}

}  // namespace
}  // namespace relief::test
