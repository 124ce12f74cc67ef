#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>

#include "assets/codecs/image_formats.hpp"
#include "relief_options.hpp"

#if RELIEF_WITH_WEBP
#include <webp/decode.h>
#endif

namespace relief::render {
namespace {

constexpr std::string_view kJpegSignature = "\xff\xd8\xff";

bool isWebp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

#if RELIEF_WITH_WEBP
Result<Pixels> decodeWebp(const StoredImage& image) {
  const std::string_view bytes = image.bytes;
  const std::string backwards(bytes.rend() - 8, bytes.rend() - 4);
  if (const std::size_t length = std::size_t{bigEndian(backwards)} + 8; length > bytes.size())
    return image.malformed(bytes.size(),
                           fmt::format("the WebP is cut short: its header gives {} bytes", length));
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK)
    return image.malformed("image header", "the WebP is damaged");
  if (features.has_animation != 0)
    return fail(ErrorCode::Unsupported, image.name, "image header", "an animated WebP is not read");
  Result<Pixels> pixels = image.roomFor({features.width, features.height}, kMaxImagePixels);
  if (pixels && WebPDecodeRGBAInto(data, bytes.size(), &pixels->data().front().r, pixels->data().size_bytes(),
                                   4 * features.width) == nullptr)
    return image.malformed("image data", "the WebP is damaged");
  return pixels;
}
#else
Result<Pixels> decodeWebp(const StoredImage& image) { return image.leftOut("RELIEF_WITH_WEBP", "WebP"); }
#endif

}  // namespace

std::uint32_t bigEndian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = (value << 8U) | static_cast<unsigned char>(byte);
  return value;
}

tl::unexpected<Error> StoredImage::malformed(std::size_t offset, std::string cause) const {
  return malformed(fmt::format("byte {}", offset).c_str(), std::move(cause));
}

tl::unexpected<Error> StoredImage::malformed(const char* place, std::string cause) const {
  return fail(ErrorCode::Malformed, name, place, std::move(cause));
}

tl::unexpected<Error> StoredImage::leftOut(const char* option, const char* format) const {
  return fail(ErrorCode::Unsupported, name, "",
              fmt::format("a {} image cannot be read: Relief was built with {} off", format, option));
}

Result<Pixels> StoredImage::roomFor(glm::i64vec2 size, std::int64_t mostToAByte) const {
  if (std::max(size.x, size.y) > kMaxImageSide || size.x * size.y > mostPixels) {
    return fail(ErrorCode::Unsupported, name, "image header",
                fmt::format("{}x{} is past the limit of {} a side and {} pixels", size.x, size.y,
                            kMaxImageSide, mostPixels));
  }
  if (std::min(size.x, size.y) <= 0 || size.x * size.y > mostToAByte * std::ssize(bytes))
    return malformed("image header",
                     fmt::format("the file is cut short or damaged: its {} bytes cannot hold {}x{} pixels",
                                 bytes.size(), size.x, size.y));
  return Pixels(size);
}

bool isImage(std::string_view bytes) {
  return bytes.starts_with(kPngSignature) || bytes.starts_with(kJpegSignature) || isWebp(bytes) ||
         isForStb(bytes);
}

Result<Pixels> decodeImage(std::string_view bytes, const std::filesystem::path& name,
                           std::int64_t mostPixels) {
  const StoredImage image{bytes, name, std::min(mostPixels, kMaxImagePixels)};
  if (!isImage(bytes))
    return image.malformed(
        "byte 0", bytes.empty() ? "the file is empty" : "not a PNG, JPEG, WebP, BMP, TGA, GIF or PSD image");
  if (bytes.size() > kMaxFileBytes)
    return fail(ErrorCode::Unsupported, name, "", "the image file is over 1 GiB");
  if (isWebp(bytes)) return decodeWebp(image);
  if (isForStb(bytes)) {
    if (RELIEF_WITH_STB_IMAGE == 0) return image.leftOut("RELIEF_WITH_STB_IMAGE", "BMP, TGA, GIF or PSD");
    return decodeWithStb(image);
  }
  return bytes.starts_with(kPngSignature) ? decodePng(image) : decodeJpeg(image);
}

Result<Pixels> decodeDepthMap(std::string_view bytes, const std::filesystem::path& name,
                              std::int64_t mostPixels) {
  constexpr std::size_t kBitDepthAt = 24;
  const bool isWide =
      bytes.starts_with(kPngSignature) && bytes.size() > kBitDepthAt && bytes[kBitDepthAt] == 16;
  Result<Pixels> depths = isWide ? decodePng({bytes, name, std::min(mostPixels, kMaxImagePixels)}, true)
                                 : decodeImage(bytes, name, mostPixels);
  if (!depths) return depths;
  const std::span<const Color> all = depths->data();
  const auto coloured = std::ranges::find_if(
      all, [&](Color pixel) { return isWide ? pixel.a == 0 : pixel.r != pixel.g || pixel.r != pixel.b; });
  if (coloured == all.end()) return depths;
  const auto index = coloured - all.begin();
  return fail(ErrorCode::Malformed, name,
              fmt::format("pixel ({}, {})", index % depths->width(), index / depths->width()),
              "a depth map must be grey, and this one has colour");
}

Result<Pixels> readDepthMap(const std::filesystem::path& file) {
  return readFile(file).and_then([&](const std::string& bytes) { return decodeDepthMap(bytes, file); });
}

Result<Pixels> readImage(const std::filesystem::path& file) {
  return readFile(file).and_then([&](const std::string& bytes) { return decodeImage(bytes, file); });
}

}  // namespace relief::render
