// Reads PNG, JPEG, WebP, BMP, TGA, GIF and PSD files, and writes PNG. Pixels come as stored, with no colour
// management. A GIF gives its first frame, and a PSD its merged picture. game::readArtFile reads Aseprite
// files as well.
#pragma once

#include <cstdint>
#include <filesystem>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>
#include <string>
#include <string_view>

namespace relief::render {

inline constexpr int kMaxImageSide = 65535;
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{1} << 28;

// Whether a file that starts with these bytes is an image.
[[nodiscard]] bool isImage(std::string_view bytes);

// `name` is for errors. An image of more pixels is refused by its header.
[[nodiscard]] Result<Pixels> decodeImage(std::string_view bytes, const std::filesystem::path& name,
                                         std::int64_t mostPixels = kMaxImagePixels);
[[nodiscard]] Result<Pixels> readImage(const std::filesystem::path& file);

// These read a grey image of 8 or 16 bits, as ImageMaps::depth takes it. One that has colour is refused.
[[nodiscard]] Result<Pixels> decodeDepthMap(std::string_view bytes, const std::filesystem::path& name,
                                            std::int64_t mostPixels = kMaxImagePixels);
[[nodiscard]] Result<Pixels> readDepthMap(const std::filesystem::path& file);
// Returns a 16-bit grey PNG.
[[nodiscard]] Result<std::string> encodeDepthMap(const Pixels& depths);

[[nodiscard]] Result<std::string> encodePng(const Pixels& pixels);
[[nodiscard]] Result<void> writePng(const std::filesystem::path& file, const Pixels& pixels);

}  // namespace relief::render
