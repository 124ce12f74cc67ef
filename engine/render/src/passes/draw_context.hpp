// What the passes draw with. It turns draw batches into draw calls, counts them, and keeps the first thing
// that went wrong in a frame.
#pragma once

#include <functional>
#include <relief/render/stats.hpp>

#include "gpu/geometry.hpp"
#include "order/draw_batch.hpp"
#include "passes/gpu_assets.hpp"
#include "passes/programs.hpp"
#include "shading/uploader.hpp"

namespace relief::render {

// What a pass adds to each of its batches.
struct PassState {
  Variant variant;  // It has the features that all the batches share, and no shader.
  gpu::DepthUse depth = gpu::DepthUse::TestAndWrite;
  bool blends = false;
  bool isViewMirrored = false;
  std::uint32_t argument = 0;                // The shaders get this as arguments.x.
  std::optional<glm::mat4> clipFromRecords;  // Only a shadow pass has this.
  glm::vec3 origin{0.0f};                    // Its records then count from here.
  // This is called before each batch that reads what is behind it.
  std::function<void()> showBehind;
};

class DrawContext final : public Uploader {
 public:
  // `defines` go before every shader.
  DrawContext(gpu::Context& context, const std::string& defines);

  // From now on it has programs of its own, built from these texts. After a failure it keeps those that it
  // had.
  [[nodiscard]] Result<void> useShaders(ShaderTexts texts);

  // Both must last until the frame is drawn.
  void beginFrame(const SceneData& scene, GpuAssets& assets);
  // The general programs of the frame's surfaces are those for a target with so many samples, and have the
  // optional features that the scene does. Call this once the assets are up to date.
  void describeScene(int samples, bool isCapture);
  void countInto(PassStats& pass) { pass_ = &pass; }
  // While this is off, a draw only starts to build its program. Compute shaders still run.
  void setDraws(bool draws) { draws_ = draws; }
  // Returns the bytes that were sent to tables in this frame, or its first error.
  [[nodiscard]] const Result<std::size_t>& outcome() const { return outcome_; }
  [[nodiscard]] Programs& programs() { return *programs_; }
  [[nodiscard]] GpuAssets& assets() { return *assets_; }

  bool reserve(Table& table, std::size_t bytes, Slack slack) override;
  void renew(Table& table, std::size_t bytes) override;
  void write(Table& table, std::size_t offset, std::span<const std::byte> bytes) override;
  void compute(const ComputeCall& call) override;
  void flush() override;
  void failWith(const Error& error) override;
  [[nodiscard]] bool hasFailed() const override { return !outcome_; }
  [[nodiscard]] gpu::TableBuffer& bufferOf(Table& table);
  void bind(Table& table, gpu::Unit unit) { bufferOf(table).bind(static_cast<int>(unit)); }

  void draw(std::span<const DrawBatch> batches, const PassState& state);
  // Covers the target with a Screen shader; or just `part` of it, which runs from 0 to 1.
  void cover(const Variant& variant, std::span<const glm::vec4> values, bool blends = false,
             glm::vec4 part = {0, 0, 1, 1});
  // Covers the target with a Screen shader that runs the effect.
  void coverWithEffect(const Shader& shader, EffectId effect);
  // Starts to build the variant's program.
  void start(const Variant& variant);
  // Also waits for it, so that the frame fails if it cannot be built.
  void build(const Variant& variant) { use(variant); }

 private:
  [[nodiscard]] Variant programKeyOf(const Variant& variant) const;
  // Puts the variant's program in use and sets its switches. Returns null if it cannot be built.
  const gpu::Program* use(const Variant& variant, bool isSpecialised = false);
  [[nodiscard]] std::shared_ptr<const StoredEffect> effectOf(const DrawBatch& batch,
                                                             const PassState& state) const;
  [[nodiscard]] Variant variantOf(const DrawBatch& batch, const PassState& state,
                                  const StoredEffect* effect) const;
  void bindTables(const TableSet* tables, int firstSlot);
  void bindTexture(TextureId id, gpu::Unit unit, gpu::TexelFormat format, Sampling sampling,
                   const TextureMapping& mapping);
  void bindMaterial(const Material& material, const Variant& variant);
  void setEffectValues(const Effect& effect, const Shader& shader, const gpu::Program& program);
  void drawBatch(const DrawBatch& batch, const PassState& state);
  void issue(const DrawBatch& batch, const gpu::Pipeline& pipeline);

  gpu::Context& context_;
  std::shared_ptr<Programs> programs_;
  gpu::Quads quads_;
  const SceneData* scene_ = nullptr;
  GpuAssets* assets_ = nullptr;
  PassStats* pass_ = nullptr;
  Result<std::size_t> outcome_;
  Variant sceneVariant_;
  std::uint64_t sceneIdentity_ = 0;
  bool layersHavePbr_ = false;
  bool isCapture_ = false;
  bool draws_ = true;
};

}  // namespace relief::render
