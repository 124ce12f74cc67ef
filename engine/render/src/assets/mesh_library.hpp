// The textures, materials and meshes of an asset store.
#pragma once

#include <atomic>
#include <relief/core/result.hpp>
#include <relief/render/mesh.hpp>
#include <span>

#include "assets/asset_table.hpp"
#include "scene/bounds.hpp"

namespace relief::render {

struct StoredTexture {
  Pixels pixels;
  // These rise when all of its texels change, when some do, and when any alpha does.
  std::uint64_t revision = 0, patchRevision = 0, shapeRevision = 0;
};

struct StoredMaterial {
  Material material;
  std::uint64_t shapeRevision =
      0;  // This rises when what has it may hide, shadow or light other things otherwise.
};

struct StoredMesh {
  Mesh mesh;
  Bounds bounds;
  // Each changes when the mesh does: the first with its triangles, the second with its vertices too.
  std::uint64_t identity = 0, revision = 0;
  bool isCopy = false;  // It belongs to one deformed instance.
};

// The functions that change something take the store's lock. All throw Misuse for an id of another store.
class MeshLibrary {
 public:
  explicit MeshLibrary(StoreCore& core);

  // With `shares`, these return an earlier one of the same content that was added so too.
  [[nodiscard]] Result<TextureId> addTexture(Pixels pixels, bool shares);
  [[nodiscard]] MeshId addMesh(Mesh mesh, bool shares);
  [[nodiscard]] MaterialId addMaterial(const Material& material);

  [[nodiscard]] Result<void> replace(TextureId id, Pixels pixels);
  void update(TextureId id, glm::ivec2 position, Pixels pixels);
  void replace(MaterialId id, const Material& material);
  void replace(MeshId id, Mesh mesh);

  // A copy's vertices can be replaced.
  [[nodiscard]] MeshId addCopyOf(MeshId id);
  void setVertices(MeshId copy, std::span<const Vertex> vertices);
  void removeCopy(MeshId copy);

  // For one that was removed, these return a white texel, the plain material, and a triangle with no area.
  [[nodiscard]] const Pixels& texture(TextureId id) const;
  [[nodiscard]] const Material& material(MaterialId id) const;
  [[nodiscard]] const StoredMesh& mesh(MeshId id) const;
  [[nodiscard]] bool has(std::optional<TextureId> id) const { return id && textures.find(*id) != nullptr; }
  [[nodiscard]] bool hasHadPbr() const { return hasHadPbr_; }
  // This changes when a thing with that material must be sorted, shadowed or traced anew.
  [[nodiscard]] std::uint64_t shapeRevisionOf(MaterialId material) const;

  // The GPU has a copy of each asset in such a table, which goes when the asset does.
  template <class Id, class Value>
  class UploadedTable final : public AssetTable<Id, Value> {
   public:
    using AssetTable<Id, Value>::AssetTable;

   private:
    void beforeFreeing(Id id) override {
      this->core().noteUpload({id});
      if constexpr (std::is_same_v<Id, MeshId>) {
        if (this->at(slotOf(id)).isCopy) return;
      }
      this->core().noteReshape(id);
    }
  };

  UploadedTable<TextureId, StoredTexture> textures;
  AssetTable<MaterialId, StoredMaterial> materials;
  UploadedTable<MeshId, StoredMesh> meshes;

 private:
  void expectTexturesOf(const Material& material) const;
  [[nodiscard]] StoredTexture stamped(Pixels pixels);
  [[nodiscard]] StoredMesh stamped(StoredMesh stored);

  StoreCore& core_;
  std::atomic<bool> hasHadPbr_{false};
};

}  // namespace relief::render
