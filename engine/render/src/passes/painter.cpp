#include "passes/painter.hpp"

namespace relief::render {

void Painter::beginFrame(const SceneData& scene) {
  if (std::exchange(identity_, scene.identity) != scene.identity || !outcome_) {
    meshes_.clear();
    textures_.clear();
  }
  scene_ = &scene;
  outcome_ = 0;
  meshes_.resize(scene.library.meshes().size());
  textures_.resize(2 * scene.library.textureCount());
}

void Painter::sendBytes(gpu::Table& table, std::span<const std::byte> bytes) {
  if (outcome_) outcome_ = table.replace(bytes).map([&] { return *outcome_ + bytes.size(); });
}

bool Painter::reserve(gpu::Table& table, std::size_t bytes, gpu::Slack slack) {
  const Result<bool> lost = table.reserve(bytes, slack);
  if (!lost && outcome_) outcome_ = fail(lost.error());
  return lost.value_or(true);
}

void Painter::write(gpu::Table& table, std::size_t offset, std::span<const std::byte> bytes) {
  if (!outcome_) return;
  table.write(offset, bytes);
  *outcome_ += bytes.size();
}

const gpu::Program* Painter::program(const Variant& variant) {
  if (!outcome_) return nullptr;
  const Result<const gpu::Program*> found = programs_.get(variant);
  if (!found) outcome_ = fail(found.error());
  return found.value_or(nullptr);
}

void Painter::countDraw(std::size_t triangles) {
  ++pass_->drawCalls;
  pass_->triangles += triangles;
}

void Painter::drawQuads(const gpu::Pipeline& pipeline, std::size_t first, std::size_t count) {
  if (count == 0 || !outcome_) return;
  quads_.draw(pipeline, first, count);
  countDraw(2 * count);
}

void Painter::drawQuads(const gpu::Pipeline& pipeline, const gpu::QuadRun& run) {
  if (run.instances == 0 || !outcome_) return;
  quads_.draw(pipeline, run);
  countDraw(std::size_t{2} * (run.end - run.first));
}

void Painter::drawQuads(const gpu::Pipeline& pipeline, const gpu::Table& runs, std::size_t index,
                        std::size_t counted) {
  if (!outcome_) return;
  pipeline.program->setFirstRecord(index);
  quads_.draw(pipeline, runs, index);
  countDraw(2 * counted);
}

void Painter::compute(const Variant& variant, std::size_t threads, glm::uvec4 arguments) {
  const gpu::Program* kernel = threads > 0 ? program(variant) : nullptr;
  if (kernel == nullptr) return;
  kernel->setArguments(arguments);
  kernel->dispatch((threads + kThreadsPerGroup - 1) / kThreadsPerGroup);
}

void Painter::bind(TextureId id, gpu::Unit unit, gpu::TexelFormat format, const Material& material) {
  gpu::Texture& texture =
      textures_[(2 * static_cast<std::size_t>(id)) + (format == gpu::TexelFormat::Srgb ? 1 : 0)];
  if (!texture.exists()) {
    const Pixels& pixels = scene_->library.texture(id);
    texture = gpu::Texture(context_, pixels, format);
    if (outcome_) *outcome_ += pixels.data().size_bytes();
  }
  texture.bind(unit, material.sampling == Sampling::Filtered);
}

Variant Painter::prepare(const BodyBatch& batch, Variant variant) {
  using gpu::TexelFormat;
  const Material& material = scene_->library.material(batch.material);
  const bool normalMap = material.normalMap && variant.has(Feature::Lit);
  const bool emissiveMap = material.emissiveMap && variant.has(Feature::Lit);
  const bool linear = scene_->settings.blending == Blending::Linear;
  if (material.texture)
    bind(*material.texture, gpu::Unit::ColorTexture, linear ? TexelFormat::Srgb : TexelFormat::Bytes,
         material);
  if (normalMap) bind(*material.normalMap, gpu::Unit::NormalTexture, TexelFormat::Bytes, material);
  if (emissiveMap) bind(*material.emissiveMap, gpu::Unit::EmissiveTexture, TexelFormat::Srgb, material);
  return variant.with(Feature::Brush, !batch.mesh)
      .with(Feature::Textured, material.texture.has_value())
      .with(Feature::NormalMaps, normalMap)
      .with(Feature::EmissiveMaps, emissiveMap)
      .with(Feature::Cutout, material.alpha == AlphaMode::Cutout)
      .with(Feature::Blended, material.alpha == AlphaMode::Blend);
}

void Painter::drawBodies(const gpu::Pipeline& pipeline, const BodyBatch& batch) {
  if (!outcome_) return;
  if (!batch.mesh) {
    constexpr std::size_t kSeenFaces = 3;
    drawQuads(pipeline, kSeenFaces * batch.first, kSeenFaces * batch.count);
    return;
  }
  std::optional<gpu::Triangles>& triangles = meshes_[static_cast<std::size_t>(*batch.mesh)];
  if (!triangles) {
    const Mesh& mesh = scene_->library.mesh(*batch.mesh).mesh;
    triangles.emplace(context_, mesh);
    *outcome_ += std::span(mesh.vertices).size_bytes() + std::span(mesh.indices).size_bytes();
  }
  pipeline.program->setFirstRecord(batch.first);
  triangles->draw(pipeline, batch.count);
  countDraw(triangles->count() * batch.count);
}

}  // namespace relief::render
