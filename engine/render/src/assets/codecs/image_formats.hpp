// The decoders of the image formats, and what they share.
#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <relief/render/image_file.hpp>

namespace relief::render {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

struct StoredImage {
  [[nodiscard]] tl::unexpected<Error> malformed(std::size_t offset, std::string cause) const;
  [[nodiscard]] tl::unexpected<Error> malformed(const char* place, std::string cause) const;
  // Says that the format needs a CMake option that this build has off.
  [[nodiscard]] tl::unexpected<Error> leftOut(const char* option, const char* format) const;
  // Fails past the limits, and for more pixels than the file could hold at so many to a byte.
  [[nodiscard]] Result<Pixels> roomFor(glm::i64vec2 size, std::int64_t mostToAByte) const;

  std::string_view bytes;
  const std::filesystem::path& name;
  std::int64_t mostPixels;
};

// Returns the number in the first four bytes.
[[nodiscard]] std::uint32_t bigEndian(std::string_view bytes);

// With `keepsLowBytes`, a grey pixel has its high byte in red and its low byte in green. Any other has them
// too, and 0 for its alpha.
[[nodiscard]] Result<Pixels> decodePng(const StoredImage& image, bool keepsLowBytes = false);
[[nodiscard]] Result<Pixels> decodeJpeg(const StoredImage& image);
// Whether the file is a BMP, TGA, GIF or PSD.
[[nodiscard]] bool isForStb(std::string_view bytes);
[[nodiscard]] Result<Pixels> decodeWithStb(const StoredImage& image);

}  // namespace relief::render
