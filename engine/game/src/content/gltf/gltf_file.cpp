#include "content/gltf/gltf_file.hpp"

#include <fmt/format.h>

#include <relief/core/file.hpp>

#include "content/io/bytes.hpp"
#include "content/optional_readers.hpp"

namespace relief::game {

namespace {

// The JSON, and the binary chunk if there is one.
std::pair<Source, std::optional<std::string_view>> chunksOf(const std::filesystem::path& file,
                                                            std::string_view bytes) {
  ByteReader header(file, bytes);
  header.take(4);
  if (const auto version = header.read<std::uint32_t>(); version != 2)
    Place{file, "byte 4"}.refuse(fmt::format("it is glTF {}, and only 2.0 is read", version),
                                 ErrorCode::Unsupported);
  const auto length = header.read<std::uint32_t>();
  if (length > bytes.size())
    Place{file, "byte 8"}.refuse(
        fmt::format("the file is cut short: its header gives {} bytes, and it has {}", length, bytes.size()));

  ByteReader in(file, bytes.substr(0, length));
  in.take(12);
  const auto nextChunk = [&] {
    const auto size = in.read<std::uint32_t>();
    const std::string_view type = in.take(4);
    return std::pair(type, in.take(size));
  };
  const auto [type, text] = nextChunk();
  if (type != "JSON") Place{file, "byte 16"}.refuse("the first chunk is not the JSON");
  std::optional<std::string_view> binary;
  while (!binary && in.left() > 0) {
    if (const auto chunk = nextChunk(); chunk.first.starts_with("BIN")) binary = chunk.second;
  }
  // Some exporters pad it with zeros.
  return {Source(file, std::string(text.substr(0, text.find_last_not_of('\0') + 1))), binary};
}

}  // namespace

bool mentionsGltfSplats(std::string_view bytes) {
  return bytes.find("KHR_gaussian_splatting") != std::string_view::npos;
}

render::SplatSet decodeGltfSplats(const std::filesystem::path& file, std::string bytes) {
  expectGltfReader(file);
  const auto [source, binary] =
      isGlb(bytes) ? chunksOf(file, bytes)
                   : std::pair(Source(file, std::move(bytes)), std::optional<std::string_view>());
  JsonDocument json(source);
  return readGltfSplats(source, json, binary);
}

render::ModelId readGlb(const std::filesystem::path& file, std::string_view bytes, render::Scene& scene,
                        ModelMaterials materials) {
  expectGltfReader(file);
  const auto [source, binary] = chunksOf(file, bytes);
  JsonDocument json(source);
  return readGltf(source, json, scene, materials, binary);
}

Result<render::ModelId> loadModel(const std::filesystem::path& file, render::Scene& scene) {
  return loadModel(file, scene, ModelMaterials::Matte);
}

Result<render::ModelId> loadModel(const std::filesystem::path& file, render::Scene& scene,
                                  ModelMaterials materials) {
  return guardedLoad(file, [&] {
    expectGltfReader(file);
    return readFile(file).map([&](std::string&& bytes) {
      if (isGlb(bytes)) return readGlb(file, bytes, scene, materials);
      const Source source(file, std::move(bytes));
      if (!trimmed(source.text()).starts_with('{'))
        source.placeAt(0).refuse("not a glTF model, as .gltf or .glb");
      JsonDocument json(source);
      return readGltf(source, json, scene, materials);
    });
  });
}

}  // namespace relief::game
