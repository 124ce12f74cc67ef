// Refuses the formats that this build leaves out. These are inline so that the compiler sees that they do not
// return, and the linker then drops the reader that a caller would go on to.
#pragma once

#include "content/io/source.hpp"
#include "relief_options.hpp"

namespace relief::game {

inline void expectGltfReader([[maybe_unused]] const std::filesystem::path& file) {
#if !RELIEF_WITH_GLTF
  Place{file, ""}.refuseWithout("RELIEF_WITH_GLTF", "a glTF model");
#endif
}

inline void expectSplatReaders([[maybe_unused]] const std::filesystem::path& file) {
#if !RELIEF_WITH_SPLATS
  Place{file, ""}.refuseWithout("RELIEF_WITH_SPLATS", "a file of splats");
#endif
}

}  // namespace relief::game
