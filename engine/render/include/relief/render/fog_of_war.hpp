// Fog of war: a grid that tells what the player has never seen, remembers, and sees now. Each pixel of every
// kind of thing is veiled by the cell that it lies over.
#pragma once

#include <relief/render/view.hpp>
#include <span>
#include <vector>

namespace relief::render {

enum class Visibility : std::uint8_t { Unseen, Remembered, Visible };

struct FogOfWar {
  // Cell (x, y) covers x to x + 1 and y to y + 1, times `cellSize`, as those of sim::fieldOfView do. In the
  // plane XZ its y runs along z. All that lies outside the grid is unseen.
  glm::ivec2 firstCell{0}, size{0};
  float cellSize = 1;
  GridPlane plane = GridPlane::XY;
  std::vector<Visibility> cells;  // They go row by row from `firstCell`. Those that are missing are unseen.

  Color unseenColor = kBlack;           // Give the background the same.
  Color rememberedTint{110, 120, 150};  // It multiplies what is remembered.
  float rememberedSaturation = 0.35f;
  float softness = 1;        // An edge is this share of a cell wide.
  float fadeSeconds = 0.3f;  // A cell takes this long from unseen to visible, by the clock of the particles.

  [[nodiscard]] Visibility at(glm::ivec2 cell) const;
  [[nodiscard]] Visibility atPoint(glm::vec3 point) const;
  // Does nothing outside the grid.
  void set(glm::ivec2 cell, Visibility visibility);
  // Makes these cells visible, and those that were visible until now remembered.
  void see(std::span<const glm::ivec2> seen);
};

}  // namespace relief::render
