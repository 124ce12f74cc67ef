// What Relief's page and the program that times it agree on.
#pragma once

#include <cstdint>

namespace relief::bench {

enum class WebScene : std::uint8_t { Sprites, Town, Splats };
inline constexpr int kWebSprites = 50'000, kWebSplats = 250'000;

}  // namespace relief::bench
