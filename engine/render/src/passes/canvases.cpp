#include "passes/canvases.hpp"

namespace relief::render {

void Canvases::take(const SceneData& scene, Id id, const gpu::TextureArray& picture) {
  glm::ivec2 size(0);
  if (const auto* image = std::get_if<ImageId>(&id)) {
    const AtlasPiece& piece = scene.atlas.image(*image);
    expect(*image != ImageId::White && piece.size == piece.imageSize && !piece.hasTranslucent,
           "InvalidCanvas", "an image that is drawn into must be opaque, and at most 2046 texels a side");
    size = piece.size;
  } else {
    size = scene.library.texture(std::get<TextureId>(id)).size();
  }
  if (std::exchange(identity_, scene.identity) != scene.identity) pictures_.clear();
  const auto& kept = pictures_.try_emplace(id, context_, gpu::LayersFormat{size, 1}).first->second;
  copier_.copyColors(picture, kept.name(), 0, {{0, 0}, size}, true);
}

void Canvases::apply(const SceneData& scene, GpuAssets& assets) {
  if (identity_ != scene.identity) return;
  for (const auto& [id, picture] : pictures_) {
    const glm::ivec2 size = picture.format().size;
    if (const auto* image = std::get_if<ImageId>(&id)) {
      const AtlasTexels& texels = scene.atlas.texels()[static_cast<std::size_t>(*image)];
      copier_.copyColors(picture, assets.atlas().name(), texels.page, {texels.position + kAtlasGutter, size},
                         false);
      continue;
    }
    for (const gpu::TexelFormat format : {gpu::TexelFormat::Bytes, gpu::TexelFormat::Srgb}) {
      const gpu::Texture& texture = assets.textureOf(std::get<TextureId>(id), format);
      copier_.copyColors(picture, texture.name(), std::nullopt, {{0, 0}, size}, false);
      texture.makeMipmaps();
    }
  }
}

}  // namespace relief::render
