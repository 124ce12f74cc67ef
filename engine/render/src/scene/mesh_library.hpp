// A scene's textures, materials and meshes. It only grows.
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
};

class MeshLibrary {
 public:
  [[nodiscard]] Result<TextureId> addTexture(Pixels pixels);
  [[nodiscard]] MaterialId addMaterial(const Material& material);
  [[nodiscard]] MeshId addMesh(Mesh mesh);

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
};

}  // namespace relief::render
