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
  // A GPU may interpolate an alpha of 1 to just under that.
  const float cutoff = material.cutoff == 1 ? 1 - 0x1p-12f : material.cutoff;
  const Pbr pbr = material.pbr.value_or(Pbr{-1, 0});
  return std::bit_cast<std::array<glm::vec4, sizeof(MaterialRecord) / sizeof(glm::vec4)>>(
      MaterialRecord{rowsOf(material.textureMapping), rowsOf(material.normalMapping),
                     rowsOf(material.emissiveMapping), rowsOf(material.pbrMapping), material.emission, cutoff,
                     material.normalStrength, mipBias, pbr.roughness, pbr.metalness});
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
  if (std::exchange(sceneIdentity_, scene.identity) != scene.identity) sceneVariant_ = {};
  scene_ = &scene;
  assets_ = &assets;
  outcome_ = 0;
}

void DrawContext::describeScene(int samples, bool isCapture) {
  isCapture_ = isCapture;
  const Environment& environment = scene_->environment;
  const bool hasWater = scene_->waters.waters.used() > 0;
  layersHavePbr_ = std::ranges::any_of(scene_->tiles.layerOrder(), [this](std::uint32_t slot) {
    return scene_->tiles.layers()[slot].settings.pbr.has_value();
  });
  const bool hasPbr = layersHavePbr_ || assets_->atlas().hasPbr() || scene_->library.hasHadPbr();
  bool scatters = false;
  if (environment.fog)
    scene_->forEachLight([&](const Light& light) { scatters = scatters || light.scatter > 0; });
  sceneVariant_ =
      Variant{.softness = environment.shadows.softness, .samples = samples}
          .with(Feature::Pbr, hasPbr)
          .with(Feature::PbrMaps, hasPbr)
          .with(Feature::Sky, environment.sky.has_value())
          .with(Feature::Bounce, environment.bounce.has_value())
          .with(Feature::Occlusion, environment.ambientOcclusion.has_value())
          .with(Feature::FogOfWar, scene_->warFog.has_value())
          .with(Feature::Mirror, hasWater)
          // A game's lamps come and go, so once one has lit the fog the programs keep that.
          .with(Feature::Scatter, scatters || (environment.fog && sceneVariant_.has(Feature::Scatter)));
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
  return gpu::capsOf(context_).specialisesShaders ? variant.specialised()
                                                  : variant.generalised(sceneVariant_);
}

// If this fails, so does the first draw that needs the program.
void DrawContext::start(const Variant& variant) {
  static_cast<void>(programs_->start(programKeyOf(variant)));
}

const gpu::Program* DrawContext::use(const Variant& variant, bool isSpecialised) {
  if (!outcome_) return nullptr;
  const Result<const gpu::Program*> found =
      programs_->get(isSpecialised ? variant.specialised() : programKeyOf(variant));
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

// A highlight shows a thing's own outline, unless its effect moves it.
std::shared_ptr<const StoredEffect> DrawContext::effectOf(const DrawBatch& batch,
                                                          const PassState& state) const {
  if (!scene_->hasEffects) return nullptr;
  const bool hasOwn = batch.effect != EffectId::None || !batch.material;
  const EffectId id = hasOwn ? batch.effect : scene_->library.material(*batch.material).effect;
  const EffectTraits& traits = scene_->effectTraits[id];
  const bool acts =
      state.clipFromRecords ? traits.shapesShadow : traits.moves || !state.variant.has(Feature::Mark);
  return acts && traits.doesAnything() ? scene_->effects.find(id) : nullptr;
}

Variant DrawContext::variantOf(const DrawBatch& batch, const PassState& state,
                               const StoredEffect* effect) const {
  Variant variant =
      (batch.takesLight ? state.variant : state.variant.unlit()).of(*batch.shader, batch.options);
  variant =
      variant.with(Feature::Discards, variant.has(Feature::Full) && !gpu::capsOf(context_).clipDistances)
          .with(Feature::Discards, batch.discards || (effect != nullptr && state.clipFromRecords))
          .with(Feature::Shades, batch.readsBehind)
          .with(Feature::Full, batch.filtersArt);
  if (batch.isSunlit) variant.cascades = 0;
  const bool isLit = variant.has(Feature::Lit);
  if (batch.readsAtlasMaps) {
    variant = variant.with(Feature::NormalMaps, isLit && assets_->atlas().hasNormalMaps())
                  .with(Feature::EmissiveMaps, isLit && assets_->atlas().hasEmissiveMaps())
                  .with(Feature::Pbr, isLit && (layersHavePbr_ || assets_->atlas().hasPbr()))
                  .with(Feature::PbrMaps, isLit && assets_->atlas().hasPbrMaps());
  }
  if (batch.material) {
    const Material& material = scene_->library.material(*batch.material);
    const bool cutsAny = effect != nullptr && effect->traits.colors && batch.effect != EffectId::None;
    variant = variant.with(Feature::Textured, assets_->has(material.texture))
                  .with(Feature::NormalMaps, isLit && assets_->has(material.normalMap))
                  .with(Feature::EmissiveMaps, isLit && assets_->has(material.emissiveMap))
                  .with(Feature::Pbr, isLit && material.pbr)
                  .with(Feature::PbrMaps, isLit && material.pbr && assets_->has(material.pbrMap))
                  .with(Feature::Cutout, material.alpha == AlphaMode::Cutout ||
                                             (cutsAny && material.alpha == AlphaMode::Opaque))
                  .with(Feature::Blended, material.alpha == AlphaMode::Blend);
  }
  if (effect != nullptr) variant.effect = effect->hash;
  if (effect == nullptr && !batch.readsBehind) return variant;
  return variant.with(Feature::Gamma, scene_->settings.blending == Blending::Gamma)
      .with(Feature::Pbr, batch.readsBehind || (isLit && effect->traits.setsPbr));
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
  if (variant.has(Feature::PbrMaps))
    bindTexture(*material.pbrMap, gpu::Unit::PbrTexture, TexelFormat::Bytes, material.sampling,
                material.pbrMapping);
}

void DrawContext::setEffectValues(const Effect& effect, const Shader& shader, const gpu::Program& program) {
  // A post effect works on the finished picture, which is in sRGB.
  const bool linear = scene_->settings.blending == Blending::Linear && shader.kind != Shader::Kind::Screen;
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
  std::size_t triangles = batch.isDots ? 0 : 2;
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
  const std::shared_ptr<const StoredEffect> effect = effectOf(batch, state);
  const bool readsBehind =
      batch.readsBehind || (effect && effect->traits.readsBehind && !state.clipFromRecords);
  // Art has a batch in both passes, and with such an effect the translucent one draws it all.
  if (readsBehind && !batch.material && !state.variant.has(Feature::Translucent)) return;
  if (effect) programs_->learn(effect);
  const Variant variant = variantOf(batch, state, effect.get());
  const Material* material = batch.material ? &scene_->library.material(*batch.material) : nullptr;
  if (material != nullptr) bindMaterial(*material, variant);
  const bool isMesh = batch.form == DrawBatch::Form::Instances;
  // A pass with an argument compares depths with those of another draw, which must round in the same way.
  const bool wantsOwn = batch.isLarge && state.argument == 0 && !variant.outputsIds();
  if (!draws_) {
    if (isMesh) static_cast<void>(assets_->trianglesOf(batch.mesh));
    start(variant);
    if (wantsOwn) static_cast<void>(programs_->start(variant.specialised()));
    return;
  }
  if (readsBehind && state.showBehind) state.showBehind();
  // A capture must not depend on how soon the driver has built a program.
  const gpu::Program* program =
      use(variant, wantsOwn && !isCapture_ && programs_->buildInBackground(variant.specialised()));
  if (program == nullptr) return;
  if (material != nullptr) program->setMaterial(materialRowsOf(*material));
  if (effect) setEffectValues(effect->effect, *batch.shader, *program);
  if (state.clipFromRecords) {
    program->setClipFromRecords(batch.clipFromRecords.value_or(*state.clipFromRecords),
                                batch.clipFromRecords ? batch.origin : state.origin);
  }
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
         .cullsBacks = isMesh && !state.clipFromRecords && material != nullptr && !material->doubleSided,
         .drawsDots = batch.isDots});
}

void DrawContext::draw(std::span<const DrawBatch> batches, const PassState& state) {
  const TableSet* bound = nullptr;
  for (const DrawBatch& batch : batches) {
    if (!outcome_) return;
    if (std::exchange(bound, batch.tables) != batch.tables) bindTables(batch.tables, 0);
    drawBatch(batch, state);
  }
}

void DrawContext::coverWithEffect(const Shader& shader, EffectId effect) {
  const DrawBatch batch{
      .shader = &shader, .count = 1, .arguments = glm::floatBitsToUint(glm::vec3(0, 1, 1)), .effect = effect};
  draw({&batch, 1}, {.variant = Variant{}.with(Feature::Translucent), .depth = gpu::DepthUse::None});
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
