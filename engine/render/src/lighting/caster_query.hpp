// Says which casters one draw into a shadow map wants.
#pragma once

#include <optional>
#include <relief/render/sprite.hpp>
#include <vector>

#include "lighting/cell_mask.hpp"

namespace relief::render {

class PatchBuilder;

// What a caster has beside its shape.
struct CasterLook {
  Color color = kWhite;              // Its shadow fades with the alpha.
  EffectId effect = EffectId::None;  // This is one that shapes the shadow.
  bool casts = true;                 // Scenery may have what does not.
  bool isUnlit = false;
  // This changes with a sprite's box or a cell's tile, and not with an animation's frame. Scenery is then
  // made anew.
  std::uint64_t form = 0;
};

struct CasterQuery {
  // A kept thing whose effect shapes its shadow is drawn in each frame, with what is submitted.
  [[nodiscard]] bool takes(bool isSubmitted, EffectId effect) const {
    return isSubmitted || (effect != EffectId::None && scenery == nullptr) ? submitted : kept;
  }
  // Returns whether a caster in that box could count. This is for a group of things, such as a chunk.
  [[nodiscard]] bool reaches(const Bounds& own) const {
    const Bounds box = own.grown(margin);
    return box.touches(around) && region.touches(box) &&
           (cells == nullptr || cells->touches(grid->cellsOf(box)));
  }
  // Returns whether to draw the caster that lies in that box.
  [[nodiscard]] bool wants(const Bounds& own) const {
    if (!reaches(own)) return false;
    if (bounds != nullptr) bounds->push_back(own);
    return bounds == nullptr;
  }

  bool kept = true, submitted = true;
  Region region;
  Bounds around;  // Nothing outside this counts either.
  // If these are given, a caster must also touch one of these cells.
  const CellGrid* grid = nullptr;
  const CellMask* cells = nullptr;
  glm::dvec3 origin{0};  // The records count from here. A light that is not the sun stands here.
  std::optional<glm::dvec3> sunDirection;
  double texel = 0;  // A query for `bounds` gives the size of the largest.
  // With this the query is for the scenery that rays are traced against. The drawables then give it their
  // faces, and add no batch.
  PatchBuilder* scenery = nullptr;
  // With this the query is only for where the casters are: wants() lists each here, and declines it.
  std::vector<Bounds>* bounds = nullptr;

  // CasterCollector sets the rest.
  glm::mat4 clipFromRecords{1.0f};
  int mapSide = 0;
  double margin = 0;               // An effect may move a caster by so much.
  double floor = 0, artReach = 0;  // See CasterSurvey.
};

// A light that is nearer to a surface than this counts as lying on it.
inline constexpr double kHair = 1e-3;

}  // namespace relief::render
