#include <relief/game/app.hpp>
#include <relief/render/camera_rig.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr glm::ivec2 kWindow{640, 320};

TEST_CASE("following, shaking and zooming end the same at any frame rate") {
  const auto after = [](int rate) {
    Camera camera;
    CameraRig rig;
    rig.follow({0, 0, 0});
    rig.update(camera, kWindow, 0);
    rig.shake(0.5f, 1);
    rig.zoom(2, {0, 0});
    for (int frame = 1; frame <= rate / 5; ++frame) {
      rig.follow({6.0 * frame / rate, 0, 0});
      rig.update(camera, kWindow, 1.0 / rate);
    }
    return camera;
  };
  for (const int rate : {5, 30, 240}) {
    CHECK(after(rate).center == Near(after(60).center, 1e-5));
    CHECK(after(rate).pixelsPerUnit == Near(after(60).pixelsPerUnit, 1e-3));
  }
  CHECK(after(60).pixelsPerUnit == Near(60.5f, 0.5));
}

TEST_CASE("one NaN costs a rig nothing") {
  const auto after = [](float stray) {
    Camera camera;
    CameraRig rig;
    for (int frame = 0; frame < 600; ++frame) {
      const float error = frame == 5 ? stray : 0;
      rig.lag = 0.1f + error;
      rig.follow({std::min(frame, 10) + error, 0, 0});
      rig.shake(error, error);
      rig.zoom(1 + error, {error, 0});
      rig.update(camera, kWindow, (1.0 / 60) + error);
    }
    return camera;
  };
  CHECK(after(std::nanf("")).center == Near(glm::dvec3(10, 0, 0)));
  CHECK(after(std::nanf("")).pixelsPerUnit == after(0).pixelsPerUnit);
}

TEST_CASE("a rig trails by its lag and dead zone, and a shake leaves nothing behind") {
  Camera camera;
  CameraRig rig;
  rig.deadZone = {1, 0, 0};
  rig.shake(1, 0.5f);
  double farthest = 0;
  for (int frame = 0; frame <= 300; ++frame) {
    rig.follow({frame / 30.0, 0, 0});
    rig.update(camera, kWindow, 1.0 / 60);
    farthest = std::max(farthest, std::abs(camera.center.y));
  }
  CHECK(camera.center == Near(glm::dvec3(10 - 1 - (2 * 0.15), 0, 0)));
  CHECK(farthest == Near(0.65, 0.35));
}

TEST_CASE("a zoom keeps what is under the pointer, within its limits") {
  Camera camera;
  CameraRig rig;
  const glm::dvec3 point = take(take(camera.view(kWindow)).pixelToWorld({100, 60}, {{0, 0, 1}, 0}));
  rig.zoom(100, {100, 60});
  for (int frame = 0; frame < 120; ++frame) rig.update(camera, kWindow, 1.0 / 60);
  CHECK(camera.pixelsPerUnit == Near(128.0f, 0.01));
  CHECK(take(camera.view(kWindow)).worldToPixel(point) == Near(glm::vec2(100, 60), 0.05));
}

TEST_CASE("turns ease, add up and end exactly on their angle, however the time is cut up") {
  const auto yawAfter = [](double seconds, int frames) {
    Camera camera;
    CameraRig rig;
    rig.turnSeconds = 1;
    rig.turn(90);
    rig.turn(90);
    for (int frame = 0; frame < frames; ++frame) rig.update(camera, kWindow, seconds / frames);
    CHECK(rig.isTurning() == (seconds < 1));
    return camera.yawDegrees;
  };
  CHECK(yawAfter(0.1, 3) < 10);
  CHECK(yawAfter(0.5, 7) == Near(90.0f, 0.01));
  CHECK(yawAfter(0.8, 50) == Near(yawAfter(0.8, 1), 0.01));
  CHECK(yawAfter(1.1, 13) == 180);
}

TEST_CASE("bounds keep the picture inside, or centre it where they are too small") {
  Camera camera{.mode = ProjectionMode::SideView};
  CameraRig rig;
  rig.bounds = sim::Aabb{{0, 0, 0}, {100, 0, 8}};
  rig.follow({2, 0, 7});
  rig.update(camera, kWindow, 0);
  CHECK(camera.center == Near(glm::dvec3(10, 0, 4)));

  // An isometric map's corners stay within reach.
  camera = {};
  rig = {};
  rig.bounds = sim::Aabb{{0, -30, 0}, {30, 0, 0}};
  rig.follow({0, -30, 0});
  rig.update(camera, kWindow, 0);
  CHECK(take(camera.view(kWindow)).worldToPixel({0, -30, 0}) == Near(glm::vec2(0, 160), 0.01));
}

TEST_CASE("a weak shake does not cut a strong one short") {
  std::array<Camera, 2> cameras{};
  std::array<CameraRig, 2> rigs;
  for (CameraRig& rig : rigs) rig.shake(1, 1);
  rigs[1].shake(0.01f, 0.05f);
  for (std::size_t i = 0; i < rigs.size(); ++i) rigs.at(i).update(cameras.at(i), kWindow, 0.1);
  CHECK(cameras[0].center != glm::dvec3(0));
  CHECK(cameras[1].center == cameras[0].center);
}

TEST_CASE("bounds hold at their near end, however far the other is") {
  Camera camera{.mode = ProjectionMode::SideView};
  CameraRig rig;
  rig.bounds = sim::Aabb{{0, 0, 0}, {1e9f, 0, 8}};
  rig.follow({2, 0, 4});
  rig.update(camera, kWindow, 0);
  CHECK(camera.center.x == Near(10.0));
}

TEST_CASE("an app tells the scale at which it shows a camera, which pixel art rounds") {
  const game::App app({.size = {400, 300}, .canvas = glm::ivec2(320, 240)}, {});
  CHECK(app.scaleOf({.pixelsPerUnit = 16}) == 1.25f);
  CHECK(app.scaleOf({.pixelsPerUnit = 16, .pixelArt = 16}) == 1);
  CHECK(app.scaleOf({.pixelsPerUnit = 48, .pixelArt = 16}) == Near(4.0f / 3, 1e-6));
}

}  // namespace
}  // namespace relief::test
