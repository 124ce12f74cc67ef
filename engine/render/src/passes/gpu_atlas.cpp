#include "passes/gpu_atlas.hpp"

#include <fmt/format.h>

#include "assets/mipmaps.hpp"

namespace relief::render {
namespace {

// A frame sends images that it does not need until it has sent so much.
constexpr std::size_t kUploadBudget = std::size_t{2} << 20U;

MipSource mipSourceOf(const StoredPiece& stored, const Pixels& values, const gpu::TextureArray& pages) {
  return {values, stored.texels.pixels, stored.filteredRect(),
          pages.format().texels == gpu::TexelFormat::Srgb};
}

}  // namespace

// An array cannot grow in place, so the GPU copies it into a new one. That has an eighth to spare, and the
// pages are given back only when half of them are idle.
Result<void> GpuAtlas::fit(gpu::TextureArray& pages, int count, bool isSrgb) {
  const int had = pages.format().layers;
  if (count <= had && had <= 2 * count) return {};
  gpu::LayersFormat format{glm::ivec2(kAtlasPageSide), std::min(count + (count / 8), kMaxAtlasPages),
                           isSrgb ? gpu::TexelFormat::Srgb : gpu::TexelFormat::Bytes};
  if (had == 0 || !gpu::canHold(context_, format)) format.layers = count;
  if (count > 0 && !gpu::canHold(context_, format)) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("its images fill {0} atlas pages of {1}x{1}, more than this driver can hold",
                            count, kAtlasPageSide));
  }
  gpu::TextureArray next = count > 0 ? gpu::TextureArray(context_, format) : gpu::TextureArray();
  if (count > 0 && had > 0) next.copyLayers(pages);
  pages = std::move(next);
  return {};
}

Result<std::size_t> GpuAtlas::update(const Atlas& scene, bool sendsAll) {
  const Result<void> fitted =
      fit(colors_, images_.pageCount(), isLinear_)
          .and_then([this] { return fit(normals_, images_.normalPageCount(), false); })
          .and_then([this] { return fit(emissions_, images_.emissivePageCount(), true); })
          .and_then([this] { return fit(depths_, images_.depthPageCount(), false); })
          .and_then([this] { return fit(pbrs_, images_.pbrPageCount(), false); });
  hasPbr_ = images_.hasPbr();
  if (!fitted) return fail(fitted.error());
  sentBytes_ = 0;
  followChanges();
  const auto sendEach = [this](auto isDue) {
    std::erase_if(waiting_, [&](std::uint32_t piece) {
      if (isDue(images_.at(piece))) send(piece);
      return !sent_[piece].isWaiting;
    });
  };
  sendEach([&](const StoredPiece& stored) {
    return sendsAll || stored.piece.size.x == 0 || scene.uses(images_.idAt(stored.piece.first));
  });
  // One goes in any case, so that a scene which fills the budget in each frame does not hold up the rest.
  sendEach([this, isFirst = true](const StoredPiece&) mutable {
    return std::exchange(isFirst, false) || sentBytes_ < kUploadBudget;
  });
  colors_.bind(gpu::Unit::Atlas);
  normals_.bind(gpu::Unit::NormalAtlas);
  emissions_.bind(gpu::Unit::EmissiveAtlas);
  depths_.bind(gpu::Unit::DepthAtlas);
  pbrs_.bind(gpu::Unit::PbrAtlas);
  return sentBytes_;
}

void GpuAtlas::resend(std::uint32_t piece) {
  if (piece < sent_.size() && !std::exchange(sent_[piece].isWaiting, true)) waiting_.push_back(piece);
}

void GpuAtlas::followChanges() {
  sent_.resize(images_.size());
  const bool isKnown = images_.changes().since(std::exchange(seenChanges_, images_.changes().count()),
                                               [this](const PieceChange& change) {
                                                 const SentPiece& sent = sent_[change.piece];
                                                 if (change.patch.size.x > 0 && !sent.isWaiting &&
                                                     sent.revision == images_.at(change.piece).revision) {
                                                   sendPatch(change.piece, change.patch);
                                                 } else {
                                                   resend(change.piece);
                                                 }
                                               });
  for (std::uint32_t piece = 0; !isKnown && piece < sent_.size(); ++piece) {
    const StoredPiece& stored = images_.at(piece);
    if (sent_[piece].revision != stored.revision || sent_[piece].patchRevision != stored.patchRevision)
      resend(piece);
  }
}

void GpuAtlas::write(gpu::TextureArray& pages, PagePlace place, const Pixels& pixels, PixelRect part) {
  pages.write(place.page, place.position + part.origin, pixels, part);
  sentBytes_ += sizeof(Color) * part.size.x * part.size.y;
}

void GpuAtlas::send(std::uint32_t piece) {
  const StoredPiece& stored = images_.at(piece);
  const AtlasTexels& texels = stored.texels;
  sent_[piece] = {stored.revision, stored.patchRevision};
  mipmaps_.erase(piece);
  if (texels.depth.exists()) write(depths_, texels, texels.depth.pixels, {{0, 0}, texels.pixels.size()});
  for (const auto& [pages, pixels] :
       {std::pair(&colors_, &texels.pixels), std::pair(&normals_, &texels.normal),
        std::pair(&emissions_, &texels.emissive), std::pair(&pbrs_, &texels.pbr)}) {
    if (pixels->data().empty()) continue;
    write(*pages, texels, *pixels, {{0, 0}, pixels->size()});
    if (!texels.mipmaps) continue;
    Pixels chain = makeMipmaps(mipSourceOf(stored, *pixels, *pages));
    write(*pages, *texels.mipmaps, chain, {{0, 0}, chain.size()});
    if (stored.piece.isEditable && pages == &colors_) mipmaps_[piece] = std::move(chain);
  }
}

void GpuAtlas::sendPatch(std::uint32_t piece, PixelRect patch) {
  const StoredPiece& stored = images_.at(piece);
  sent_[piece].patchRevision = stored.patchRevision;
  write(colors_, stored.texels, stored.texels.pixels, patch);
  if (!stored.texels.mipmaps) return;
  Pixels& chain = mipmaps_.at(piece);
  const MipSource source = mipSourceOf(stored, stored.texels.pixels, colors_);
  patch.origin -= source.rect.origin;
  updateMipmaps(chain, source, patch);
  for (int level = 1; level <= lastMipLevel(source.rect.size); ++level)
    write(colors_, *stored.texels.mipmaps, chain, mipTexelsOver(source.rect.size, level, patch));
}

std::size_t GpuAtlas::bytes() const {
  return sizeof(Color) * kAtlasPageSide * kAtlasPageSide *
         (colors_.format().layers + normals_.format().layers + emissions_.format().layers +
          depths_.format().layers + pbrs_.format().layers);
}

}  // namespace relief::render
