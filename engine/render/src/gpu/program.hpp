// A linked pair of shaders. Its inputs have fixed homes: the block Frame, the tables and the sampler `atlas`.
#pragma once

#include <string_view>

#include "gpu/name.hpp"

namespace relief::render::gpu {

struct ProgramSource {
  std::string_view name;     // for errors
  std::string_view defines;  // lines of #define
  std::string_view vertex, fragment;
};

[[nodiscard]] Result<Name> linkProgram(Context& context, const ProgramSource& source);

}  // namespace relief::render::gpu
