// An Aseprite file, read and checked. Its pixels are still as the file stores them.
#pragma once

#include "content/sheets/sheet_formats.hpp"

namespace relief::game {

struct AsepriteFile {
  using Palette = std::array<Color, 256>;

  struct Layer {
    std::string name;
    std::optional<std::size_t> parent;
    bool shows = true;  // with its groups
    bool isGroup = false, isBackground = false, blendsNormally = true;
    int opacity = 255;
    std::optional<std::uint32_t> tileset;
  };

  struct Image {
    glm::ivec2 size{0};
    std::size_t bytesEach = 0;
    std::string_view data;
    bool isPacked = true;
    Place place;
    // A cel of tiles has these: the bits of the number, and of the flips along x, y and the diagonal.
    std::optional<std::array<std::uint32_t, 4>> tileBits;

    [[nodiscard]] std::size_t bytes() const { return bytesEach * size.x * size.y; }
  };

  // Its image has the tiles one under another.
  struct Tileset {
    glm::ivec2 tileSize{0};
    std::uint32_t tiles = 0;
    std::optional<std::size_t> image;
  };

  struct Cel {
    glm::ivec2 position{0};
    int opacity = 255, zIndex = 0;
    std::size_t image = 0;
  };

  struct Frame {
    std::map<std::size_t, Cel> cels;  // by layer
    std::size_t palette = 0;
  };

  glm::ivec2 size{0};
  std::size_t bytesPerPixel = 4;  // 2 is grey and alpha, and 1 an index
  std::uint8_t clearIndex = 0;
  bool groupsBlend = false;   // each is drawn by itself first
  std::vector<Layer> layers;  // from the bottom, each group before what is in it
  std::vector<Image> images;
  std::map<std::uint32_t, Tileset> tilesets;
  std::vector<Palette> palettes;
  std::vector<Frame> frames;
  render::SpriteSheet sheet;  // without its images
};

// The bytes must outlive it.
[[nodiscard]] AsepriteFile parseAseprite(const std::filesystem::path& file, std::string_view bytes);

}  // namespace relief::game
