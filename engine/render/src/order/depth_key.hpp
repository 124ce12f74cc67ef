// The 64-bit key that orders everything from far to near.
//
//   62      47   46       45                  10   9         2    1   0
//   |  layer  | upright |         level          | drawOrder |  class  |
//
// The level is a plane's distance from the world's origin towards the viewer, so a pan changes no key. Level
// things come first, by height. Upright ones follow, by the plane of a card through their position. Entries
// with equal keys keep the order in which they were culled.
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

// Among things in one plane with one drawOrder, the higher class shows.
enum class TieClass : std::uint8_t { Mesh, Tile, Sprite, Particle };

// The level's offset has alternating bits, so that crossing zero carries into few higher bits and the radix
// sort has few to look at.
inline constexpr double kLevelOffset = 0x955555555;
inline constexpr int kLayerOffset = 0x8000;

inline std::int64_t levelAt(double towardsViewer) {
  constexpr double kLast = (std::uint64_t{1} << kLevelBits) - 1;
  return static_cast<std::int64_t>(
      std::clamp((towardsViewer * kLevelsPerUnit) + (kLevelOffset + 0.5), 0.0, kLast));
}

inline std::uint64_t planeKey(int layer, double towardsViewer) {
  return (static_cast<std::uint64_t>(layer + kLayerOffset) << kLayerShift) |
         (static_cast<std::uint64_t>(levelAt(towardsViewer)) << kTieBits);
}

// In the key of a face, these bits keep planes across different axes apart.
inline constexpr std::uint64_t kAcrossBits = kUprightBit | (std::uint64_t{1} << 63U);
inline std::uint64_t acrossKey(int axis) {
  return std::array{kUprightBit, std::uint64_t{1} << 63U, std::uint64_t{0}}.at(axis);
}
inline std::uint64_t acrossKey(glm::vec3 normal) {
  const glm::vec3 sizes = glm::abs(normal);
  if (sizes.z > std::max(sizes.x, sizes.y)) return acrossKey(2);
  return acrossKey(sizes.x > sizes.y ? 0 : 1);
}
inline int axisOf(std::uint64_t faceKey) {
  if ((faceKey & kAcrossBits) == 0) return 2;
  return (faceKey & kUprightBit) != 0 ? 0 : 1;
}

inline std::uint64_t tieKey(int drawOrder, TieClass tieClass) {
  return (static_cast<std::uint64_t>(drawOrder + 128) << 2U) | static_cast<std::uint64_t>(tieClass);
}

// The part of a card that lies on the ground, its skirt, shows over everything else in that plane.
inline constexpr std::uint64_t kSkirtTie = (std::uint64_t{1} << kTieBits) - 1;

inline int layerOf(std::uint64_t key) { return static_cast<int>(key >> kLayerShift) - kLayerOffset; }
inline int drawOrderOf(std::uint64_t key) { return static_cast<int>((key >> 2U) & 255U) - 128; }
// Returns the key without its ties, so the layer is part of the result.
inline std::int64_t levelOf(std::uint64_t key) { return static_cast<std::int64_t>(key >> kTieBits); }
inline double towardsViewerOf(std::uint64_t key) {
  return (static_cast<double>((key & (kUprightBit - 1)) >> kTieBits) - kLevelOffset) / kLevelsPerUnit;
}

}  // namespace relief::render
