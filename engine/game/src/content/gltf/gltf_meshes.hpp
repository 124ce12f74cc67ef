// glTF's primitives, first as the file describes them and then as parts of a model.
#pragma once

#include "content/gltf/gltf_materials.hpp"

namespace relief::game {

struct GltfPrimitive {
  enum class Mode : std::uint8_t { Triangles = 4, Strip, Fan };
  using Pair = std::pair<const GltfAccessor*, const GltfAccessor*>;

  // At most so many are made of it.
  [[nodiscard]] std::size_t vertexCount() const;

  std::string path;
  Mode mode = Mode::Triangles;
  std::optional<std::uint32_t> material;
  const GltfAccessor *indices = nullptr, *positions = nullptr, *normals = nullptr, *uvs = nullptr,
                     *colors = nullptr;
  std::vector<Pair> pulls;    // joints and weights
  std::vector<Pair> targets;  // positions and normals
};

// Nothing for one that has no triangles.
[[nodiscard]] std::optional<GltfPrimitive> readPrimitive(JsonObject& entry, GltfData& data,
                                                         const GltfMaterials& materials);
// Refuses one that names no vertex.
void checkIndices(const GltfPrimitive& primitive, const GltfData& data);
// Its indices must have been checked.
[[nodiscard]] std::vector<render::ModelPart> partsOf(const GltfPrimitive& primitive, const GltfData& data,
                                                     GltfMaterials& materials, render::Scene& scene);

}  // namespace relief::game
