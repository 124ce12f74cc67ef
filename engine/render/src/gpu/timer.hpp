// How long the GPU takes over some commands, by its own clock.
#pragma once

#include <cstdint>

#include "gpu/name.hpp"

namespace relief::render::gpu {

class Timer {
 public:
  explicit Timer(Context& context);  // It starts at once.

  // Waits until the GPU has done all that it was given.
  [[nodiscard]] double stopInMilliseconds() const;

 private:
  Name query_;
  std::uint64_t start_;
};

}  // namespace relief::render::gpu
