// What the rest of the renderer may ask of a context.
#pragma once

#include <relief/core/result.hpp>

#include "gpu/caps.hpp"

namespace relief::render::gpu {

struct Context;

// Has the GPU start on all that it was given.
void flush(const Context& context);

[[nodiscard]] int maxTargetSide(const Context& context);
[[nodiscard]] const Caps& capsOf(const Context& context);
// Returns how often a shadow map has become the target or been copied into. Each costs a tiling GPU a pass.
[[nodiscard]] int shadowMapBinds(const Context& context);
// Returns how many OpenGL objects the engine holds.
[[nodiscard]] int liveObjects(const Context& context);

// Returns whether the context is lost. It asks the driver, which may stall.
[[nodiscard]] bool findsLost(Context& context);
// Returns whether the context was found to be lost, and has not been restored.
[[nodiscard]] bool isLost(const Context& context);
// Returns how often the context has been restored.
[[nodiscard]] int generationOf(const Context& context);

// Fails if OpenGL reports an error between its making and check().
class ErrorWatch {
 public:
  explicit ErrorWatch(Context& context);
  [[nodiscard]] Result<void> check() const;

 private:
  Context& context_;
  int before_;
};

}  // namespace relief::render::gpu
