#include "assets/mesh_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>

namespace relief::render {
namespace {

// The mean of the colours that show, for the texels that do not, so that filtering leaves no fringe.
void fillHiddenTexels(Pixels& pixels) {
  const Pixels before = pixels;
  const glm::ivec2 size = pixels.size();
  glm::dvec4 all(0);
  const auto weighted = [](Color c) { return glm::dvec4(c.r, c.g, c.b, 1) * static_cast<double>(c.a); };
  for (const Color color : before.data()) all += weighted(color);
  for (int y = 0; y < size.y && all.a > 0; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (before.at(x, y).a != 0) continue;
      glm::dvec4 near(0);
      for (int i = 0; i < 9; ++i)
        near += weighted(before.at((x + size.x + (i % 3) - 1) % size.x, (y + size.y + (i / 3) - 1) % size.y));
      const glm::vec<4, std::uint8_t> mean = glm::round(near.a > 0 ? near / near.a : all / all.a);
      pixels.at(x, y) = {mean.r, mean.g, mean.b, 0};
    }
  }
}

Bounds boundsOf(std::span<const Vertex> vertices) {
  Bounds bounds;
  for (const Vertex& vertex : vertices) bounds.add(vertex.position);
  return bounds;
}

}  // namespace

Result<TextureId> MeshLibrary::addTexture(Pixels pixels) {
  expect(!pixels.data().empty(), "EmptyTexture", "a texture must have a size");
  if (std::max(pixels.width(), pixels.height()) > kMaxTextureSide) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("a texture of {}x{} is past the limit of {} a side", pixels.width(),
                            pixels.height(), kMaxTextureSide));
  }
  if (std::ranges::find(pixels.data(), 0, &Color::a) != pixels.data().end()) fillHiddenTexels(pixels);
  textures_.push_back(std::move(pixels));
  return static_cast<TextureId>(textures_.size() - 1);
}

MaterialId MeshLibrary::addMaterial(const Material& material) {
  for (const auto& id : {material.texture, material.normalMap, material.emissiveMap}) {
    if (id) static_cast<void>(texture(*id));
  }
  materials_.push_back(material);
  return static_cast<MaterialId>(materials_.size() - 1);
}

MeshId MeshLibrary::addMesh(Mesh mesh) {
  expect(!mesh.indices.empty() && mesh.indices.size() % 3 == 0 &&
             std::ranges::max(mesh.indices) < mesh.vertices.size(),
         "InvalidMesh", "a mesh needs three indices for each triangle, each of one of its vertices");
  const Bounds bounds = boundsOf(mesh.vertices);
  ++revision_;
  meshes_.push_back({std::move(mesh), bounds, revision_, revision_});
  return static_cast<MeshId>(meshes_.size() - 1);
}

MeshId MeshLibrary::borrowCopyOf(MeshId id) {
  if (released_.empty()) return addMesh(mesh(id).mesh);
  const MeshId copy = released_.back();
  StoredMesh& stored = meshes_[static_cast<std::size_t>(copy)] = mesh(id);
  stored.identity = stored.revision = ++revision_;
  released_.pop_back();
  return copy;
}

void MeshLibrary::setVertices(MeshId id, std::span<const Vertex> vertices) {
  StoredMesh& stored = meshes_[static_cast<std::size_t>(id)];
  expect(vertices.size() == stored.mesh.vertices.size(), "InvalidMesh",
         "a mesh keeps its number of vertices");
  stored.bounds = boundsOf(vertices);
  std::ranges::copy(vertices, stored.mesh.vertices.begin());
  stored.revision = ++revision_;
}

const Pixels& MeshLibrary::texture(TextureId id) const {
  expect(static_cast<std::size_t>(id) < textures_.size(), "UnknownTexture",
         "the texture is not of this scene");
  return textures_[static_cast<std::size_t>(id)];
}

const Material& MeshLibrary::material(MaterialId id) const {
  expect(static_cast<std::size_t>(id) < materials_.size(), "UnknownMaterial",
         "the material is not of this scene");
  return materials_[static_cast<std::size_t>(id)];
}

const StoredMesh& MeshLibrary::mesh(MeshId id) const {
  expect(static_cast<std::size_t>(id) < meshes_.size(), "UnknownMesh", "the mesh is not of this scene");
  return meshes_[static_cast<std::size_t>(id)];
}

}  // namespace relief::render
