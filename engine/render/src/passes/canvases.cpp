#include "passes/canvases.hpp"

#include "gpu/requests.hpp"
#include "passes/post_pass.hpp"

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
  gpu::TextureArray& kept = pictures_[id].bytes;
  if (kept.format().layers == 0) kept = gpu::TextureArray(context_, {size, 1});
  copier_.copyColors(picture, kept.name(), 0, {{0, 0}, size}, true);
}

const gpu::TextureArray& Canvases::sourceFor(gpu::TexelFormat format, Picture& picture,
                                             DrawContext& drawContext) {
  if (format != gpu::TexelFormat::Srgb || gpu::capsOf(context_).srgbSwitch) return picture.bytes;
  if (picture.srgb.format().layers == 0)
    picture.srgb = gpu::TextureArray(context_, {picture.bytes.format().size, 1, format});
  drawer_.beginColors(picture.srgb);
  PostPass::copyBytes(picture.bytes, drawContext);
  return picture.srgb;
}

void Canvases::apply(const SceneData& scene, DrawContext& drawContext) {
  if (identity_ != scene.identity) return;
  GpuAssets& assets = drawContext.assets();
  for (auto& [id, picture] : pictures_) {
    const glm::ivec2 size = picture.bytes.format().size;
    if (const auto* image = std::get_if<ImageId>(&id)) {
      const AtlasTexels& texels = scene.atlas.texels()[static_cast<std::size_t>(*image)];
      copier_.copyColors(sourceFor(assets.atlas().format().texels, picture, drawContext),
                         assets.atlas().name(), texels.page, {texels.position + kAtlasGutter, size}, false);
      continue;
    }
    for (const gpu::TexelFormat format : {gpu::TexelFormat::Bytes, gpu::TexelFormat::Srgb}) {
      const gpu::Texture& texture = assets.textureOf(std::get<TextureId>(id), format);
      copier_.copyColors(sourceFor(format, picture, drawContext), texture.name(), std::nullopt,
                         {{0, 0}, size}, false);
      texture.makeMipmaps();
    }
  }
}

}  // namespace relief::render
