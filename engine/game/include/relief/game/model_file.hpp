// Reads a glTF 2.0 model, as .gltf or .glb.
#pragma once

#include <filesystem>
#include <relief/render/scene.hpp>

namespace relief::game {

// Its meshes, materials and textures become the scene's. It stands with its +y up, along z, and faces -y.
[[nodiscard]] Result<render::ModelId> loadModel(const std::filesystem::path& file, render::Scene& scene);

enum class ModelMaterials : std::uint8_t { Matte, Pbr };
// With Pbr the materials keep their roughness, metalness and occlusion.
[[nodiscard]] Result<render::ModelId> loadModel(const std::filesystem::path& file, render::Scene& scene,
                                                ModelMaterials materials);

}  // namespace relief::game
