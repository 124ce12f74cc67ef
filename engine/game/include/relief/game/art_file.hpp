// Reads any file that can stand for an image: those of <relief/render/image_file.hpp>, and the first frame of
// an Aseprite file. Levels, maps, sheets and models open their images with these.
#pragma once

#include <relief/render/image_file.hpp>

namespace relief::game {

// `name` is for errors. An image of more pixels is refused by its header.
[[nodiscard]] Result<Pixels> decodeArt(std::string_view bytes, const std::filesystem::path& name,
                                       std::int64_t mostPixels = render::kMaxImagePixels);
[[nodiscard]] Result<Pixels> readArtFile(const std::filesystem::path& file);

}  // namespace relief::game
