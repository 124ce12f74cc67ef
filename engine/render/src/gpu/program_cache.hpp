// Keeps the binaries of linked programs in the user's cache folder. The cache only saves time, so no failure
// here is an error: a file that is missing, damaged or refused by the driver is passed over.
#pragma once

#include <cstddef>

#include "gpu/name.hpp"

namespace relief::render::gpu {

// `key` is a hash of the driver's name and version and of all the program's text. The result says whether the
// program is now linked.
[[nodiscard]] bool loadCachedProgram(const Name& program, std::size_t key);
void cacheProgram(const Name& program, std::size_t key);

}  // namespace relief::render::gpu
