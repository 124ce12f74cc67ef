#include "path_tracer.hpp"

#include <numbers>
#include <random>

#include "light.hpp"

namespace reference {
namespace {

constexpr double kOffSurface = 1e-5;
constexpr int kMostBounces = 24;

struct BlockHit {
  const Block* block = nullptr;
  double depth = std::numeric_limits<double>::infinity();
  glm::dvec3 normal{0};
};

BlockHit nearestBlock(const World& world, const Ray& ray) {
  BlockHit hit;
  for (const Block& block : world.blocks) {
    const auto [in, out, axis] = passageOf(ray, block.low, block.high);
    if (in > out || in < 0 || in >= hit.depth) continue;
    hit = {&block, in};
    hit.normal[axis] = ray.direction[axis] > 0 ? -1 : 1;
  }
  return hit;
}

// A point on the unit sphere, added to the normal, gives directions in proportion to their cosine.
glm::dvec3 diffuseWay(glm::dvec3 normal, std::mt19937& random) {
  const auto share = [&] { return (static_cast<double>(random()) + 0.5) / 0x1p32; };
  const double z = (2 * share()) - 1;
  const double angle = 2 * std::numbers::pi * share();
  return glm::normalize(normal +
                        glm::dvec3(glm::dvec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - (z * z)), z));
}

}  // namespace

glm::dvec3 indirectLightOn(const World& world, glm::dvec3 point, glm::dvec3 normal, int paths) {
  World direct = world;
  direct.ambient = glm::dvec3(0);
  const Viewer viewer{};
  const Optics optics{direct, viewer};
  std::mt19937 random(paths);
  glm::dvec3 sum(0);
  for (int path = 0; path < paths; ++path) {
    Surface surface{point, normal};
    glm::dvec3 kept(1);
    for (int bounce = 0; bounce < kMostBounces; ++bounce) {
      const Ray ray{surface.position + surface.normal * kOffSurface, diffuseWay(surface.normal, random)};
      const BlockHit hit = nearestBlock(world, ray);
      if (hit.block == nullptr) {
        sum += kept * world.ambient.value_or(glm::dvec3(0));
        break;
      }
      const Rgba& color = hit.block->color;
      kept *= linearOf(glm::dvec3(color[0], color[1], color[2]) / 255.0);
      surface = {ray.at(hit.depth), hit.normal, hit.block->takes};
      sum += kept * optics.lightOn(surface, hit.normal * kOffSurface);
      if (surface.takes.lighting == Lighting::Unlit) break;
    }
  }
  return sum / static_cast<double>(paths);
}

}  // namespace reference
