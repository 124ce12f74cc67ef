#include "support/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/scene_data.hpp"

namespace relief::test {
namespace {

constexpr std::string_view kLetters = "RGBW.";
constexpr std::array<Color, 5> kLetterColors{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, kWhite, kTransparent}};

}  // namespace

Pixels pictureOfLetters(std::string_view letters) {
  const auto stride = static_cast<int>(std::min(letters.find('/'), letters.size())) + 1;
  Pixels pixels({stride - 1, (letters.size() + 1) / stride});
  for (int i = 0; i < std::ssize(letters); ++i) {
    if (letters[i] != '/') pixels.at(i % stride, i / stride) = kLetterColors.at(kLetters.find(letters[i]));
  }
  return pixels;
}

std::string lettersOfImage(const render::Scene& scene, render::ImageId image) {
  const render::Atlas& atlas = scene.data().atlas;
  Pixels pixels(scene.imageSize(image));
  if (const render::AtlasPiece& piece = atlas.image(image); piece.size.x > 0)
    pixels.paste(atlas.texels(piece.first).pixels, {glm::ivec2(render::kAtlasGutter), piece.size},
                 piece.origin);
  std::string letters;
  for (int i = 0; const Color color : pixels.data()) {
    if (i > 0 && i % pixels.width() == 0) letters += '/';
    const std::size_t known = std::ranges::find(kLetterColors, color) - kLetterColors.begin();
    letters += known < kLetters.size() ? std::string(1, kLetters[known])
                                       : fmt::format("({} {} {} {})", color.r, color.g, color.b, color.a);
    ++i;
  }
  return letters;
}

Result<LoadedSheet> sheetIn(const std::filesystem::path& file) {
  render::Scene scene;
  return game::loadSheet(file, scene).map([&](render::SpriteSheet&& sheet) {
    std::string pictures;
    for (const render::SheetFrame& frame : sheet.frames)
      pictures += (pictures.empty() ? "" : " ") + lettersOfImage(scene, frame.image);
    return LoadedSheet{std::move(sheet), pictures};
  });
}

}  // namespace relief::test
