// The planes that a shape puts art on, and which part of the art each takes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "drawables/art_meshes/art_records.hpp"
#include "drawables/quads/surface.hpp"

namespace relief::render {

// Corners are cut in double precision, so that two facets agree on the corners that they share.
struct ArtCorner {
  glm::dvec2 art, texel;
  glm::dvec4 color{255};
};

// A convex polygon of art.
class ArtPolygon {
 public:
  explicit ArtPolygon(std::span<const ArtCorner> corners) : count_(corners.size()) {
    std::ranges::copy(corners, corners_.begin());
  }

  // Keeps the part in which dot(line, (x, y, 1)) >= 0, where x and y are that field of a corner.
  void clip(glm::dvec2 ArtCorner::* field, glm::dvec3 line);
  [[nodiscard]] std::span<const ArtCorner> corners() const { return {corners_.data(), count_}; }

 private:
  std::array<ArtCorner, 12> corners_{};
  std::size_t count_;
};

// A facet's number is that of its face in an Item: 2 for the ground or a top, and otherwise 0 or 1.
class Facets {
 public:
  // The plane is dot(normal, p) = offset, about the art's position.
  struct Plane {
    glm::dvec3 normal;
    double offset = 0;
  };

  [[nodiscard]] static Facets ofPlane(const ArtFrame& frame, unsigned face, glm::vec3 normal);
  // Art below the pivot lies on the second plane.
  [[nodiscard]] static Facets ofCard(const ArtFrame& frame, glm::vec3 normal, glm::vec3 ground);
  // `shape` is a box or a ramp.
  [[nodiscard]] static Facets ofSolid(const ArtFrame& frame, Shape shape, glm::vec3 box);
  // The halves of the art stand on the lines that run this way from its position, the left one first.
  [[nodiscard]] static Facets ofFold(const ArtFrame& frame, const std::array<glm::vec2, 2>& ways);

  [[nodiscard]] const std::optional<Plane>& planeOf(unsigned face) const { return facets_.at(face).plane; }
  // Adds the part of the polygon that lies on that facet, with (u, v, slide) for its places.
  void cut(unsigned face, ArtPolygon polygon, std::vector<ArtTriangle>& triangles) const;

 private:
  struct Facet {
    std::optional<Plane> plane;
    glm::dvec3 slide{0};  // This and the limits are applied to (u, v, 1).
    std::array<glm::dvec3, 2> limits{glm::dvec3(0, 0, 1), glm::dvec3(0, 0, 1)};
  };

  Facet& set(const ArtFrame& frame, unsigned face, const Plane& plane);

  std::array<Facet, 3> facets_;
};

}  // namespace relief::render
