#include "passes/canvases.hpp"

#include <atomic>
#include <bit>

#include "assets/mipmaps.hpp"
#include "gpu/requests.hpp"
#include "passes/post_pass.hpp"

namespace relief::render {

void Canvases::take(const SceneData& scene, Id id, const gpu::TextureArray& picture) {
  if (!std::visit([&](auto own) { return scene.assets.contains(own); }, id)) return;
  glm::ivec2 size(0);
  int levels = 1;
  if (const auto* image = std::get_if<ImageId>(&id)) {
    const AtlasPiece& piece = scene.atlas.image(*image);
    expect(*image != ImageId::White && piece.size == piece.imageSize && !piece.hasTranslucent,
           "InvalidCanvas", "an image that is drawn into must be opaque, and at most 2046 texels a side");
    size = piece.size;
    levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
  } else {
    size = scene.library.texture(std::get<TextureId>(id)).size();
  }
  if (std::exchange(identity_, scene.identity) != scene.identity) {
    static std::atomic<std::uint64_t> lastPainter{0};
    painter_ = ++lastPainter;
    pictures_.clear();
  }
  gpu::TextureArray& kept = pictures_[id].bytes;
  if (kept.format().size != size)
    kept = gpu::TextureArray(context_, {.size = size, .layers = 1, .levels = levels});
  copier_.copyColors(picture, kept.name(), 0, {{0, 0}, size}, true);
  if (std::holds_alternative<ImageId>(id)) copier_.makeCopyOpaque();  // The plan takes the image to be so.
}

const gpu::TextureArray& Canvases::sourceFor(gpu::TexelFormat format, Picture& picture,
                                             DrawContext& drawContext) {
  if (format != gpu::TexelFormat::Srgb || gpu::capsOf(context_).srgbSwitch) return picture.bytes;
  gpu::LayersFormat wanted = picture.bytes.format();
  wanted.texels = format;
  if (picture.srgb.format() != wanted) picture.srgb = gpu::TextureArray(context_, wanted);
  drawer_.beginColors(picture.srgb);
  PostPass::copyBytes(picture.bytes, drawContext);
  return picture.srgb;
}

bool Canvases::fits(const SceneData& scene, Id id, const Picture& picture) {
  const glm::ivec2 size = picture.bytes.format().size;
  const auto* image = std::get_if<ImageId>(&id);
  if (image == nullptr) return scene.assets.textureSize(std::get<TextureId>(id)) == size;
  return scene.assets.imageSize(*image) == size && glm::ivec2(scene.atlas.image(*image).size) == size;
}

void Canvases::paintImage(const StoredPiece& piece, Picture& picture, DrawContext& drawContext) {
  const gpu::TextureArray& pages = drawContext.assets().atlas().colors();
  const gpu::TextureArray& source = sourceFor(pages.format().texels, picture, drawContext);
  const glm::ivec2 size = source.format().size;
  const AtlasTexels& texels = piece.texels;
  copier_.copyColors(source, pages.name(), texels.page, {texels.position + kAtlasGutter, size}, false);
  if (!texels.mipmaps) return;
  source.makeMipmaps();
  for (int level = 1; level <= lastMipLevel(size); ++level) {
    const PixelRect rect = mipLevelRect(size, level);
    copier_.copyColors(source, pages.name(), texels.mipmaps->page,
                       {texels.mipmaps->position + rect.origin, rect.size}, false,
                       std::min(level, source.format().levels - 1));
  }
}

void Canvases::apply(const SceneData& scene, DrawContext& drawContext) {
  if (identity_ != scene.identity) return;
  const auto lock = scene.store->core.lock();
  std::erase_if(pictures_, [&](const auto& entry) { return !fits(scene, entry.first, entry.second); });
  GpuAssets& assets = drawContext.assets();
  for (auto& [id, picture] : pictures_) {
    const glm::ivec2 size = picture.bytes.format().size;
    assets.notePainted(std::visit([](auto own) { return AssetId(own); }, id));
    if (const auto* image = std::get_if<ImageId>(&id)) {
      paintImage(scene.atlas.stored(slotOf(*image)), picture, drawContext);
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
