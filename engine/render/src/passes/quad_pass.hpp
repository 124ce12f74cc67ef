// A pass over one of the plan's lists of quads. The solid pass and the translucent pass are the two there
// are.
#pragma once

#include <array>

#include "gpu/quads.hpp"
#include "plan/frame_plan.hpp"

namespace relief::render {

class QuadPass {
 public:
  enum class Texels : std::uint8_t {
    Solid,  // opaque, near to far: they write depth, so that what they hide is never shaded
    Soft,   // the rest, far to near: they are tested against that depth, and blended
  };

  // Builds every variant of its program now, so that none is built during play.
  [[nodiscard]] static Result<QuadPass> create(gpu::Context& context, Texels texels);

  // Returns the draw calls made. The pass's list must be bound.
  int draw(gpu::Quads& quads, const FramePlan& plan) const;

 private:
  Texels texels_ = Texels::Solid;
  std::array<gpu::Name, 2> programs_;  // plain, then full
};

}  // namespace relief::render
