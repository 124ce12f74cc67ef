#include "point_workload.hpp"

#include <random>

#include "workload.hpp"

namespace relief::bench {

void PointWorkload::advance() {
  if (!emitter) camera.orbit(0.02f, 0);
}

PointWorkload fountain() {
  PointWorkload workload{.camera = {.mode = render::ProjectionMode::SideView, .center = {0, 0, 5}}};
  workload.emitter = {.rate = 500'000,
                      .warmup = 3,
                      .life = {1.5f, 2.5f},
                      .shape = render::EmitterShape::Box,
                      .box = {32, 8, 6},
                      .speed = render::Range{10, 18},
                      .spreadDegrees = 10,
                      .gravity = {0, 0, -10},
                      .drag = 0.3f,
                      .size = 0.04f,
                      .spin = {-3, 3},
                      .colorOverLife = {{0, {255, 220, 120, 60}}, {1, {255, 120, 60, 20}}},
                      .sizeOverLife = {{0, 1}, {1, 1.5f}}};
  workload.scene.addEmitter(*workload.emitter);
  return workload;
}

render::SplatSet hillSplats(std::size_t count) {
  const float size = std::sqrt(1e6f / static_cast<float>(count));
  std::mt19937 random(4);
  const auto signedShare = [&] { return (static_cast<float>(random() % 65536) / 32768) - 1; };
  render::SplatSet set{std::vector<render::Splat>(count)};
  for (render::Splat& splat : set.splats) {
    const glm::vec2 place{12 * signedShare(), 12 * signedShare()};
    const float height = std::sin(place.x) * std::cos(0.7f * place.y);
    splat = {{place, height + (0.05f * signedShare())},
             glm::vec3(0.02f, 0.012f, 0.004f) * size,
             {1, signedShare(), signedShare(), signedShare()},
             {0.4f + (0.3f * height), 0.5f + (0.2f * signedShare()), 0.3f},
             0.6f + (0.3f * signedShare())};
  }
  return set;
}

PointWorkload splatField(std::size_t count) {
  PointWorkload workload{.camera = {.mode = render::ProjectionMode::FreeCinematic}};
  workload.scene.addCloud({orThrow(workload.scene.addSplatSet(hillSplats(count))), render::UpAxis::Z});
  return workload;
}

Pixels blurred(const Pixels& picture) {
  constexpr int kSquare = 80;
  Pixels result(picture.size() / kSquare);
  for (int y = 0; y < result.height(); ++y) {
    for (int x = 0; x < result.width(); ++x) {
      glm::ivec3 sum(0);
      for (int i = 0; i < kSquare * kSquare; ++i) {
        const Color color = picture.at((x * kSquare) + (i % kSquare), (y * kSquare) + (i / kSquare));
        sum += glm::ivec3(color.r, color.g, color.b);
      }
      const glm::u8vec3 mean = sum / (kSquare * kSquare);
      result.at(x, y) = {mean.r, mean.g, mean.b};
    }
  }
  return result;
}

}  // namespace relief::bench
