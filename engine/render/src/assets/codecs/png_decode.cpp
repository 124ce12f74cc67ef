#include <fmt/format.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <csetjmp>
#include <cstring>

#include "assets/codecs/image_formats.hpp"

namespace relief::render {
namespace {

// Before anything is unpacked, and with the place of the fault.
Result<void> checkPngChunks(const StoredImage& image) {
  constexpr std::size_t kFraming = 12;  // A chunk has a length, a type and a checksum.
  for (std::size_t offset = kPngSignature.size();;) {
    const std::string_view rest = image.bytes.substr(offset);
    if (rest.size() < kFraming) return image.malformed(offset, "the PNG is cut short before its IEND chunk");
    const std::size_t length = bigEndian(rest);
    const std::string_view type = rest.substr(4, 4);
    if (!std::ranges::all_of(type, [](unsigned char letter) { return std::isalpha(letter) != 0; })) {
      return image.malformed(offset, "the PNG is damaged: no chunk starts here");
    }
    if (length > rest.size() - kFraming) {
      return image.malformed(offset, fmt::format("the PNG is cut short inside its {} chunk", type));
    }
    const bool decidesPixels = std::isupper(static_cast<unsigned char>(type[0])) != 0 || type == "tRNS";
    const auto* covered = reinterpret_cast<const Bytef*>(rest.data() + 4);
    if (decidesPixels && crc32_z(0, covered, length + 4) != bigEndian(rest.substr(8 + length))) {
      return image.malformed(offset,
                             fmt::format("the PNG is damaged: its {} chunk fails its checksum", type));
    }
    if (type == "IEND") return {};
    offset += length + kFraming;
  }
}

// libpng leaves by a long jump, so all that has a destructor is here and not in `decodeInto`.
class PngDecoder {
 public:
  // `wideRow` is the width of a picture whose low bytes are kept, or 0.
  PngDecoder(std::string_view bytes, std::size_t wideRow) : rest_(bytes), wide_(wideRow) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  [[nodiscard]] const std::string& complaint() const { return complaint_; }

  bool decodeInto(Pixels& pixels) {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) return false;  // NOLINT(cert-err52-cpp)
    png_set_read_fn(png_, this, give);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr,
                                -1);  // This skips every chunk that decides no pixel.
    png_read_info(png_, info_);
    png_set_expand(png_);
    if (wide_.empty()) png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int row = 0; row < passes * pixels.height(); ++row) {
      rowsLeft_ = (passes * pixels.height()) - row - 1;
      Color* const own = &pixels.at(0, row % pixels.height());
      if (wide_.empty()) {
        png_read_row(png_, &own->r, nullptr);
      } else {
        readWideRow(own);
      }
    }
    return true;
  }

 private:
  // A pass of an interlaced picture writes only some pixels, so the others are widened first.
  void readWideRow(Color* row) {
    std::transform(row, row + wide_.size(), wide_.begin(), [](Color pixel) -> WidePixel {
      return {pixel.r, pixel.g, pixel.r,
              pixel.g, pixel.r, static_cast<png_byte>(pixel.a != 0 ? pixel.g : ~pixel.g)};
    });
    png_read_row(png_, wide_.front().data(), nullptr);
    std::ranges::transform(wide_, row, [](const WidePixel& pixel) -> Color {
      const bool isGrey = std::equal(pixel.begin(), pixel.begin() + 4, pixel.begin() + 2);
      return {pixel[0], pixel[1], pixel[0], static_cast<std::uint8_t>(isGrey ? 255 : 0)};
    });
  }

  static void stop(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->complaint_ = message;
    png_longjmp(png, 1);
  }

  // libpng would unpack all that follows the last row, however much that is.
  static void give(png_structp png, png_bytep to, std::size_t count) {
    constexpr std::size_t kMostForLastRow = std::size_t{kMaxImageSide} * 9;
    PngDecoder& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    if (count > self.rest_.size()) png_error(png, "it ends too soon");
    if (self.rowsLeft_ == 0) self.forLastRow_ += count;
    if (self.forLastRow_ > kMostForLastRow) png_error(png, "it has far more data than pixels");
    std::memcpy(to, self.rest_.data(), count);
    self.rest_.remove_prefix(count);
  }

  using WidePixel = std::array<png_byte, 8>;

  std::string_view rest_;
  std::vector<WidePixel> wide_;
  std::string complaint_;
  int rowsLeft_ = 1;
  std::size_t forLastRow_ = 0;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, this, stop, [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Result<Pixels> decodePng(const StoredImage& image, bool keepsLowBytes) {
  constexpr std::int64_t kMostToAByte =
      std::int64_t{1032} * 8;  // This is zlib's best, at one bit to a pixel.
  if (auto checked = checkPngChunks(image); !checked) return fail(checked.error());
  if (image.bytes.substr(8, 8) != std::string_view("\0\0\0\x0dIHDR", 8))
    return image.malformed("byte 8", "the PNG is damaged: it does not start with its header");
  Result<Pixels> pixels =
      image.roomFor({bigEndian(image.bytes.substr(16)), bigEndian(image.bytes.substr(20))}, kMostToAByte);
  if (PngDecoder decoder(image.bytes, keepsLowBytes && pixels ? pixels->width() : 0);
      pixels && !decoder.decodeInto(*pixels))
    return image.malformed("image data", "the PNG is damaged: " + decoder.complaint());
  return pixels;
}

}  // namespace relief::render
