// glTF's entry points. docs/models.md says what a file may hold.
#pragma once

#include <relief/game/model_file.hpp>
#include <relief/game/world.hpp>

#include "content/level/json_reader.hpp"

namespace relief::game {

[[nodiscard]] inline bool isGlb(std::string_view bytes) { return bytes.starts_with("glTF"); }
[[nodiscard]] render::ModelId readGlb(const std::filesystem::path& file, std::string_view bytes,
                                      render::Scene& scene, ModelMaterials materials);
// `binary` is the chunk of a .glb.
[[nodiscard]] render::ModelId readGltf(const Source& source, JsonDocument& json, render::Scene& scene,
                                       ModelMaterials materials, std::optional<std::string_view> binary = {});

// Whether the bytes of a .gltf or .glb name the extension of splats.
[[nodiscard]] bool mentionsGltfSplats(std::string_view bytes);
// All the splats that a .gltf or .glb shows, as one set.
[[nodiscard]] render::SplatSet decodeGltfSplats(const std::filesystem::path& file, std::string bytes);
[[nodiscard]] render::SplatSet readGltfSplats(const Source& source, JsonDocument& json,
                                              std::optional<std::string_view> binary);

// The first animation, and in a model with no skin each later one that moves a thing apart from those before.
[[nodiscard]] std::vector<render::Playing> usualPlaying(const render::Model& model);
// Lights and frames the model that `read` gives the scene, for viewing. `bytes` are those of its file.
[[nodiscard]] World modelWorld(std::string_view bytes, const render::Assets& store,
                               const std::function<render::ModelId(render::Scene&)>& read);

}  // namespace relief::game
