#include <png.h>

#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

namespace relief::render {
namespace {

// Past this many pixels, compressing well takes seconds.
constexpr std::size_t kLargePicture = std::size_t{1} << 22;

Result<std::string> encodeAs(png_uint_32 format, const Pixels& pixels, const void* values) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = pixels.width();
  image.height = pixels.height();
  image.format = format;
  image.flags = pixels.data().size() > kLargePicture ? PNG_IMAGE_FLAG_FAST : 0;
  // Room for the worst case, left uninitialised so that only the part that is written takes memory.
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): its size is known only now, and it is not to be cleared
  const auto room = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&image, room.get(), &size, 0, values, 0, nullptr) == 0) {
    return fail(ErrorCode::InvalidArgument, "", "", std::string("cannot encode a PNG: ") + image.message);
  }
  return std::string(room.get(), size);
}

}  // namespace

Result<std::string> encodePng(const Pixels& pixels) {
  return encodeAs(PNG_FORMAT_RGBA, pixels, pixels.data().data());
}

Result<std::string> encodeDepthMap(const Pixels& depths) {
  std::vector<std::uint16_t> values;
  values.reserve(depths.data().size());
  for (const Color pixel : depths.data())
    values.push_back(static_cast<std::uint16_t>((pixel.r << 8U) | pixel.g));
  return encodeAs(PNG_FORMAT_LINEAR_Y, depths, values.data());
}

Result<void> writePng(const std::filesystem::path& file, const Pixels& pixels) {
  const auto bytes = encodePng(pixels);
  if (!bytes) return fail(bytes.error().code(), file, "", std::string(bytes.error().cause()));
  return writeFile(file, *bytes);
}

}  // namespace relief::render
