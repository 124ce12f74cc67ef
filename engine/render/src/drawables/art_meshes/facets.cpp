#include "drawables/art_meshes/facets.hpp"

namespace relief::render {

void ArtPolygon::clip(glm::dvec2 ArtCorner::* field, glm::dvec3 line) {
  const auto sideOf = [&](const ArtCorner& corner) { return glm::dot(line, glm::dvec3(corner.*field, 1)); };
  if (std::ranges::all_of(corners(), [&](const ArtCorner& corner) { return sideOf(corner) >= 0; })) return;
  const ArtPolygon whole = *this;
  count_ = 0;
  // Rounding can make a sliver concave, and give it more corners than there is room for.
  for (std::size_t i = 0; i < whole.count_ && count_ + 2 <= corners_.size(); ++i) {
    const ArtCorner& from = whole.corners_.at(i);
    const ArtCorner& to = whole.corners_.at((i + 1) % whole.count_);
    if (sideOf(from) >= 0) corners_.at(count_++) = from;
    if (sideOf(from) * sideOf(to) >= 0) continue;
    const double share = sideOf(from) / (sideOf(from) - sideOf(to));
    corners_.at(count_++) = {glm::mix(from.art, to.art, share), glm::mix(from.texel, to.texel, share),
                             glm::mix(from.color, to.color, share)};
  }
}

Facets::Facet& Facets::set(const ArtFrame& frame, unsigned face, const Plane& plane) {
  const auto along = [&](glm::dvec3 way) { return glm::dot(plane.normal, way); };
  return facets_.at(face) = {
             plane, glm::dvec3(-along(frame.right), -along(frame.up), plane.offset) / along(frame.axis)};
}

Facets Facets::ofPlane(const ArtFrame& frame, unsigned face, glm::vec3 normal) {
  Facets facets;
  facets.set(frame, face, {normal});
  return facets;
}

Facets Facets::ofCard(const ArtFrame& frame, glm::vec3 normal, glm::vec3 ground) {
  Facets facets;
  facets.set(frame, 0, {normal}).limits[0] = {0, 1, 0};
  facets.set(frame, 2, {ground}).limits[0] = {0, -1, 0};
  return facets;
}

Facets Facets::ofFold(const ArtFrame& frame, const std::array<glm::vec2, 2>& ways) {
  Facets facets;
  facets.set(frame, 0, {{-ways[0].y, ways[0].x, 0}}).limits[0] = {-1, 0, 0};
  facets.set(frame, 1, {{-ways[1].y, ways[1].x, 0}}).limits[0] = {1, 0, 0};
  return facets;
}

// A ray enters a convex solid by the last of its near planes that it meets.
Facets Facets::ofSolid(const ArtFrame& frame, Shape shape, glm::vec3 box) {
  Facets facets;
  const auto setIfSeen = [&](unsigned face, const Plane& plane) {
    if (glm::dot(plane.normal, glm::dvec3(frame.axis)) <= -kGrazing) facets.set(frame, face, plane);
  };
  const glm::dvec2 uphill = isRamp(shape) ? uphillOf(shape) : glm::vec2(0);
  for (int axis = 0; axis < 2; ++axis) {
    glm::dvec3 normal(0);
    normal[axis] = uphill[axis] != 0 ? uphill[axis] : -std::copysign(1.0, frame.axis[axis]);
    setIfSeen(axis, {normal, box[axis] / 2});
  }
  setIfSeen(2, {{0, 0, -1}, 0});
  const double run = std::max(std::abs(glm::dot(uphill, glm::dvec2(box))), 1e-6);
  const glm::dvec3 top = glm::normalize(glm::dvec3(-uphill * (box.z / run), 1));
  setIfSeen(2, {top, top.z * (isRamp(shape) ? box.z / 2 : box.z)});
  if (std::ranges::none_of(facets.facets_, [](const Facet& facet) { return facet.plane.has_value(); }))
    facets.set(frame, 2, {-frame.axis});

  for (unsigned face = 0; face < 3; ++face) {
    Facet& own = facets.facets_.at(face);
    for (unsigned limit = 0; limit < 2; ++limit) {
      const Facet& other = facets.facets_.at((face + 1 + limit) % 3);
      if (other.plane) own.limits.at(limit) = own.slide - other.slide;
    }
  }
  return facets;
}

void Facets::cut(unsigned face, ArtPolygon polygon, std::vector<ArtTriangle>& triangles) const {
  const Facet& facet = facets_.at(face);
  if (!facet.plane) return;
  for (const glm::dvec3 limit : facet.limits) polygon.clip(&ArtCorner::art, limit);
  const std::span<const ArtCorner> corners = polygon.corners();
  const auto vertexAt = [&](std::size_t i) {
    const auto& [art, texel, color] = corners[i];
    const glm::vec<4, std::uint8_t> bytes = color + 0.5;
    return ArtVertex{
        {art, glm::dot(facet.slide, glm::dvec3(art, 1))}, {bytes.r, bytes.g, bytes.b, bytes.a}, texel};
  };
  for (std::size_t i = 2; i < corners.size(); ++i)
    triangles.push_back(ArtTriangle::of(vertexAt(0), vertexAt(i - 1), vertexAt(i)));
}

}  // namespace relief::render
