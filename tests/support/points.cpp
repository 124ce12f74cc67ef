#include "support/points.hpp"

#include "support/test.hpp"

namespace relief::test {

using namespace render;

Emitter stillParticle(glm::vec3 position, Color color, float size) {
  return {.position = position, .burst = 1, .warmup = 0.05f, .life = 1000, .size = size, .color = color};
}

CloudId addBall(Scene& scene, glm::vec3 position, Color color, float sigma, SplatCloud cloud) {
  const glm::vec4 shares = glm::vec4(color.r, color.g, color.b, color.a) / 255.0f;
  cloud.set = take(scene.addSplatSet({{{.scale = glm::vec3(sigma), .color = shares, .opacity = shares.a}}}));
  cloud.position = position;
  return scene.addCloud(cloud);
}

SplatSet randomSplats(int count, int shDegree, float largest) {
  Random random(5);
  const auto within = [&](float reach) { return random.inside(glm::vec3(-reach), glm::vec3(reach)); };
  SplatSet set{.shDegree = shDegree};
  for (int i = 0; i < count; ++i) {
    set.splats.push_back({within(1),
                          glm::exp(within(1.5f) - 1.5f) * largest,
                          {random.between(-1, 1), within(1)},
                          within(0.4f) + 0.5f,
                          random.between(0.05f, 0.99f)});
    for (int k = 0; k < shCoefficients(shDegree); ++k) set.sh.push_back(within(0.4f));
  }
  return set;
}

Emitter busyFountain() {
  return {.position = {0, 0, 0.5f},
          .seed = 7,
          .rate = 400,
          .burst = 300,
          .burstEvery = 0.7f,
          .life = {0.6f, 1.8f},
          .shape = EmitterShape::Cone,
          .velocity = {0.3f, 0, 1},
          .speed = Range{2, 5},
          .spreadDegrees = 40,
          .gravity = {0, 0, -6},
          .wind = {-0.5f, 0.4f, 0},
          .drag = 0.4f,
          .turbulence = 3,
          .ground = 0.1f,
          .size = {0.1f, 0.3f},
          .angle = {0, 6},
          .spin = {-3, 3},
          .colorOverLife = {{0, {255, 200, 0, 200}}, {0.5f, {255, 0, 100, 160}}, {1, {0, 100, 255, 60}}},
          .sizeOverLife = {{0, 0.5f}, {1, 1.5f}}};
}

}  // namespace relief::test
