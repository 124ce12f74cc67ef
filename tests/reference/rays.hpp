// What the view's rays and the light's share.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "world.hpp"

namespace reference {

inline constexpr glm::dvec3 kUp{0, 0, 1};
inline constexpr double kEdgeOn = 0.05;

struct Ray {
  glm::dvec3 origin, direction;  // one step along it is one unit of depth

  [[nodiscard]] glm::dvec3 at(double depth) const { return origin + direction * depth; }
  [[nodiscard]] double depthOf(glm::dvec3 point, glm::dvec3 normal) const {
    return glm::dot(point - origin, normal) / glm::dot(direction, normal);
  }
};

inline glm::dvec2 inArt(const Art& art, const Frame& frame, glm::dvec3 point) {
  return {glm::dot(point - art.position, frame.right), glm::dot(point - art.position, frame.up)};
}

inline glm::dvec3 cardNormal(const Frame& frame) {
  const glm::dvec3 level(frame.away.x, frame.away.y, 0);
  return glm::length(level) < 1e-9 ? kUp : -glm::normalize(level);
}

inline glm::dvec3 flatNormal(const Art& art) {
  return std::abs(art.drawnFor.away.z) < kEdgeOn ? -art.drawnFor.away : kUp;
}

struct Plane {
  glm::dvec3 point, normal;

  [[nodiscard]] bool holds(glm::dvec3 place) const { return glm::dot(place - point, normal) < 1e-9; }
};

// The normals point out of the wedge.
inline std::array<Plane, 5> facesOfRamp(const Art& art) {
  const glm::dvec3 across = glm::cross(kUp, art.uphill);
  const auto side = [&](glm::dvec3 normal) { return Plane{art.position + normal * art.box / 2.0, normal}; };
  const glm::dvec3 slope = kUp * glm::length(art.uphill * art.box) - art.uphill * art.box.z;
  return {side(art.uphill), side(across), side(-across), Plane{art.position, -kUp},
          Plane{art.position + kUp * art.box / 2.0, glm::normalize(slope)}};
}

// The depths at which the ray enters and leaves the box, and the axis of the face that it enters by.
struct Passage {
  double in = -std::numeric_limits<double>::infinity(), out = std::numeric_limits<double>::infinity();
  int axis = 0;
};

inline Passage passageOf(const Ray& ray, glm::dvec3 low, glm::dvec3 high) {
  Passage passage;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(ray.direction[axis]) < 1e-12) {
      if (ray.origin[axis] < low[axis] || ray.origin[axis] > high[axis]) return {1, 0};
      continue;
    }
    const double a = (low[axis] - ray.origin[axis]) / ray.direction[axis];
    const double b = (high[axis] - ray.origin[axis]) / ray.direction[axis];
    if (std::min(a, b) > passage.in) passage = {std::min(a, b), passage.out, axis};
    passage.out = std::min(passage.out, std::max(a, b));
  }
  return passage;
}

// `place` is in units of the art's plane, from the pivot.
inline Rgba texelAt(const Image& image, const Art& art, glm::dvec2 place) {
  if (art.rotation != 0) {
    const double cosine = std::cos(art.rotation);
    const double sine = std::sin(art.rotation);
    place = {(cosine * place.x) + (sine * place.y), (cosine * place.y) - (sine * place.x)};
  }
  double x = (place.x / art.size.x) + art.pivot.x;
  double y = 1 - ((place.y / art.size.y) + art.pivot.y);
  if (art.flipX) x = 1 - x;
  if (art.flipY) y = 1 - y;
  if (art.flipDiagonal) std::swap(x, y);
  const bool inside = x >= 0 && x < 1 && y >= 0 && y < 1;
  if (!inside) return {};
  return image.texels.at((static_cast<std::size_t>(y * image.height) * image.width) +
                         static_cast<std::size_t>(x * image.width));
}

}  // namespace reference
