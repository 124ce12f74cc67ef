#include "lit_workload.hpp"

#include <array>
#include <cmath>
#include <random>

namespace relief::bench {
namespace {

constexpr float kHalfTown = 64;
constexpr std::array<Color, 4> kWalls{{{200, 180, 150}, {170, 110, 90}, {130, 140, 150}, {110, 140, 90}}};

// The same with every standard library.
float share(std::mt19937& random) { return static_cast<float>(random() % 4096) / 4096; }

}  // namespace

void LitWorkload::addTo(render::Scene& scene) const {
  scene.setEnvironment(environment);
  scene.addBrush(floor);
  for (const render::Brush& brush : still) scene.addBrush(brush);
  for (const render::Light& light : lights) scene.addLight(light);
  if (addMore) addMore(scene);
}

void LitWorkload::advance() {
  // Round a circle, at 7 to 14 pixels a frame.
  const double angle = 0.02 * ++frame;
  camera.center = 22.0 * glm::dvec3(std::cos(angle), std::sin(angle), 0);
  if (sunDegreesPerFrame != 0) {
    // The sun goes round an axis that points to the pole, as it does at a middle latitude.
    const glm::dquat turn =
        glm::angleAxis(glm::radians(sunDegreesPerFrame), glm::normalize(glm::dvec3(0, 1, 1)));
    environment.sun->direction = turn * glm::dvec3(environment.sun->direction);
  }
  for (std::size_t i = 0; i < moving.size(); ++i) {
    const auto turn = (2.4 * static_cast<double>(i)) + angle;
    const glm::vec3 place =
        camera.center + glm::dvec3(std::cos(turn), std::sin(turn), 0) * (2 + (0.8 * static_cast<double>(i)));
    moving[i] = {place, place + glm::vec3(0.5f, 0.5f, 1.6f), {.color = kWalls.at(1)}};
  }
}

LitWorkload sunlitTown() {
  LitWorkload town{
      .environment = {.ambient = Color{90, 95, 115},
                      .sun = render::Sun{{-1, -0.3f, -0.9f}, {255, 244, 224}, 0.8f}},
      .floor = {{-kHalfTown, -kHalfTown, -1}, {kHalfTown, kHalfTown, 0}, {.color = {140, 140, 130}}}};
  std::mt19937 random(3);
  for (int i = 0; i < 5000; ++i) {
    const glm::vec3 low = glm::vec3{share(random) - 0.5f, share(random) - 0.5f, 0} * (2 * kHalfTown - 4);
    const glm::vec3 size{0.3f + (0.7f * share(random)), 0.3f + (0.7f * share(random)),
                         0.3f + (2.2f * share(random) * share(random))};
    town.still.push_back({low, low + size, {.color = kWalls.at(i % kWalls.size())}});
  }
  return town;
}

LitWorkload peopledTown() {
  LitWorkload town = sunlitTown();
  town.moving.resize(16);
  return town;
}

LitWorkload busyTown() {
  LitWorkload town = peopledTown();
  constexpr int kSide = 16;
  for (int i = 0; i < kSide * kSide; ++i) {
    const glm::vec2 place =
        (glm::vec2(glm::ivec2(i % kSide, i / kSide)) + 0.5f) * (2 * kHalfTown / kSide) - kHalfTown;
    town.lights.push_back(
        {.position = {place, 1.8f}, .color = {255, 160, 70}, .radius = 4, .shadows = false});
  }
  return town;
}

}  // namespace relief::bench
