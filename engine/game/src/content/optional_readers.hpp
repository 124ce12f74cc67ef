// Refuses the formats that this build leaves out. The compiler is told that such a call does not return, so
// the linker drops the reader that a caller would go on to.
#pragma once

#include "content/io/source.hpp"
#include "relief_options.hpp"

namespace relief::game {

// Code that is called only where one of these holds is dropped likewise.
inline constexpr bool kReadsMapSets = RELIEF_WITH_LDTK + RELIEF_WITH_TILED_WORLDS > 0;
inline constexpr bool kReadsTerrains = RELIEF_WITH_TERRAINS > 0;

#if RELIEF_WITH_GLTF
inline void expectGltfReader(const std::filesystem::path& /*file*/) {}
#else
[[noreturn]] inline void expectGltfReader(const std::filesystem::path& file) {
  Place{file, ""}.refuseWithout("RELIEF_WITH_GLTF", "a glTF model");
}
#endif

#if RELIEF_WITH_SPLATS
inline void expectSplatReaders(const std::filesystem::path& /*file*/) {}
#else
[[noreturn]] inline void expectSplatReaders(const std::filesystem::path& file) {
  Place{file, ""}.refuseWithout("RELIEF_WITH_SPLATS", "a file of splats");
}
#endif

#if RELIEF_WITH_LDTK
inline void expectLdtkReader(const std::filesystem::path& /*file*/) {}
#else
[[noreturn]] inline void expectLdtkReader(const std::filesystem::path& file) {
  Place{file, ""}.refuseWithout("RELIEF_WITH_LDTK", "an LDtk project");
}
#endif

#if RELIEF_WITH_TILED_WORLDS
inline void expectTiledWorldReader(const std::filesystem::path& /*file*/) {}
#else
[[noreturn]] inline void expectTiledWorldReader(const std::filesystem::path& file) {
  Place{file, ""}.refuseWithout("RELIEF_WITH_TILED_WORLDS", "a Tiled world");
}
#endif

}  // namespace relief::game
