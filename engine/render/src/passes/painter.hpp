// What the passes draw with. It counts what they draw, and keeps the first thing that went wrong.
#pragma once

#include <relief/render/stats.hpp>

#include "gpu/geometry.hpp"
#include "gpu/storage.hpp"
#include "gpu/textures.hpp"
#include "passes/programs.hpp"
#include "plan/body_list.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

inline constexpr std::uint32_t kThreadsPerGroup = 256;  // its twin is in shaders/compute.glsl

class Painter {
 public:
  explicit Painter(gpu::Context& context) : context_(context), programs_(context), quads_(context) {}

  // The scene must last until the frame is drawn.
  void beginFrame(const SceneData& scene);
  void countInto(PassStats& pass) { pass_ = &pass; }
  // Without, programs are built and textures and meshes sent, and no more.
  void setDraws(bool draws) { draws_ = draws; }
  // The bytes sent in this frame.
  [[nodiscard]] const Result<std::size_t>& outcome() const { return outcome_; }

  // Counts bytes that were sent in another way, or keeps the error.
  void note(const Result<std::size_t>& sent) {
    if (outcome_) outcome_ = sent.map([&](std::size_t bytes) { return *outcome_ + bytes; });
  }
  void sendBytes(gpu::Table& table, std::span<const std::byte> bytes);
  template <class Row>
  void send(gpu::Table& table, const std::vector<Row>& rows) {
    sendBytes(table, std::as_bytes(std::span(rows)));
  }

  // Whether that lost the table's contents.
  bool reserve(gpu::Table& table, std::size_t bytes, gpu::Slack slack = gpu::Slack::Quarter);
  void write(gpu::Table& table, std::size_t offset, std::span<const std::byte> bytes);

  [[nodiscard]] Programs& programs() { return programs_; }
  // Null if it cannot be built, and then nothing is drawn with it.
  const gpu::Program* program(const Variant& variant);
  void drawQuads(const gpu::Pipeline& pipeline, std::size_t first, std::size_t count);
  void drawQuads(const gpu::Pipeline& pipeline, const gpu::QuadRun& run);
  // Only the GPU may know how many quads that run has, so `counted` is for the stats.
  void drawQuads(const gpu::Pipeline& pipeline, const gpu::Table& runs, std::size_t index,
                 std::size_t counted);
  // With a thread for each of `threads`, and some to spare.
  void compute(const Variant& variant, std::size_t threads, glm::uvec4 arguments);

  // Covers the target with a variant that has no geometry of its own; or just `part`, from 0 to 1.
  void cover(const Variant& variant, std::initializer_list<glm::vec4> values, bool blends = false,
             glm::vec4 part = {0, 0, 1, 1});

  // `variant` with the effect, whose parameters are then set.
  [[nodiscard]] Variant withEffect(Variant variant, EffectId effect);
  [[nodiscard]] gpu::Texture& textureOf(TextureId id, gpu::TexelFormat format);
  // `variant` with what the batch's shape and material need, whose textures are then bound.
  [[nodiscard]] Variant prepare(const BodyBatch& batch, Variant variant);
  // Its records must be bound to the first table slot.
  void drawBodies(const gpu::Pipeline& pipeline, const BodyBatch& batch);

 private:
  struct SentMesh {
    std::optional<gpu::Triangles> triangles;
    std::uint64_t identity = 0, revision = 0;
  };

  void bind(TextureId id, gpu::Unit unit, gpu::TexelFormat format, Sampling sampling,
            const TextureMapping& mapping);
  const gpu::Triangles& trianglesOf(MeshId id);
  void countDraw(std::size_t triangles);

  gpu::Context& context_;
  Programs programs_;
  gpu::Quads quads_;
  const SceneData* scene_ = nullptr;
  PassStats* pass_ = nullptr;
  Result<std::size_t> outcome_;
  bool draws_ = true;

  // The scene's, each sent when it is first drawn. A texture has a place for each of the two ways to read it.
  std::uint64_t identity_ = 0;
  std::vector<SentMesh> meshes_;
  std::vector<gpu::Texture> textures_;
};

}  // namespace relief::render
