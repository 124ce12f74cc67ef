#include <fmt/format.h>
#include <webp/decode.h>
#include <zlib.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

// Static, so that a game can compile stb_image too.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#ifdef __clang_analyzer__
#undef STB_IMAGE_STATIC
#undef STB_IMAGE_IMPLEMENTATION  // the library's code is not the analyser's business
#endif
#include <stb_image.h>

namespace relief::render {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view kJpegSignature = "\xff\xd8\xff";

std::uint32_t bigEndian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = (value << 8U) | static_cast<unsigned char>(byte);
  return value;
}

tl::unexpected<Error> malformed(const std::filesystem::path& name, std::size_t offset, std::string cause) {
  return fail(ErrorCode::Malformed, name, fmt::format("byte {}", offset), std::move(cause));
}

// stb_image reads no checksums, so it would turn a damaged PNG into a wrong picture.
Result<void> checkPngChunks(std::string_view bytes, const std::filesystem::path& name) {
  constexpr std::size_t kFraming = 12;  // length, type and checksum
  for (std::size_t offset = kPngSignature.size();;) {
    const std::string_view rest = bytes.substr(offset);
    if (rest.size() < kFraming) return malformed(name, offset, "the PNG is cut short before its IEND chunk");
    const std::size_t length = bigEndian(rest);
    const std::string_view type = rest.substr(4, 4);
    if (!std::ranges::all_of(type, [](unsigned char letter) { return std::isalpha(letter) != 0; })) {
      return malformed(name, offset, "the PNG is damaged: no chunk starts here");
    }
    if (length > rest.size() - kFraming) {
      return malformed(name, offset, fmt::format("the PNG is cut short inside its {} chunk", type));
    }
    const bool decidesPixels = std::isupper(static_cast<unsigned char>(type[0])) != 0 || type == "tRNS";
    const auto* covered = reinterpret_cast<const Bytef*>(rest.data() + 4);
    if (decidesPixels && crc32_z(0, covered, length + 4) != bigEndian(rest.substr(8 + length))) {
      return malformed(name, offset,
                       fmt::format("the PNG is damaged: its {} chunk fails its checksum", type));
    }
    if (type == "IEND") return {};
    offset += length + kFraming;
  }
}

bool isWebp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

Result<void> checkSize(glm::ivec2 size, std::int64_t mostPixels, const std::filesystem::path& name) {
  mostPixels = std::min(mostPixels, kMaxImagePixels);
  if (std::max(size.x, size.y) <= kMaxImageSide && std::int64_t{size.x} * size.y <= mostPixels) return {};
  return fail(ErrorCode::Unsupported, name, "image header",
              fmt::format("{}x{} is past the limit of {} a side and {} pixels", size.x, size.y, kMaxImageSide,
                          mostPixels));
}

Result<Pixels> decodeWebp(std::string_view bytes, const std::filesystem::path& name,
                          std::int64_t mostPixels) {
  const std::string backwards(bytes.rend() - 8, bytes.rend() - 4);
  if (const std::size_t length = std::size_t{bigEndian(backwards)} + 8; length > bytes.size())
    return malformed(name, bytes.size(),
                     fmt::format("the WebP is cut short: its header gives {} bytes", length));
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK)
    return fail(ErrorCode::Malformed, name, "image header", "the WebP is damaged");
  if (features.has_animation != 0)
    return fail(ErrorCode::Unsupported, name, "image header", "an animated WebP is not read");
  if (auto checked = checkSize({features.width, features.height}, mostPixels, name); !checked)
    return fail(checked.error());
  Pixels pixels({features.width, features.height});
  if (WebPDecodeRGBAInto(data, bytes.size(), &pixels.data().front().r, pixels.data().size_bytes(),
                         4 * features.width) == nullptr)
    return fail(ErrorCode::Malformed, name, "image data", "the WebP is damaged");
  return pixels;
}

}  // namespace

bool isImage(std::string_view bytes) {
  return bytes.starts_with(kPngSignature) || bytes.starts_with(kJpegSignature) || isWebp(bytes);
}

Result<Pixels> decodeImage(std::string_view bytes, const std::filesystem::path& name,
                           std::int64_t mostPixels) {
  if (!isImage(bytes))
    return malformed(name, 0, bytes.empty() ? "the file is empty" : "not a PNG, JPEG or WebP image");
  if (bytes.size() > kMaxFileBytes)
    return fail(ErrorCode::Unsupported, name, "", "the image file is over 1 GiB");
  if (isWebp(bytes)) return decodeWebp(bytes, name, mostPixels);
  if (bytes.starts_with(kPngSignature)) {
    if (auto checked = checkPngChunks(bytes, name); !checked) return fail(checked.error());
  } else if (const std::size_t scan = bytes.rfind("\xff\xda");
             bytes.find("\xff\xd9", scan) == std::string_view::npos) {
    return malformed(name, bytes.size(), "the JPEG is cut short before its end marker");
  }

  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int length = static_cast<int>(bytes.size());
  glm::ivec2 size;
  if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) == 0) {
    return fail(ErrorCode::Malformed, name, "image header", "it is damaged, or gives a size past all limits");
  }
  if (auto checked = checkSize(size, mostPixels, name); !checked) return fail(checked.error());
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, 4), stbi_image_free);
  if (!decoded) {
    const char* reason = stbi_failure_reason();
    return fail(ErrorCode::Malformed, name, "image data",
                reason != nullptr ? reason : "it cannot be decoded");
  }
  Pixels pixels(size);
  std::memcpy(static_cast<void*>(pixels.data().data()), decoded.get(), pixels.data().size_bytes());
  return pixels;
}

Result<Pixels> readImage(const std::filesystem::path& file) {
  return readFile(file).and_then([&](const std::string& bytes) { return decodeImage(bytes, file); });
}

}  // namespace relief::render
