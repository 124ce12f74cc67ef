// Culls a sprite or tile, and makes an item of it: its key, its faces, and the quads that lie in them.
#pragma once

#include "assets/effect_store.hpp"
#include "drawables/quads/quad_records.hpp"
#include "order/visible_set.hpp"

namespace relief::render {

// The kinds of texel that art has once it is tinted.
struct Texels {
  [[nodiscard]] static Texels of(const AtlasPiece& piece, Color color, bool additive, bool filtered,
                                 const EffectTraits& effect) {
    const bool hasEffect = effect.colors;
    if (color.a == 0 || piece.size.x == 0) return {};
    if (color.a < 255 || additive || effect.readsBehind)
      return {.translucent = true, .mostlyTranslucent = true};
    // Filtering fades an opaque texel wherever it has a transparent neighbour, and an effect can do anything.
    const bool wasAllTranslucent = !piece.hasOpaque && piece.mostlyTranslucent;
    return {piece.hasOpaque || (hasEffect && !wasAllTranslucent),
            piece.hasTranslucent || filtered || hasEffect, piece.mostlyTranslucent};
  }

  bool opaque = false, translucent = false, mostlyTranslucent = false;
};

// What an item needs of a sprite or tile beyond its geometry.
struct QuadSource {
  std::uint32_t ref;  // It has the index, and for a tile QuadEntry::kTile.
  glm::dvec3 position;
  float forward;
  int layer;
  std::uint64_t tie;
  Texels texels;
  std::uint32_t piece;
  glm::mat2 artFromTexel;
  bool filtered;
  std::uint8_t traits = 0;  // These may be Item::kUnderlay and Item::kShingled.
  std::uint32_t underlay = 0;
  float reach = 0;  // Its effect may move it by so many units.
};

// Returns whether the thing is in view. `drawable` is the id of the QuadDrawable.
bool addQuadItem(const Placed& placed, const QuadSource& source, std::uint8_t drawable, VisibleSet& visible);

}  // namespace relief::render
