#include "support/shadows.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "reference/light.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

// The floor, and the blocks that can hide or shade the ground in one part of the picture.
reference::World worldNear(const reference::World& world, const reference::Viewer& viewer, PixelRect part,
                           double reach) {
  reference::World near = {.blocks = {world.blocks.front()}, .sun = world.sun};
  glm::dvec3 low(std::numeric_limits<double>::max());
  glm::dvec3 high = -low;
  for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const auto point = reference::pointAt(near, viewer, part.origin + corner * part.size);
    REQUIRE(point);
    low = glm::min(low, *point - reach);
    high = glm::max(high, *point + reach);
  }
  std::copy_if(world.blocks.begin() + 1, world.blocks.end(), std::back_inserter(near.blocks),
               [&](const reference::Block& block) {
                 return block.low.x < high.x && block.high.x > low.x && block.low.y < high.y &&
                        block.high.y > low.y;
               });
  return near;
}

void countPixel(const reference::World& world, const reference::Viewer& viewer, glm::dvec2 pixel, int drawn,
                double margin, GroundShadows& counts) {
  const reference::Optics optics{world, viewer};
  const glm::dvec3 point = reference::pointAt(world, viewer, pixel).value();
  if (std::abs(point.z) > 1e-9) return;
  const bool lit = optics.isSunlit(point);
  counts.shadowed += lit ? 0 : 1;
  if (std::abs(drawn - (lit ? 255 : 0)) <= 3) return;
  const reference::World floor{.blocks = {world.blocks.front()}};
  constexpr int kTurns = 32;
  for (int i = 0; i < 3 * kTurns; ++i) {
    const double angle = glm::radians(360.0 * i / kTurns);
    const glm::dvec2 beside =
        pixel + glm::dvec2(std::cos(angle), std::sin(angle)) * margin * (1.0 + (i % 3)) / 3.0;
    if (optics.isSunlit(reference::pointAt(floor, viewer, beside).value()) != lit) return;
  }
  ++counts.wrong;
}

}  // namespace

glm::vec3 sunFrom(double bearingDegrees, double heightDegrees) {
  if (heightDegrees == 90) return {0, 0, -1};
  const double bearing = glm::radians(bearingDegrees);
  const double height = glm::radians(heightDegrees);
  return -glm::dvec3(std::cos(bearing) * std::cos(height), std::sin(bearing) * std::cos(height),
                     std::sin(height));
}

std::vector<render::Camera> everyMode(glm::dvec3 center) {
  using render::ProjectionMode;
  return {{.center = center},
          {.mode = ProjectionMode::SideView, .center = center},
          {.mode = ProjectionMode::TopDown, .center = center},
          freeCamera(center, -25, 40, 0),
          freeCamera(center, 30, 35, 35)};
}

Shot drawShowing(render::Show show, const render::Scene& scene, const render::Camera& camera,
                 glm::ivec2 size) {
  const render::View view = take(camera.view(size));
  renderer().setShow(show);
  Result<Pixels> pixels = renderer().capture(scene, view);
  renderer().setShow(render::Show::Picture);
  expectSilentDriver();
  return {view, take(std::move(pixels))};
}

Pixels drawAfresh(const render::Scene& scene, const render::Camera& camera, glm::ivec2 size) {
  // Another scene in between makes a renderer forget, and spares building its shaders again.
  static auto* const other = new render::Renderer(take(render::Renderer::create(device())));
  render::Scene empty;
  empty.setEnvironment({.sun = render::Sun{}});
  take(other->draw(empty, take(camera.view(size))));
  return take(other->capture(scene, take(camera.view(size))));
}

GroundShadows groundShadows(const Stage& stage, const render::Camera& camera, glm::ivec2 size, double tallest,
                            double margin) {
  const reference::World world = stage.worldFor(camera);
  const reference::Viewer viewer = viewerOf(camera, size);
  const Shot shot = drawShowing(render::Show::Shadow, stage.scene, camera, size);
  const double lowest = std::min(std::abs(world.sun->direction.z), std::abs(viewer.frame.away.z) / 2);
  constexpr int kPart = 80;
  GroundShadows counts;
  for (int top = 0; top < size.y; top += kPart) {
    for (int left = 0; left < size.x; left += kPart) {
      const PixelRect part{{left, top}, glm::min(size - glm::ivec2(left, top), kPart)};
      const reference::World near = worldNear(world, viewer, part, 1 + (tallest / lowest));
      for (int i = 0; i < part.size.x * part.size.y; ++i) {
        const glm::ivec2 pixel = part.origin + glm::ivec2(i % part.size.x, i / part.size.x);
        countPixel(near, viewer, glm::dvec2(pixel) + 0.5, shot.pixels.at(pixel.x, pixel.y).r, margin, counts);
      }
    }
  }
  return counts;
}

Pixels cut(const Pixels& picture, PixelRect rect) {
  Pixels part(rect.size);
  part.paste(picture, rect, {0, 0});
  return part;
}

}  // namespace relief::test
