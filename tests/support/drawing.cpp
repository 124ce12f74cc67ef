#include "support/drawing.hpp"

#include <algorithm>
#include <cstdlib>
#include <glm/trigonometric.hpp>
#include <relief/game/golden.hpp>
#include <relief/game/headless.hpp>
#include <relief/render/image_file.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

struct Shared {
  game::Headless context = take(game::Headless::create(testedPath()));
  render::Renderer renderer = take(render::Renderer::create(context.device()));
};

// Never destroyed: the driver's own exit handlers may run first.
Shared& shared() {
  static auto* const instance = new Shared;
  instance->context.makeCurrent();
  return *instance;
}

}  // namespace

std::optional<render::GlPath> testedPath() {
  const char* name = std::getenv("RELIEF_TEST_GL");
  if (name == nullptr) return std::nullopt;
  const std::optional<render::GlPath> path = render::glPathNamed(name);
  if (!path) throw std::runtime_error("RELIEF_TEST_GL names no OpenGL path");
  return path;
}

const render::Device& device() { return shared().context.device(); }
render::Renderer& renderer() { return shared().renderer; }

int sceneDrawCalls() {
  const render::FrameStats& stats = renderer().stats();
  if (device().path() != render::GlPath::Es30) return stats.drawCalls;
  return stats.drawCalls -
         std::min(std::ranges::find(stats.passes, "post", &render::PassStats::name)->drawCalls, 1);
}

void expectSilentDriver() { REQUIRE(device().debugMessageCount() == 0); }

Color Shot::at(glm::dvec3 point) const {
  const glm::ivec2 pixel = glm::floor(view.worldToPixel(point));
  REQUIRE(pixels.contains({pixel, {1, 1}}));
  return pixels.at(pixel.x, pixel.y);
}

int Shot::count(Color color) const { return static_cast<int>(std::ranges::count(pixels.data(), color)); }

PixelRect Shot::boundsOf(Color color) const {
  glm::ivec2 low = pixels.size();
  glm::ivec2 high(0);
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      if (pixels.at(x, y) != color) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  return {low, glm::max(high - low, 0)};
}

Shot draw(const render::Scene& scene, const render::Camera& camera, glm::ivec2 size) {
  const render::View view = take(camera.view(size));
  Shot shot{view, take(renderer().capture(scene, view))};
  expectSilentDriver();
  return shot;
}

std::string difference(const Pixels& expected, const Pixels& actual, int levels, std::size_t pixels) {
  const game::Comparison comparison = game::comparePictures(expected, actual, {levels, pixels});
  if (comparison.matches) return "";
  const std::string stem = RELIEF_FAILURE_DIR "/" + std::to_string(std::random_device()());
  take(render::writePng(stem + "-expected.png", expected));
  take(render::writePng(stem + "-actual.png", actual));
  take(render::writePng(stem + "-difference.png",
                        game::differencePicture(expected, actual, {.levels = levels})));
  return comparison.summary + "; see " + stem + "-*.png";
}

render::Camera freeCamera(glm::dvec3 center, double yawDegrees, double pitchDegrees, float fovDegrees,
                          double distance) {
  const double yaw = glm::radians(yawDegrees);
  const double pitch = glm::radians(pitchDegrees);
  return {.mode = render::ProjectionMode::FreeCinematic,
          .center = center,
          .eyeOffset = distance * glm::dvec3(std::sin(yaw) * std::cos(pitch),
                                             -std::cos(yaw) * std::cos(pitch), std::sin(pitch)),
          .fovDegrees = fovDegrees};
}

}  // namespace relief::test
