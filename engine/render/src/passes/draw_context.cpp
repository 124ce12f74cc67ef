#include "passes/draw_context.hpp"

#include <bit>

#include "gpu/requests.hpp"
#include "gpu/sharing.hpp"
#include "passes/shared_layouts.hpp"
#include "scene/colors.hpp"

namespace relief::render {
namespace {

auto materialRowsOf(const Material& material) {
  const auto rowsOf = [](const TextureMapping& mapping) {
    const glm::mat2x3 rows = glm::transpose(mapping.transform);
    return std::array{glm::vec4(rows[0], 0), glm::vec4(rows[1], 0)};
  };
  // An isometric view halves the ground's height, and pixel art must stay crisp there.
  const float mipBias = material.sampling == Sampling::Filtered ? 0.0f : -1.125f;
  return std::bit_cast<std::array<glm::vec4, sizeof(MaterialRecord) / sizeof(glm::vec4)>>(MaterialRecord{
      rowsOf(material.textureMapping), rowsOf(material.normalMapping), rowsOf(material.emissiveMapping),
      material.emission, material.cutoff, material.normalStrength, mipBias});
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

// Shadows and highlights show a thing's own outline, whatever its effect does.
std::shared_ptr<const StoredEffect> effectOf(const DrawBatch& batch, const PassState& state,
                                             const SceneData& scene) {
  if (batch.shader->kind != Shader::Kind::Surface || state.variant.has(Feature::Mark)) return nullptr;
  return scene.effects.find(batch.material ? scene.library.material(*batch.material).effect : batch.effect);
}

}  // namespace

DrawContext::DrawContext(gpu::Context& context, const std::string& defines)
    : context_(context),
      programs_(gpu::sharedOn<Programs>(context, {.kind = "programs " + defines}, context, defines)),
      quads_(context) {}

Result<void> DrawContext::useShaders(ShaderTexts texts) {
  return programs_->rebuilt(std::move(texts)).map([this](std::shared_ptr<Programs>&& own) {
    programs_ = std::move(own);
  });
}

void DrawContext::beginFrame(const SceneData& scene, GpuAssets& assets) {
  scene_ = &scene;
  assets_ = &assets;
  outcome_ = 0;
}

void DrawContext::failWith(const Error& error) {
  if (outcome_) outcome_ = fail(error);
}

gpu::TableBuffer& DrawContext::bufferOf(Table& table) {
  if (!table.storage) table.storage = std::make_unique<gpu::TableBuffer>(context_, table.format);
  return static_cast<gpu::TableBuffer&>(*table.storage);
}

bool DrawContext::reserve(Table& table, std::size_t bytes, Slack slack) {
  const Result<bool> lost = bufferOf(table).reserve(bytes, slack);
  if (!lost) failWith(lost.error());
  return lost.value_or(true);
}

void DrawContext::renew(Table& table, std::size_t bytes) {
  if (!reserve(table, bytes, Slack::Quarter)) bufferOf(table).discard();
}

void DrawContext::write(Table& table, std::size_t offset, std::span<const std::byte> bytes) {
  if (!outcome_) return;
  bufferOf(table).write(offset, bytes);
  *outcome_ += bytes.size();
}

void DrawContext::flush() { gpu::flush(context_); }

Variant DrawContext::programKeyOf(const Variant& variant) const {
  return gpu::capsOf(context_).specialisesShaders
             ? variant.specialised()
             : variant.generalised(samples_, scene_->environment.shadows.softness);
}

// If this fails, so does the first draw that needs the program.
void DrawContext::start(const Variant& variant) {
  static_cast<void>(programs_->start(programKeyOf(variant)));
}

const gpu::Program* DrawContext::use(const Variant& variant) {
  if (!outcome_) return nullptr;
  const Result<const gpu::Program*> found = programs_->get(programKeyOf(variant));
  if (!found) {
    failWith(found.error());
    return nullptr;
  }
  (*found)->use();
  (*found)->setSwitches(variant.switches());
  return *found;
}

void DrawContext::bindTables(const TableSet* tables, int firstSlot) {
  for (int slot = firstSlot; tables != nullptr && slot < kTableSlots; ++slot) {
    if (Table* table = tables->at(slot)) bufferOf(*table).bind(slot);
  }
}

void DrawContext::compute(const ComputeCall& call) {
  const gpu::Program* program =
      call.threads > 0 ? use({.shader = call.shader, .options = call.options}) : nullptr;
  if (program == nullptr) return;
  bindTables(call.tables, kVertexTableSlots);
  for (int slot = 0; Table * table : call.storage) {
    if (table != nullptr) bufferOf(*table).bindAsStorage(slot);
    ++slot;
  }
  program->setArguments(call.arguments);
  program->dispatch((call.threads + kThreadsPerGroup - 1) / kThreadsPerGroup);
}

Variant DrawContext::variantOf(const DrawBatch& batch, const PassState& state) {
  Variant variant =
      (batch.takesLight ? state.variant : state.variant.unlit()).of(*batch.shader, batch.options);
  variant =
      variant.with(Feature::Discards, variant.has(Feature::Full) && !gpu::capsOf(context_).clipDistances)
          .with(Feature::Full, batch.filtersArt);
  const bool isLit = variant.has(Feature::Lit);
  if (batch.readsAtlasMaps) {
    variant = variant.with(Feature::NormalMaps, isLit && assets_->atlas().hasNormalMaps())
                  .with(Feature::EmissiveMaps, isLit && assets_->atlas().hasEmissiveMaps());
  }
  if (batch.material) {
    const Material& material = scene_->library.material(*batch.material);
    variant = variant.with(Feature::Textured, assets_->has(material.texture))
                  .with(Feature::NormalMaps, isLit && assets_->has(material.normalMap))
                  .with(Feature::EmissiveMaps, isLit && assets_->has(material.emissiveMap))
                  .with(Feature::Cutout, material.alpha == AlphaMode::Cutout)
                  .with(Feature::Blended, material.alpha == AlphaMode::Blend);
  }
  if (const auto effect = effectOf(batch, state, *scene_)) {
    programs_->learn(effect);
    variant = variant.with(Feature::Gamma, scene_->settings.blending == Blending::Gamma);
    variant.effect = effect->hash;
  }
  return variant;
}

void DrawContext::bindTexture(TextureId id, gpu::Unit unit, gpu::TexelFormat format, Sampling sampling,
                              const TextureMapping& mapping) {
  assets_->textureOf(id, format).bind(unit, sampling == Sampling::Filtered, mapping.across, mapping.down);
}

void DrawContext::bindMaterial(const Material& material, const Variant& variant) {
  using gpu::TexelFormat;
  const bool linear = scene_->settings.blending == Blending::Linear;
  if (variant.has(Feature::Textured))
    bindTexture(*material.texture, gpu::Unit::ColorTexture, linear ? TexelFormat::Srgb : TexelFormat::Bytes,
                material.sampling, material.textureMapping);
  if (variant.has(Feature::NormalMaps))
    bindTexture(*material.normalMap, gpu::Unit::NormalTexture, TexelFormat::Bytes, material.sampling,
                material.normalMapping);
  if (variant.has(Feature::EmissiveMaps))
    bindTexture(*material.emissiveMap, gpu::Unit::EmissiveTexture, TexelFormat::Srgb, material.sampling,
                material.emissiveMapping);
}

void DrawContext::setEffectValues(const Effect& effect, const gpu::Program& program) {
  const bool linear = scene_->settings.blending == Blending::Linear;
  std::array<glm::vec4, kMaxEffectValues> rows{};
  std::size_t count = 0;
  auto unit = static_cast<int>(gpu::Unit::EffectTextures);
  for (const EffectParameter& parameter : effect.parameters) {
    if (const auto* texture = std::get_if<TextureId>(&parameter.value)) {
      bindTexture(*texture, static_cast<gpu::Unit>(unit++), gpu::TexelFormat::Bytes, Sampling::Filtered, {});
    } else {
      rows.at(count++) = std::visit([&](auto value) { return rowOfValue(value, linear); }, parameter.value);
    }
  }
  program.setValues(std::span(rows).first(count));
}

void DrawContext::issue(const DrawBatch& batch, const gpu::Pipeline& pipeline) {
  std::size_t triangles = 2;
  switch (batch.form) {
    case DrawBatch::Form::Quads: quads_.draw(pipeline, batch.first, batch.count); break;
    case DrawBatch::Form::QuadRun:
      quads_.draw(pipeline, QuadRun::of(batch.first, batch.first + batch.count));
      break;
    case DrawBatch::Form::Indirect:
      if (batch.knownRuns != nullptr) {
        quads_.draw(pipeline, batch.knownRuns->at(batch.first));
      } else {
        quads_.draw(pipeline, bufferOf(*batch.runs), batch.first);
      }
      break;
    case DrawBatch::Form::Triangles:
      quads_.drawTriangles(pipeline, batch.first, batch.count);
      triangles = 1;
      break;
    case DrawBatch::Form::Instances: {
      const gpu::Triangles& mesh = assets_->trianglesOf(batch.mesh);
      mesh.draw(pipeline, batch.count);
      triangles = mesh.count();
      break;
    }
  }
  ++pass_->drawCalls;
  pass_->triangles += triangles * batch.count;
}

void DrawContext::drawBatch(const DrawBatch& batch, const PassState& state) {
  const Variant variant = variantOf(batch, state);
  const Material* material = batch.material ? &scene_->library.material(*batch.material) : nullptr;
  if (material != nullptr) bindMaterial(*material, variant);
  const bool isMesh = batch.form == DrawBatch::Form::Instances;
  if (!draws_) {
    if (isMesh) static_cast<void>(assets_->trianglesOf(batch.mesh));
    start(variant);
    return;
  }
  const gpu::Program* program = use(variant);
  if (program == nullptr) return;
  if (material != nullptr) program->setMaterial(materialRowsOf(*material));
  if (variant.effect != 0) setEffectValues(effectOf(batch, state, *scene_)->effect, *program);
  if (state.clipFromRecords)
    program->setClipFromRecords(batch.clipFromRecords.value_or(*state.clipFromRecords));
  program->setArguments({state.argument, batch.arguments});
  program->setFirstRecord(batch.first);
  // Art covers samples through a mask if the driver has those, and a mesh's cut-out always does so by its
  // alpha.
  const bool coversByAlpha =
      variant.has(Feature::Cutout) || (material == nullptr && !gpu::capsOf(context_).sampleControl);
  issue(batch,
        {.depth = state.depth,
         .blends = state.blends,
         .clips = variant.has(Feature::Full),
         .alphaToCoverage = coversByAlpha && variant.has(Feature::Msaa) && !state.blends,
         .front =
             batch.isMirrored != state.isViewMirrored ? gpu::Winding::Clockwise : gpu::Winding::Anticlockwise,
         .cullsBacks = isMesh && !state.clipFromRecords && material != nullptr && !material->doubleSided});
}

void DrawContext::draw(std::span<const DrawBatch> batches, const PassState& state) {
  const TableSet* bound = nullptr;
  for (const DrawBatch& batch : batches) {
    if (!outcome_) return;
    if (std::exchange(bound, batch.tables) != batch.tables) bindTables(batch.tables, 0);
    drawBatch(batch, state);
  }
}

void DrawContext::cover(const Variant& variant, std::span<const glm::vec4> values, bool blends,
                        glm::vec4 part) {
  if (!draws_) start(variant);
  const gpu::Program* program = draws_ ? use(variant) : nullptr;
  if (program == nullptr) return;
  program->setValues(values);
  program->setArguments(glm::floatBitsToUint(part));
  issue({.count = 1}, {.depth = gpu::DepthUse::None, .blends = blends});
}

}  // namespace relief::render
