// Aseprite's JSON counts tags, slices and cels by the frames of the sprite. An export that leaves frames out,
// as "Ignore Empty" does, tells which it kept only by the numbers in their names.
#pragma once

#include "content/sheets/sheet_formats.hpp"

namespace relief::game {

class FrameNumbers {
 public:
  // The tags count as their file does. It warns at `place` where it has to guess.
  FrameNumbers(std::span<const render::SheetFrame> frames, std::span<const SheetTag> tags,
               const Place& place);

  // The first of the exported frames that is not before this frame of the sprite.
  [[nodiscard]] int firstFrom(int frame) const;
  [[nodiscard]] bool isExported(int frame) const { return firstFrom(frame) != firstFrom(frame + 1); }

 private:
  std::vector<int> numbers_;  // none if the frames count by their places
};

}  // namespace relief::game
