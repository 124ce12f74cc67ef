#include "content/gltf/gltf_extensions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relief::game {
namespace {

// The last two hold nothing to draw.
constexpr std::array kReadExtensions{"EXT_mesh_gpu_instancing",
                                     "EXT_texture_webp",
                                     "KHR_animation_pointer",
                                     "KHR_gaussian_splatting",
                                     "KHR_lights_punctual",
                                     "KHR_materials_emissive_strength",
                                     "KHR_materials_pbrSpecularGlossiness",
                                     "KHR_materials_transmission",
                                     "KHR_materials_unlit",
                                     "KHR_mesh_quantization",
                                     "KHR_node_visibility",
                                     "KHR_texture_transform",
                                     "KHR_xmp",
                                     "KHR_xmp_json_ld"};

// The CMake option that the extension's decoder goes by, and whether this build has it.
std::optional<std::pair<const char*, bool>> decoderOf(std::string_view name) {
  if (name == "KHR_draco_mesh_compression") return std::pair("RELIEF_WITH_DRACO", hasDraco());
  if (name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression")
    return std::pair("RELIEF_WITH_MESHOPT", hasMeshopt());
  return std::nullopt;
}

bool isRead(std::string_view name) {
  const auto decoder = decoderOf(name);
  return decoder ? decoder->second : std::ranges::find(kReadExtensions, name) != kReadExtensions.end();
}

}  // namespace

std::set<std::string> checkExtensions(JsonObject& root) {
  std::set<std::string> unread;
  for (const std::string& name : root.texts("extensionsRequired")) {
    if (isRead(name)) continue;
    unread.insert(name);
    // Without one of these, a surface is still where it belongs, in its base colour.
    if (name.starts_with("KHR_materials_")) continue;
    const auto decoder = decoderOf(name);
    root.fault(
        "extensionsRequired",
        fmt::format("it needs the extension {}, which is not read; export it without{}", inQuotes(name),
                    decoder ? fmt::format(", or build Relief with {} and its library", decoder->first) : ""),
        ErrorCode::Unsupported);
  }
  for (const std::string& name : root.texts("extensionsUsed")) {
    if (!isRead(name)) unread.insert(name);
  }
  return unread;
}

}  // namespace relief::game
