#include <array>
#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <relief/render/mesh.hpp>

namespace relief::render {
namespace {

// A flat face of three or four corners, anticlockwise from the bottom left of its texture.
void addFlatFace(Mesh& mesh, std::initializer_list<glm::vec3> corners) {
  constexpr std::array<glm::vec2, 4> kUvs{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const glm::vec3* corner = corners.begin();
  const glm::vec3 normal = glm::normalize(glm::cross(corner[1] - corner[0], corner[2] - corner[0]));
  for (std::uint32_t i = 0; i < corners.size(); ++i) {
    mesh.vertices.push_back({corner[i], normal, kUvs.at(i)});
    if (i >= 2) mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
  }
}

Mesh cubeMesh() {
  Mesh mesh;
  const glm::mat3 half(0.5f);
  for (int face = 0; face < 6; ++face) {
    const float side = face < 3 ? 1 : -1;
    const glm::vec3 out = half[face % 3] * side;
    const glm::vec3 right = half[(face + 1) % 3] * side;
    const glm::vec3 up = half[(face + 2) % 3];
    addFlatFace(mesh, {out - right - up, out + right - up, out + right + up, out - right + up});
  }
  return mesh;
}

// Two pyramids of three sides, with a long point at +z.
Mesh shardMesh() {
  const std::array<glm::vec3, 3> waist{{{0.3f, 0, -0.2f}, {-0.1f, 0.2f, -0.1f}, {-0.2f, -0.15f, -0.25f}}};
  Mesh mesh;
  for (std::size_t i = 0; i < waist.size(); ++i) {
    addFlatFace(mesh, {waist.at(i), waist.at((i + 1) % 3), {0, 0, 0.5f}});
    addFlatFace(mesh, {waist.at((i + 1) % 3), waist.at(i), {0, 0, -0.5f}});
  }
  return mesh;
}

Mesh sphereMesh() {
  constexpr std::uint32_t kAround = 12;
  constexpr std::uint32_t kDown = 6;
  Mesh mesh;
  for (std::uint32_t row = 0; row <= kDown; ++row) {
    for (std::uint32_t column = 0; column <= kAround; ++column) {
      const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(kAround, kDown);
      const glm::vec2 angles = uv * glm::vec2(2, 1) * glm::pi<float>();
      const glm::vec3 normal(glm::vec2(std::cos(angles.x), std::sin(angles.x)) * std::sin(angles.y),
                             std::cos(angles.y));
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      const std::uint32_t below = here + kAround + 1;
      mesh.vertices.push_back({normal / 2.0f, normal, uv});
      if (row < kDown && column < kAround)
        mesh.indices.insert(mesh.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
    }
  }
  return mesh;
}

}  // namespace

void flattenNormals(std::span<Vertex> corners) {
  for (; corners.size() >= 3; corners = corners.subspan(3)) {
    const glm::dvec3 normal = glm::cross(glm::dvec3(corners[1].position - corners[0].position),
                                         glm::dvec3(corners[2].position - corners[0].position));
    for (Vertex& corner : corners.first(3))
      corner.normal = glm::length(normal) > 0 ? glm::normalize(normal) : glm::dvec3(0, 0, 1);
  }
}

Mesh meshOf(Primitive shape) {
  return std::array{cubeMesh, sphereMesh, shardMesh}.at(static_cast<std::size_t>(shape))();
}

}  // namespace relief::render
