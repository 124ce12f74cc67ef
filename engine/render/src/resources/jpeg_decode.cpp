#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "resources/image_formats.hpp"

namespace relief::render {
namespace {

// Cameras and editors cause these, and the picture is whole all the same.
bool isHarmless(tjhandle decoder) {
  const std::string_view message = tjGetErrorStr2(decoder);
  return tjGetErrorCode(decoder) == TJERR_WARNING &&
         (message.find("extraneous bytes") != std::string_view::npos ||
          !(message.starts_with("Corrupt") || message.starts_with("Premature") ||
            message.starts_with("Inconsistent")));
}

// Adobe's programs, which make such files, store how little there is of each ink.
Color colorOfInks(Color inks) {
  const auto left = [&](int ink) { return static_cast<std::uint8_t>(((ink * inks.a) + 127) / 255); };
  return {left(inks.r), left(inks.g), left(inks.b)};
}

}  // namespace

Result<Pixels> decodeJpeg(const StoredImage& image) {
  constexpr std::int64_t kMostToAByte = 8192;
  if (image.bytes.find("\xff\xd9", image.bytes.rfind("\xff\xda")) == std::string_view::npos)
    return image.malformed(image.bytes.size(), "the JPEG is cut short before its end marker");
  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) throw std::bad_alloc();
  const auto damaged = [&](const char* place) {
    return image.malformed(place,
                           std::string("the JPEG cannot be decoded: ") + tjGetErrorStr2(decoder.get()));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(image.bytes.data());
  glm::ivec2 size(0);
  int subsampling = 0;
  int space = 0;
  // The header is read even where its subsampling has no name, which counts as a failure.
  if (tjDecompressHeader3(decoder.get(), data, image.bytes.size(), &size.x, &size.y, &subsampling, &space) !=
          0 &&
      size.x == 0)
    return damaged("image header");
  Result<Pixels> pixels = image.roomFor(size, kMostToAByte);
  if (!pixels) return pixels;
  const bool hasInks = space == TJCS_CMYK || space == TJCS_YCCK;
  if (tjDecompress2(decoder.get(), data, image.bytes.size(), &pixels->data().front().r, size.x, 0, size.y,
                    hasInks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) != 0 &&
      !isHarmless(decoder.get()))
    return damaged("image data");
  if (hasInks) std::ranges::transform(pixels->data(), pixels->data().begin(), colorOfInks);
  return pixels;
}

}  // namespace relief::render
