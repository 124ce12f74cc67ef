#include "splat_rasteriser.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <utility>

namespace reference {
namespace {

// The real spherical harmonic of degree l and order m, with the Condon-Shortley phase, from its definition.
double harmonic(int l, int m, glm::dvec3 direction) {
  const int order = std::abs(m);
  const double z = std::clamp(direction.z, -1.0, 1.0);
  double legendre = 1;
  for (int i = 1; i <= order; ++i) legendre *= (1 - (2 * i)) * std::sqrt(1 - (z * z));
  double before = 0;
  for (int n = order + 1; n <= l; ++n)
    before =
        std::exchange(legendre, ((((2 * n) - 1) * z * legendre) - ((n + order - 1) * before)) / (n - order));
  const double norm = std::sqrt(((2 * l) + 1) / (4 * std::numbers::pi) * std::tgamma(l - order + 1) /
                                std::tgamma(l + order + 1));
  const double angle = order * std::atan2(direction.y, direction.x);
  if (m == 0) return norm * legendre;
  return std::numbers::sqrt2 * norm * legendre * (m > 0 ? std::cos(angle) : std::sin(angle));
}

glm::dvec3 colorSeen(const Gaussian& gaussian, glm::dvec3 direction) {
  glm::dvec3 color = gaussian.color;
  for (int i = 1; i <= std::ssize(gaussian.sh); ++i) {
    const auto l = static_cast<int>(std::sqrt(i));
    color += gaussian.sh[i - 1] * harmonic(l, i - (l * (l + 1)), direction);
  }
  return glm::clamp(color, 0.0, 1.0);
}

struct Footprint {
  double depth;
  glm::dvec2 pixel;
  glm::dmat2 covariance;
  glm::dvec3 color;
  double opacity;
};

Footprint footprintOf(const Gaussian& gaussian, const Cloud& cloud, const Viewer& viewer) {
  const glm::dmat3 viewFromWorld =
      glm::transpose(glm::dmat3(viewer.frame.right, -viewer.frame.up, viewer.frame.away));
  const glm::dvec3 offset = cloud.position + cloud.turn * gaussian.position - viewer.center;
  const glm::dvec3 place = viewFromWorld * offset;
  const glm::dvec4 q = glm::normalize(gaussian.rotation);
  glm::dmat3 axes = glm::mat3_cast(glm::dquat(q[0], q[1], q[2], q[3]));
  for (int i = 0; i < 3; ++i) axes[i] *= gaussian.scale[i];

  const bool perspective = viewer.fovDegrees > 0;
  const double focal = viewer.size.y / (2 * std::tan(glm::radians(viewer.fovDegrees) / 2));
  const double scale = perspective ? focal / place.z : viewer.pixelsPerUnit;
  const glm::dvec2 limit = 1.3 * glm::dvec2(viewer.size) / (2 * focal);
  const glm::dvec2 slope =
      perspective ? glm::clamp(glm::dvec2(place) / place.z, -limit, limit) : glm::dvec2(0);
  const glm::dmat3x2 spans =
      glm::dmat3x2({scale, 0}, {0, scale}, -scale * slope) * viewFromWorld * cloud.turn * axes;
  return {place.z, glm::dvec2(viewer.size) / 2.0 + glm::dvec2(place) * scale,
          spans * glm::transpose(spans) + glm::dmat2(0.3),
          colorSeen(gaussian,
                    glm::normalize(glm::inverse(cloud.turn) * (perspective ? offset : viewer.frame.away))),
          gaussian.opacity};
}

}  // namespace

std::vector<glm::dvec3> rasterise(const std::vector<Cloud>& clouds, const Viewer& viewer) {
  std::vector<Footprint> footprints;
  for (const Cloud& cloud : clouds) {
    for (const Gaussian& gaussian : cloud.gaussians) {
      const Footprint footprint = footprintOf(gaussian, cloud, viewer);
      if (viewer.fovDegrees == 0 || footprint.depth > 0.01) footprints.push_back(footprint);
    }
  }
  std::ranges::stable_sort(footprints, std::greater(), &Footprint::depth);

  std::vector<glm::dvec3> picture(static_cast<std::size_t>(viewer.size.x) * viewer.size.y, glm::dvec3(0));
  for (const Footprint& splat : footprints) {
    const glm::dvec2 reach = 3.4 * glm::sqrt(glm::dvec2(splat.covariance[0].x, splat.covariance[1].y));
    const glm::ivec2 low = glm::clamp(splat.pixel - reach, glm::dvec2(0), glm::dvec2(viewer.size));
    const glm::ivec2 end = glm::clamp(splat.pixel + reach + 1.0, glm::dvec2(0), glm::dvec2(viewer.size));
    const glm::dmat2 conic = glm::inverse(splat.covariance);
    for (int y = low.y; y < end.y; ++y) {
      for (int x = low.x; x < end.x; ++x) {
        const glm::dvec2 offset = glm::dvec2(x, y) + 0.5 - splat.pixel;
        const double alpha =
            std::min(splat.opacity * std::exp(-0.5 * glm::dot(offset, conic * offset)), 0.99);
        glm::dvec3& pixel = picture[(static_cast<std::size_t>(y) * viewer.size.x) + x];
        if (alpha >= 1.0 / 255) pixel = glm::mix(pixel, splat.color, alpha);
      }
    }
  }
  return picture;
}

}  // namespace reference
