// The 64-bit key that orders everything from far to near.
//
//   62      47   46       45                  10   9         2    1   0
//   |  layer  | upright |         level          | drawOrder |  kind  |
//
// "level" is a plane's distance from the world's origin towards the viewer, so a pan changes no key. Level
// things come first, by height; upright ones follow, by the plane of a card through their position. Entries
// with equal keys keep the order in which they were gathered.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace relief::render {

inline constexpr int kTieBits = 10;
inline constexpr int kLevelBits = 36;
inline constexpr double kLevelsPerUnit = 65536;
inline constexpr std::uint64_t kUprightBit = std::uint64_t{1} << (kTieBits + kLevelBits);
inline constexpr int kLayerShift = kTieBits + kLevelBits + 1;

// Among things in one plane with one drawOrder, the higher kind shows.
enum class ItemKind : std::uint8_t { Body = 0, Tile = 1, Sprite = 2, Motes = 3 };

// The biases have alternating bits, so that crossing zero carries into few higher bits and the radix sort has
// few to look at.
inline constexpr double kLevelBias = 0x955555555;
inline std::uint64_t planeKey(int layer, double towardsViewer) {
  constexpr double kLast = (std::uint64_t{1} << kLevelBits) - 1;
  const double level = std::clamp((towardsViewer * kLevelsPerUnit) + (kLevelBias + 0.5), 0.0, kLast);
  return (static_cast<std::uint64_t>(layer + 0x9555) << kLayerShift) |
         (static_cast<std::uint64_t>(static_cast<std::int64_t>(level)) << kTieBits);
}

// In the list of faces, planes across different axes are kept apart, so that they never raise each other.
inline std::uint64_t acrossKey(int axis) {
  return std::array{kUprightBit, std::uint64_t{1} << 63U, std::uint64_t{0}}.at(axis);
}
inline std::uint64_t acrossKey(glm::vec3 normal) {
  const glm::vec3 sizes = glm::abs(normal);
  if (sizes.z > std::max(sizes.x, sizes.y)) return acrossKey(2);
  return acrossKey(sizes.x > sizes.y ? 0 : 1);
}

inline std::uint64_t tieKey(int drawOrder, ItemKind kind) {
  return (static_cast<std::uint64_t>(drawOrder + 128) << 2U) | static_cast<std::uint64_t>(kind);
}

// The part of a card that lies on the ground shows over everything else in that plane.
inline constexpr std::uint64_t kSkirtTie = (std::uint64_t{1} << kTieBits) - 1;

inline int layerOf(std::uint64_t key) { return static_cast<int>(key >> kLayerShift) - 0x9555; }
inline bool isBodyKey(std::uint64_t key) { return (key & 3U) == static_cast<std::uint64_t>(ItemKind::Body); }
inline std::int64_t levelOf(std::uint64_t key) { return static_cast<std::int64_t>(key >> kTieBits); }
inline double towardsViewerOf(std::uint64_t key) {
  return (static_cast<double>((key & (kUprightBit - 1)) >> kTieBits) - kLevelBias) / kLevelsPerUnit;
}
inline bool hasNegativeDrawOrder(std::uint64_t key) { return (key & (std::uint64_t{128} << 2U)) == 0; }

}  // namespace relief::render
