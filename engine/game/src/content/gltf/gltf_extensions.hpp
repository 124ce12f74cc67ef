// Which of glTF's extensions are read, and the decoders of its compression, which a build may lack.
#pragma once

#include "content/gltf/gltf_data.hpp"

namespace relief::game {

// Refuses a file that needs an extension without which it cannot be drawn. Returns the others that are not
// read.
[[nodiscard]] std::set<std::string> checkExtensions(JsonObject& root);

[[nodiscard]] bool hasMeshopt();
// The bytes of a buffer view, from its extension of meshopt compression and the bytes that this names.
[[nodiscard]] Result<std::string> decodeMeshopt(JsonObject& extension, std::string_view packed,
                                                GltfData& data);

// What a primitive's extension of Draco compression holds in place of its accessors.
struct DracoMesh {
  const GltfAccessor* indices = nullptr;
  std::map<std::string, GltfAccessor*> attributes;
};

[[nodiscard]] bool hasDraco();
[[nodiscard]] DracoMesh decodeDraco(JsonObject& extension, GltfData& data);

}  // namespace relief::game
