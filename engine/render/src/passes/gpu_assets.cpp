#include "passes/gpu_assets.hpp"

#include "gpu/sharing.hpp"

namespace relief::render {

std::shared_ptr<GpuAssets> GpuAssets::of(gpu::Context& context, const SceneData& scene) {
  const bool isLinear = scene.settings.blending == Blending::Linear;
  return gpu::sharedOn<GpuAssets>(context, {isLinear ? "linear assets" : "gamma assets", scene.store.get()},
                                  context, scene.store, isLinear);
}

GpuAssets::GpuAssets(gpu::Context& context, std::shared_ptr<AssetStore> store, bool isLinear)
    : context_(context), store_(std::move(store)), isLinear_(isLinear) {
  clear();
}

void GpuAssets::clear() {
  atlas_.emplace(context_, store_->images, isLinear_);
  textures_.clear();
  meshes_.clear();
  textureBytes_ = meshBytes_ = 0;
}

Result<void> GpuAssets::update(const SceneData& scene, std::uint64_t painter, bool sendsAllImages) {
  const auto lock = store_->core.lock();
  if (std::exchange(painter_, painter) != painter) {
    for (const AssetId id : std::exchange(painted_, {})) {
      if (id.kind() == AssetId::Kind::Image) {
        atlas_->resend(slotOf(id.number()));
      } else {
        dropTexture(slotOf(id.number()));
      }
    }
  }
  followEdits();
  return atlas_->update(scene.atlas, sendsAllImages).map([this](std::size_t sent) { sentBytes_ += sent; });
}

void GpuAssets::followEdits() {
  const ChangeLog<AssetEdit>& edits = store_->core.uploads();
  const bool isKnown = edits.since(std::exchange(seenEdits_, edits.count()), [this](const AssetEdit& edit) {
    if (edit.id.kind() == AssetId::Kind::Mesh) {
      dropMesh(slotOf(edit.id.number()));
    } else {
      followTexture(slotOf(edit.id.number()), edit.patch);
    }
  });
  if (isKnown) return;
  const MeshLibrary& library = store_->library;
  for (std::uint32_t slot = 0; slot < library.meshes.size(); ++slot) {
    if (!library.meshes.isUsed(slot)) dropMesh(slot);
  }
  for (std::uint32_t slot = 0; slot < library.textures.size(); ++slot) {
    const auto sent = textures_.find(slot);
    if (sent != textures_.end() && sent->second.patchRevision != library.textures.at(slot).patchRevision)
      dropTexture(slot);
  }
}

void GpuAssets::followTexture(std::uint32_t slot, PixelRect patch) {
  const auto entry = textures_.find(slot);
  if (entry == textures_.end()) return;
  SentTexture& sent = entry->second;
  const StoredTexture& stored = store_->library.textures.at(slot);
  if (patch.size.x == 0 || sent.revision != stored.revision) {
    dropTexture(slot);
    return;
  }
  for (gpu::Texture& texture : sent.forms) {
    if (!texture.exists()) continue;
    texture.write(stored.pixels, patch);
    sentBytes_ += sizeof(Color) * patch.size.x * patch.size.y;
  }
  sent.patchRevision = stored.patchRevision;
  sent.hasOldMipmaps = true;
}

void GpuAssets::dropTexture(std::uint32_t slot) {
  if (const auto node = textures_.extract(slot)) textureBytes_ -= node.mapped().bytes;
}

void GpuAssets::dropMesh(std::uint32_t slot) {
  if (const auto node = meshes_.extract(slot)) meshBytes_ -= node.mapped().bytes;
}

gpu::Texture& GpuAssets::textureOf(TextureId id, gpu::TexelFormat format) {
  const StoredTexture* stored = store_->library.textures.find(id);
  SentTexture& sent = textures_[stored != nullptr ? slotOf(id) : kMaxAssets];
  if (std::exchange(sent.hasOldMipmaps, false)) {
    for (const gpu::Texture& form : sent.forms) {
      if (form.exists()) form.makeMipmaps();
    }
  }
  gpu::Texture& texture = sent.forms.at(format == gpu::TexelFormat::Srgb ? 1 : 0);
  if (texture.exists()) return texture;
  const Pixels& pixels = store_->library.texture(id);
  texture = gpu::Texture(context_, pixels, format);
  if (stored != nullptr)
    std::tie(sent.revision, sent.patchRevision) = std::tie(stored->revision, stored->patchRevision);
  const std::size_t withMipmaps = pixels.data().size_bytes() * 4 / 3;
  sentBytes_ += pixels.data().size_bytes();
  sent.bytes += withMipmaps;
  textureBytes_ += withMipmaps;
  return texture;
}

const gpu::Triangles& GpuAssets::trianglesOf(MeshId id) {
  const StoredMesh& stored = store_->library.mesh(id);
  SentMesh& sent = meshes_[stored.identity != 0 ? slotOf(id) : kMaxAssets];
  if (sent.triangles && sent.revision == stored.revision) return *sent.triangles;
  const std::size_t vertexBytes = std::span(stored.mesh.vertices).size_bytes();
  if (sent.triangles && sent.identity == stored.identity) {
    sent.triangles->setVertices(stored.mesh.vertices);
    sentBytes_ += vertexBytes;
  } else {
    const std::size_t bytes = vertexBytes + std::span(stored.mesh.indices).size_bytes();
    sent.triangles.emplace(context_, stored.mesh);
    meshBytes_ += bytes - std::exchange(sent.bytes, bytes);
    sentBytes_ += bytes;
  }
  sent.identity = stored.identity;
  sent.revision = stored.revision;
  return *sent.triangles;
}

void GpuAssets::count(FrameStats& stats) const {
  stats.atlasBytes = atlas_->bytes();
  stats.waitingImages = atlas_->waiting();
  stats.textureBytes = textureBytes_;
  stats.meshBytes = meshBytes_;
}

}  // namespace relief::render
