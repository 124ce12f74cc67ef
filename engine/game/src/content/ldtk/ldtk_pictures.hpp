// The parts of an LDtk level that are drawn into pictures as it loads. LDtk scales with no filtering.
#pragma once

#include "content/ldtk/ldtk_stamps.hpp"

namespace relief::game {

// No picture that is made here has more pixels.
inline constexpr std::int64_t kMaxLdtkPicture = 1 << 26;

// Returns the image as it is fitted to the level.
[[nodiscard]] std::vector<ImagePatch> backgroundPatches(const LdtkLevel& level, const Pixels& image);

// Blends stamps into a picture whose colours are premultiplied. `move` leads from their layer to its pixels.
void paintStamps(std::span<const LdtkStamp> stamps, const Pixels& sheet, double opacity, glm::ivec2 move,
                 Pixels& picture);
// Blends a layer's picture into a `_composite.png`. LDtk takes its premultiplied colours for straight ones
// there, and applies the layer's opacity a second time.
void addToComposite(const Pixels& layer, double opacity, Pixels& composite);
void unpremultiply(Pixels& picture);

}  // namespace relief::game
