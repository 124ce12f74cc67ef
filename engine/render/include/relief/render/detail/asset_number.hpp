// An asset's id also tells its store, which differs from run to run. A game may keep ids in its simulation,
// so sim::StateHash takes only this part of them, which counts the assets of that kind in the store.
#pragma once

#include <cstdint>

namespace relief::render {

enum class ImageId : std::uint32_t;
enum class TextureId : std::uint32_t;
enum class MaterialId : std::uint32_t;
enum class MeshId : std::uint32_t;
enum class ModelId : std::uint32_t;
enum class FontId : std::uint32_t;
enum class SplatSetId : std::uint32_t;
enum class EffectId : std::uint16_t;

inline constexpr unsigned kAssetIndexBits = 20;

template <class Id>
[[nodiscard]] constexpr std::uint32_t slotOf(Id id) {
  return static_cast<std::uint32_t>(id) & ((1U << kAssetIndexBits) - 1);
}

// The slot after White's stands for a removed image, and is not counted.
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(ImageId id) {
  return slotOf(id) > 0 ? slotOf(id) - 1 : 0;
}
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(TextureId id) { return slotOf(id); }
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(MaterialId id) { return slotOf(id); }
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(MeshId id) { return slotOf(id); }
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(ModelId id) { return slotOf(id); }
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(FontId id) { return slotOf(id); }
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(SplatSetId id) { return slotOf(id); }
// An effect's id has no room for a count.
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(EffectId id) { return id != EffectId{} ? 1 : 0; }

}  // namespace relief::render
