// A list of quads that compute shaders cull and order, and that one indirect draw then draws. Nothing is read
// back.
#pragma once

#include "drawables/drawable.hpp"
#include "drawables/points/compute_sort.hpp"

namespace relief::render {

class QuadDrawable;

class ComputedQuads {
 public:
  static constexpr std::uint32_t kCulled =
      255;  // Quads that are drawn have lower keys, the nearest the least.

  // The call's shader runs once for each of its threads' candidates, and hands each to listQuad() in
  // shaders/drawables/quads/computed_quads.glsl. The first two storage buffers are filled in here.
  void compute(ComputeCall cull, Uploader& uploader);
  // Returns the batch for the opaque pass.
  [[nodiscard]] DrawBatch batchOf(QuadDrawable& quads);
  static void listVariants(const Shader& cull, VariantSet& variants);

 private:
  ComputeSort sorter_;
  Table candidates_{2, TableUse::Computed}, order_{2, TableUse::Computed};
  Table entries_{2}, run_{4, TableUse::Computed};
  TableSet tables_{};
};

}  // namespace relief::render
