// A scene's textures, materials and meshes.
#pragma once

#include <relief/core/result.hpp>
#include <relief/render/mesh.hpp>
#include <span>
#include <vector>

#include "scene/bounds.hpp"

namespace relief::render {

struct StoredMesh {
  Mesh mesh;
  Bounds bounds;
  // Each changes when the mesh does: the first with its triangles, the second with its vertices too.
  std::uint64_t identity = 0, revision = 0;
};

class MeshLibrary {
 public:
  [[nodiscard]] Result<TextureId> addTexture(Pixels pixels);
  [[nodiscard]] MaterialId addMaterial(const Material& material);
  [[nodiscard]] MeshId addMesh(Mesh mesh);
  // A copy whose vertices can be replaced, and whose room is used again once it is released.
  [[nodiscard]] MeshId borrowCopyOf(MeshId id);
  void setVertices(MeshId id, std::span<const Vertex> vertices);
  void release(MeshId id) { released_.push_back(id); }

  // These throw Misuse for an id that is not of this scene.
  [[nodiscard]] const Pixels& texture(TextureId id) const;
  [[nodiscard]] const Material& material(MaterialId id) const;
  [[nodiscard]] const StoredMesh& mesh(MeshId id) const;

  [[nodiscard]] std::span<const Material> materials() const { return materials_; }
  [[nodiscard]] std::span<const StoredMesh> meshes() const { return meshes_; }
  [[nodiscard]] std::size_t textureCount() const { return textures_.size(); }

 private:
  std::vector<Pixels> textures_;
  std::vector<Material> materials_{Material{}};
  std::vector<StoredMesh> meshes_;
  std::vector<MeshId> released_;
  std::uint64_t revision_ = 0;
};

}  // namespace relief::render
