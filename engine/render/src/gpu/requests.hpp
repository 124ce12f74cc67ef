// What the rest of the renderer may ask of a context.
#pragma once

#include <relief/core/result.hpp>

namespace relief::render::gpu {

struct Context;

// Has the GPU start on all that it was given.
void flush(const Context& context);

[[nodiscard]] int maxTargetSide(const Context& context);
// How many Names there are.
[[nodiscard]] int liveObjects(const Context& context);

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
