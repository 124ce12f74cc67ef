// Where a game's picture lies in its window, at any size and on any display.
#pragma once

#include <relief/render/view.hpp>

namespace relief::render {

enum class Fit : std::uint8_t {
  Largest,  // as large as there is room for
  Whole,    // by a whole number, for pixel art
};

struct Viewport {
  // All of the window, whose display has this scale. A coarse one is drawn that many times smaller, and
  // magnified.
  [[nodiscard]] static Viewport filling(glm::ivec2 window, float displayScale = 1, int coarseness = 1);
  // The game always shows `canvas`, magnified, and bars take the rest. With no room at 1:1 it is shrunk.
  [[nodiscard]] static Viewport letterbox(glm::ivec2 window, glm::ivec2 canvas, Fit fit = Fit::Largest);

  // The pixel of the picture under one of the window. Nothing on the bars.
  [[nodiscard]] std::optional<glm::vec2> toPicture(glm::vec2 windowPixel) const;

  glm::ivec2 window{0};
  PixelRect picture;   // draw a view of this size
  float scale = 1;     // multiply a camera's pixelsPerUnit by it, and give it to the overlay
  int coarseness = 1;  // the window's pixels along a side of one of the picture's
};

}  // namespace relief::render
