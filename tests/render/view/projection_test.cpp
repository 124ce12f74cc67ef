// The worked values come from the tables in docs/cameras.md.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <relief/render/projection.hpp>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr Plane kGround{{0, 0, 1}, 0};
constexpr glm::vec3 kCenter(1, 2, 3);

ProjectionView side() {
  return {ProjectionMode::SideView, planeOrtho(kCenter, {1, 0, 0}, {0, 0, 1}, {8, 4}, 20), kCenter};
}
ProjectionView top() {
  return {ProjectionMode::TopDown, planeOrtho(kCenter, {1, 0, 0}, {0, 1, 0}, {8, 4}, 20), kCenter};
}
ProjectionView freeView(const glm::mat4& lens, glm::vec3 eye) {
  return {ProjectionMode::FreeCinematic, lens * glm::lookAt(eye, {0, 0, 0}, {0, 0, 1})};
}
ProjectionView rightAngleLens() {
  return freeView(glm::perspective(glm::radians(90.0f), 2.0f, 1.0f, 101.0f), {0, -10, 0});
}

TEST_CASE("the default view is isometric, with the identity") {
  const ProjectionView view;
  CHECK(view.mode == ProjectionMode::Iso);
  CHECK(view.matrix == glm::mat4(1));
  CHECK(view.worldToScreen({0.25f, -0.5f}, 7) == glm::vec3(0.25f, -0.5f, 0));
  CHECK(take(view.screenToWorld({0.25f, -0.5f}, kGround)) == glm::vec3(0.25f, -0.5f, 0));
}

TEST_CASE("iso: worked values") {
  const ProjectionView dimetric{.matrix = isoDimetric2To1(0.1f)};
  CHECK(dimetric.worldToScreen({1, 0}, 0) == Near(glm::vec3(0.0707107f, -0.0353553f, 0), 1e-6));
  CHECK(dimetric.worldToScreen({0, 1}, 0) == Near(glm::vec3(0.0707107f, 0.0353553f, 0), 1e-6));
  CHECK(dimetric.worldToScreen({0, 0}, 1) == Near(glm::vec3(0, 0.0866025f, 0), 1e-6));
  CHECK(dimetric.worldToScreen({3, 4}, 5).z == 0);
  CHECK(dimetric.screenToWorldRay({0.0707107f, 0.0353553f}).origin == Near(glm::vec3(0, 1, 0)));
  CHECK(dimetric.screenToWorldRay({0.3f, 0.9f}).direction == Near(glm::vec3(0.612372f, -0.612372f, 0.5f)));

  const ProjectionView equal{.matrix = isoTrueIso3060(1)};
  CHECK(equal.worldToScreen({0, 1}, 0) == Near(glm::vec3(0.707107f, 0.408248f, 0)));
  CHECK(equal.worldToScreen({0, 0}, 1) == Near(glm::vec3(0, 0.816497f, 0)));
  CHECK(equal.screenToWorldRay({0, 0}).direction == Near(glm::vec3(0.57735f, -0.57735f, 0.57735f)));

  const ProjectionView shear{.matrix = isoMatrix({0.2f, 0.05f}, {-0.1f, 0.15f}, 0.3f)};
  CHECK(shear.worldToScreen({2, 3}, 1) == Near(glm::vec3(0.1f, 0.85f, 0)));
  CHECK(take(shear.screenToWorld({0.1f, 0.85f}, {{0, 0, 2}, 2})) == Near(glm::vec3(2, 3, 1)));
  CHECK(take(shear.screenToWorld({0.1f, 0.25f}, {{0, 0, 1}, -1})) == Near(glm::vec3(2, 3, -1)));
}

TEST_CASE("side view and top down: worked values") {
  CHECK(side().worldToScreen({1, 2}, 3) == Near(glm::vec3(0, 0, -1)));
  CHECK(side().worldToScreen({5, 12}, 2) == Near(glm::vec3(0.5f, -0.25f, 0)));
  CHECK(side().screenToWorldRay({0.5f, -0.25f}).origin == Near(glm::vec3(5, 2, 2)));
  CHECK(side().screenToWorldRay({0.5f, -0.25f}).direction == Near(glm::vec3(0, -1, 0)));
  CHECK(take(side().screenToWorld({1, 1}, {{0, 1, 0}, -50})) == Near(glm::vec3(9, -50, 7)));

  CHECK(top().worldToScreen({1, 2}, 3) == Near(glm::vec3(0, 0, -1)));
  CHECK(top().worldToScreen({-7, 4}, -17) == Near(glm::vec3(-1, 0.5f, 1)));
  CHECK(top().screenToWorldRay({-1, 0.5f}).origin == Near(glm::vec3(-7, 4, 3)));
  CHECK(top().screenToWorldRay({-1, 0.5f}).direction == Near(glm::vec3(0, 0, 1)));
  CHECK(take(top().screenToWorld({-1, 0.5f}, kGround)) == Near(glm::vec3(-7, 4, 0)));
}

TEST_CASE("free: worked values under both lenses") {
  const ProjectionView perspective = rightAngleLens();
  CHECK(perspective.worldToScreen({10, 0}, -5) == Near(glm::vec3(0.5f, -0.5f, 0.818f)));
  CHECK(perspective.screenToWorldRay({0.5f, -0.5f}).origin == Near(glm::vec3(1, -9, -0.5f)));
  CHECK(perspective.screenToWorldRay({0.5f, -0.5f}).direction == Near(glm::vec3(2, 2, -1) / 3.0f));
  CHECK(take(perspective.screenToWorld({0.5f, -0.5f}, {{0, 0, 1}, -5})) == Near(glm::vec3(10, 0, -5)));

  const ProjectionView orthographic =
      freeView(glm::ortho(-8.0f, 8.0f, -4.0f, 4.0f, 2.0f, 18.0f), {0, -10, 0});
  CHECK(orthographic.worldToScreen({4, 4}, 1) == Near(glm::vec3(0.5f, 0.25f, 0.5f)));
  CHECK(orthographic.screenToWorldRay({0.5f, 0.25f}).origin == Near(glm::vec3(4, -8, 1)));
  CHECK(orthographic.screenToWorldRay({0.5f, 0.25f}).direction == Near(glm::vec3(0, 1, 0)));
}

TEST_CASE("10,000 round trips in each mode hold to a thousandth of a unit") {
  constexpr glm::vec3 kEye(60, -50, 70);
  for (const ProjectionView& view :
       {ProjectionView{.matrix = isoDimetric2To1(0.05f)}, ProjectionView{.matrix = isoTrueIso3060(0.01f)},
        ProjectionView{.matrix = isoMatrix({0.2f, 0.05f}, {-0.1f, 0.15f}, 0.3f)}, side(), top(),
        freeView(glm::perspective(0.8f, 1.78f, 0.1f, 1000.0f), kEye),
        freeView(glm::ortho(-40.0f, 40.0f, -22.5f, 22.5f, 0.1f, 1000.0f), kEye)}) {
    Random random(7);
    const glm::vec3 normal = view.mode == ProjectionMode::SideView ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
    float worst = 0;
    float worstLength = 0;
    for (int i = 0; i < 10'000; ++i) {
      const glm::vec3 point = random.inside(glm::vec3(-32), glm::vec3(32));
      const glm::vec2 ndc = view.worldToScreen(point, point.z);
      worst = std::max(
          worst, glm::distance(take(view.screenToWorld(ndc, {normal, glm::dot(normal, point)})), point));
      worstLength = std::max(worstLength, std::abs(glm::length(view.screenToWorldRay(ndc).direction) - 1));
    }
    CAPTURE(view.mode);
    CHECK(worst < 1e-3f);
    CHECK(worstLength < 1e-6f);
  }
}

TEST_CASE("a plane parallel to the ray is an invalid argument in every mode") {
  const auto refuses = [](const ProjectionView& view, Plane plane) {
    const Result<glm::vec3> point = view.screenToWorld({0, 0}, plane);
    return !point && point.error().code() == ErrorCode::InvalidArgument;
  };
  CHECK(refuses({.matrix = isoDimetric2To1(1)}, {{1, 1, 0}, 3}));
  CHECK(refuses(side(), kGround));
  CHECK(refuses(top(), {{1, 0, 0}, 0}));
  CHECK(refuses(rightAngleLens(), {{0, 0, 1}, -1}));
  CHECK(refuses(side(), {{0, 5e-7f, 1}, 0}));
  CHECK(!refuses(side(), {{0, 2e-6f, 1}, 0}));
  CHECK(refuses(top(), {{0, 0, 0}, 0}));
  CHECK(refuses({.matrix = glm::mat4(0)}, kGround));
}

TEST_CASE("only a free view refuses a plane that is met behind its near plane") {
  const Result<glm::vec3> behind = rightAngleLens().screenToWorld({0, 0}, {{0, 1, 0}, -9.5f});
  REQUIRE(!behind);
  CHECK(behind.error().code() == ErrorCode::InvalidArgument);
  CHECK(rightAngleLens().screenToWorld({0, 0}, {{0, 1, 0}, -8.5f}));
  CHECK(!rightAngleLens().screenToWorld({0, 0.5f}, {{0, 0, 1}, -5}));  // the sky
  for (const float height : {-100.0f, 100.0f}) CHECK(top().screenToWorld({0, 0}, {{0, 0, 1}, height}));
}

TEST_CASE("queries allocate nothing and log nothing, even when they fail") {
  int messages = 0;
  const LogRedirect redirect([&](LogLevel, std::string_view) { ++messages; });
  int failures = 0;
  const std::size_t before = allocations();
  for (const ProjectionView& view :
       {ProjectionView{.matrix = isoDimetric2To1(1)}, side(), top(), rightAngleLens()}) {
    const glm::vec2 ndc = view.worldToScreen(view.screenToWorldRay({0, 0.5f}).origin, 9);
    failures += view.screenToWorld(ndc, kGround) ? 0 : 1;
  }
  const std::size_t after = allocations();
  CHECK(failures == 2);
  CHECK(after == before);
  CHECK(messages == 0);
}

}  // namespace
}  // namespace relief::test
