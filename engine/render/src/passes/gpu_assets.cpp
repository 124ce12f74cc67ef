#include "passes/gpu_assets.hpp"

#include <fmt/format.h>

namespace relief::render {

// Makes the pages anew if their number or their kinds have changed.
Result<void> GpuAssets::fitAtlas() {
  const Atlas& atlas = scene_.atlas;
  const auto formatOf = [&](bool wanted, bool srgb) {
    return wanted ? gpu::LayersFormat{glm::ivec2(kAtlasPageSide), atlas.pageCount(),
                                      srgb ? gpu::TexelFormat::Srgb : gpu::TexelFormat::Bytes}
                  : gpu::LayersFormat{};
  };
  const std::array wanted{std::pair(&atlas_, formatOf(true, scene_.settings.blending == Blending::Linear)),
                          std::pair(&normalAtlas_, formatOf(atlas.hasNormalMaps(), false)),
                          std::pair(&emissiveAtlas_, formatOf(atlas.hasEmissiveMaps(), true))};
  if (std::ranges::all_of(wanted, [](const auto& pages) { return pages.first->format() == pages.second; }))
    return {};
  if (!gpu::canHold(context_, wanted[0].second)) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("its images fill {0} atlas pages of {1}x{1}, more than this driver can hold",
                            atlas.pageCount(), kAtlasPageSide));
  }
  for (const auto& [pages, format] : wanted)
    *pages = format.layers > 0 ? gpu::TextureArray(context_, format) : gpu::TextureArray();
  sentPieces_ = 0;
  return {};
}

Result<void> GpuAssets::update() {
  meshes_.resize(scene_.library.meshes().size());
  textures_.resize(2 * scene_.library.textureCount());
  if (auto fitted = fitAtlas(); !fitted) return fitted;
  for (const AtlasTexels& texels : scene_.atlas.texels().subspan(sentPieces_)) {
    atlas_.write(texels.page, texels.position, texels.pixels);
    normalAtlas_.write(texels.page, texels.position, texels.normal);
    emissiveAtlas_.write(texels.page, texels.position, texels.emissive);
    for (const Pixels* pixels : {&texels.pixels, &texels.normal, &texels.emissive})
      sentBytes_ += pixels->data().size_bytes();
  }
  sentPieces_ = scene_.atlas.texels().size();
  atlas_.bind(gpu::Unit::Atlas);
  normalAtlas_.bind(gpu::Unit::NormalAtlas);
  emissiveAtlas_.bind(gpu::Unit::EmissiveAtlas);
  return {};
}

gpu::Texture& GpuAssets::textureOf(TextureId id, gpu::TexelFormat format) {
  gpu::Texture& texture =
      textures_[(2 * static_cast<std::size_t>(id)) + (format == gpu::TexelFormat::Srgb ? 1 : 0)];
  if (!texture.exists()) {
    const Pixels& pixels = scene_.library.texture(id);
    texture = gpu::Texture(context_, pixels, format);
    sentBytes_ += pixels.data().size_bytes();
  }
  return texture;
}

const gpu::Triangles& GpuAssets::trianglesOf(MeshId id) {
  SentMesh& sent = meshes_[static_cast<std::size_t>(id)];
  const StoredMesh& stored = scene_.library.mesh(id);
  if (std::exchange(sent.revision, stored.revision) == stored.revision) return *sent.triangles;
  sentBytes_ += std::span(stored.mesh.vertices).size_bytes();
  if (std::exchange(sent.identity, stored.identity) == stored.identity) {
    sent.triangles->setVertices(stored.mesh.vertices);
  } else {
    sent.triangles.emplace(context_, stored.mesh);
    sentBytes_ += std::span(stored.mesh.indices).size_bytes();
  }
  return *sent.triangles;
}

}  // namespace relief::render
