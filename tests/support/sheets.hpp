// Sheets for tests, whose pictures are written as letters.
#pragma once

#include <relief/game/sheet_file.hpp>

namespace relief::test {

// Rows are parted by "/". R, G, B and W are colours, and "." is transparent.
Pixels pictureOfLetters(std::string_view letters);
// Any other colour comes out as "(r g b a)".
std::string lettersOfImage(const render::Scene& scene, render::ImageId image);

struct LoadedSheet : render::SpriteSheet {
  std::string pictures;  // of all its frames, parted by spaces
};

Result<LoadedSheet> sheetIn(const std::filesystem::path& file);

}  // namespace relief::test
