#include "passes/painter.hpp"

#include "scene/colors.hpp"

namespace relief::render {
namespace {

// Its twin is read in shaders/material.glsl.
std::array<glm::vec4, 7> rowsOf(const Material& material) {
  const auto row = [](const TextureMapping& mapping, int axis, float more = 0) {
    const glm::mat3x2& matrix = mapping.transform;
    return glm::vec4(matrix[0][axis], matrix[1][axis], matrix[2][axis], more);
  };
  return {row(material.textureMapping, 0, material.cutoff),
          row(material.textureMapping, 1),
          row(material.normalMapping, 0, material.normalStrength),
          row(material.normalMapping, 1),
          row(material.emissiveMapping, 0),
          row(material.emissiveMapping, 1),
          glm::vec4(material.emission, 0)};
}

template <class Value>
glm::vec4 rowOfValue(Value value, bool linear) {
  glm::vec4 row(0);
  if constexpr (std::is_same_v<Value, Color>) {
    row = floatsOf(value, linear);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    row.x = static_cast<float>(value);
  } else if constexpr (!std::is_enum_v<Value>) {
    for (int i = 0; i < Value::length(); ++i) row[i] = value[i];
  }
  return row;
}

}  // namespace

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
  if (count == 0 || !outcome_ || !draws_) return;
  quads_.draw(pipeline, first, count);
  countDraw(2 * count);
}

void Painter::drawQuads(const gpu::Pipeline& pipeline, const gpu::QuadRun& run) {
  if (run.instances == 0 || !outcome_ || !draws_) return;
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

void Painter::cover(const Variant& variant, std::initializer_list<glm::vec4> values, bool blends,
                    glm::vec4 part) {
  const gpu::Program* covering = program(variant);
  if (covering == nullptr) return;
  covering->setValues(values);
  covering->setArguments(glm::floatBitsToUint(part));
  drawQuads({.program = covering, .depth = gpu::DepthUse::None, .blends = blends}, 0, 1);
}

Variant Painter::withEffect(Variant variant, EffectId effect) {
  if (effect == EffectId::None || variant.show == kShowMark) return variant;
  const StoredEffect& stored = scene_->effects[effect];
  programs_.learn(stored);
  const bool linear = scene_->settings.blending == Blending::Linear;
  variant = variant.with(Feature::Gamma, !linear);
  variant.effect = stored.hash;
  std::array<glm::vec4, kMaxEffectValues> rows{};
  std::size_t count = 0;
  auto unit = static_cast<int>(gpu::Unit::EffectTextures);
  for (const EffectParameter& parameter : stored.effect.parameters) {
    if (const auto* texture = std::get_if<TextureId>(&parameter.value)) {
      bind(*texture, static_cast<gpu::Unit>(unit++), gpu::TexelFormat::Bytes, Sampling::Filtered, {});
    } else {
      rows.at(count++) = std::visit([&](auto value) { return rowOfValue(value, linear); }, parameter.value);
    }
  }
  if (const gpu::Program* built = program(variant)) built->setValues(std::span(rows).first(count));
  return variant;
}

gpu::Texture& Painter::textureOf(TextureId id, gpu::TexelFormat format) {
  gpu::Texture& texture =
      textures_[(2 * static_cast<std::size_t>(id)) + (format == gpu::TexelFormat::Srgb ? 1 : 0)];
  if (!texture.exists()) {
    const Pixels& pixels = scene_->library.texture(id);
    texture = gpu::Texture(context_, pixels, format);
    if (outcome_) *outcome_ += pixels.data().size_bytes();
  }
  return texture;
}

void Painter::bind(TextureId id, gpu::Unit unit, gpu::TexelFormat format, Sampling sampling,
                   const TextureMapping& mapping) {
  textureOf(id, format).bind(unit, sampling == Sampling::Filtered, mapping.across, mapping.down);
}

Variant Painter::prepare(const BodyBatch& batch, Variant variant) {
  using gpu::TexelFormat;
  const Material& material = scene_->library.material(batch.material);
  const bool normalMap = material.normalMap && variant.has(Feature::Lit);
  const bool emissiveMap = material.emissiveMap && variant.has(Feature::Lit);
  const bool linear = scene_->settings.blending == Blending::Linear;
  if (material.texture)
    bind(*material.texture, gpu::Unit::ColorTexture, linear ? TexelFormat::Srgb : TexelFormat::Bytes,
         material.sampling, material.textureMapping);
  if (normalMap)
    bind(*material.normalMap, gpu::Unit::NormalTexture, TexelFormat::Bytes, material.sampling,
         material.normalMapping);
  if (emissiveMap)
    bind(*material.emissiveMap, gpu::Unit::EmissiveTexture, TexelFormat::Srgb, material.sampling,
         material.emissiveMapping);
  return variant.with(Feature::Brush, !batch.mesh)
      .with(Feature::Textured, material.texture.has_value())
      .with(Feature::NormalMaps, normalMap)
      .with(Feature::EmissiveMaps, emissiveMap)
      .with(Feature::Cutout, material.alpha == AlphaMode::Cutout)
      .with(Feature::Blended, material.alpha == AlphaMode::Blend);
}

const gpu::Triangles& Painter::trianglesOf(MeshId id) {
  SentMesh& sent = meshes_[static_cast<std::size_t>(id)];
  const StoredMesh& stored = scene_->library.mesh(id);
  if (std::exchange(sent.revision, stored.revision) == stored.revision) return *sent.triangles;
  *outcome_ += std::span(stored.mesh.vertices).size_bytes();
  if (std::exchange(sent.identity, stored.identity) == stored.identity) {
    sent.triangles->setVertices(stored.mesh.vertices);
  } else {
    sent.triangles.emplace(context_, stored.mesh);
    *outcome_ += std::span(stored.mesh.indices).size_bytes();
  }
  return *sent.triangles;
}

void Painter::drawBodies(const gpu::Pipeline& pipeline, const BodyBatch& batch) {
  if (!outcome_) return;
  pipeline.program->setMaterial(rowsOf(scene_->library.material(batch.material)));
  if (!batch.mesh) {
    constexpr std::size_t kSeenFaces = 3;
    drawQuads(pipeline, kSeenFaces * batch.first, kSeenFaces * batch.count);
    return;
  }
  const gpu::Triangles& triangles = trianglesOf(*batch.mesh);
  if (!draws_) return;
  pipeline.program->setFirstRecord(batch.first);
  triangles.draw(pipeline, batch.count);
  countDraw(triangles.count() * batch.count);
}

}  // namespace relief::render
