// Aseprite's JSON counts tags, slices and cels by the frames of the sprite. An export that leaves frames out,
// as "Ignore Empty" and "Split Tags" do, tells which it kept only by their names.
#pragma once

#include <map>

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
  // Returns the first of the tag's exported frames, and their end.
  [[nodiscard]] std::pair<int, int> rangeOf(const SheetTag& tag) const;

 private:
  // Returns whether the export was split by tags.
  bool numberByTags(std::span<const render::SheetFrame> frames, std::span<const SheetTag> tags,
                    const Place& place);

  // After an export that was split by tags, this has the range of frames that bear each tag's name.
  std::map<std::string, std::pair<int, int>, std::less<>> runs_;
  std::vector<int> numbers_;  // none if the frames count by their places
};

}  // namespace relief::game
