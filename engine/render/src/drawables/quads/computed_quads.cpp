#include "drawables/quads/computed_quads.hpp"

#include "drawables/quads/quad_drawable.hpp"

namespace relief::render {
namespace {

constexpr Shader kGatherShader{"drawables/quads/gather_quads", Shader::Kind::Compute};

}  // namespace

void ComputedQuads::compute(ComputeCall cull, Uploader& uploader) {
  const auto count = static_cast<std::uint32_t>(cull.threads);
  const std::size_t padded = count + kQuadsPerInstance;
  uploader.reserve(candidates_, count * sizeof(QuadEntry), Slack::Quarter);
  uploader.reserve(entries_, padded * sizeof(QuadEntry), Slack::Quarter);
  uploader.reserve(run_, sizeof(QuadRun), Slack::None);
  sorter_.sort(order_, count, kCulled, Slack::Quarter, uploader, [&](Table& keys) {
    cull.arguments.x = count;
    cull.storage[0] = &keys;
    cull.storage[1] = &candidates_;
    uploader.compute(cull);
  });
  TableSet read{};
  read[kVertexTableSlots] = &candidates_;
  uploader.compute({&kGatherShader, padded, {count, 0, 0, 0}, {&order_, &entries_, &run_}, &read});
}

DrawBatch ComputedQuads::batchOf(QuadDrawable& quads) {
  tables_ = quads.tables();
  tables_[kQuadListSlot] = &entries_;
  DrawBatch batch = quads.batchOf(0, 0);
  batch.tables = &tables_;
  batch.form = DrawBatch::Form::Indirect;
  batch.runs = &run_;
  batch.isLarge = true;
  return batch;
}

void ComputedQuads::listVariants(const Shader& cull, VariantSet& variants) {
  for (const Shader* shader : {&cull, &kRadixCountShader, &kRadixScatterShader, &kGatherShader})
    variants.compute.push_back({shader});
}

}  // namespace relief::render
