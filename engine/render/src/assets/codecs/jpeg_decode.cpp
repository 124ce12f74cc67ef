#include "assets/codecs/image_formats.hpp"
#include "relief_options.hpp"

#if RELIEF_WITH_JPEG

// clang-format off: jpeglib.h needs FILE, and jerror.h needs jpeglib.h
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <algorithm>
#include <array>
#include <csetjmp>

namespace relief::render {
namespace {

// Segments are stepped over, since a thumbnail in one has markers of its own. Other data may follow the end.
bool reachesEndMarker(std::string_view bytes) {
  for (std::size_t at = 2; (at = bytes.find('\xff', at)) < bytes.size() - 1;) {
    const auto code = static_cast<unsigned char>(bytes[++at]);
    if (code == 0xd9) return true;
    const bool hasLength = code >= 0xc0 && code != 0xff && (code < 0xd0 || code > 0xd8);
    if (hasLength) at += 1 + bigEndian(bytes.substr(at + 1, 2));
  }
  return false;
}

// Adobe's programs, which make such files, store how little there is of each ink.
Color colorOfInks(Color inks) {
  const auto left = [&](int ink) { return static_cast<std::uint8_t>(((ink * inks.a) + 127) / 255); };
  return {left(inks.r), left(inks.g), left(inks.b)};
}

// libjpeg leaves by a long jump, so all that has a destructor is here and not in the functions that call it.
class JpegDecoder {
 public:
  JpegDecoder() {
    info_.err = jpeg_std_error(&errors_);
    info_.client_data = this;
    errors_.error_exit = stop;
    errors_.emit_message = hear;
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&info_); }

  [[nodiscard]] std::string complaint() const {
    return std::string("the JPEG cannot be decoded: ") + complaint_.data();
  }
  [[nodiscard]] glm::i64vec2 size() const { return {info_.image_width, info_.image_height}; }
  // Huffman codes take a bit at least for each block of 8 by 8.
  [[nodiscard]] std::int64_t mostPixelsToAByte() const { return info_.arith_code != 0 ? 65536 : 512; }

  bool readHeader(std::string_view bytes) {
    if (setjmp(exit_) != 0) return false;  // NOLINT(cert-err52-cpp)
    jpeg_create_decompress(&info_);
    jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&info_, TRUE);
    return true;
  }

  bool decodeInto(Pixels& pixels) {
    if (setjmp(exit_) != 0) return false;  // NOLINT(cert-err52-cpp)
    if (info_.out_color_space != JCS_CMYK) info_.out_color_space = JCS_EXT_RGBA;
    info_.progress = &progress_;
    jpeg_start_decompress(&info_);
    for (int y = 0; y < pixels.height(); ++y) {
      JSAMPROW row = &pixels.at(0, y).r;
      jpeg_read_scanlines(&info_, &row, 1);
    }
    if (info_.out_color_space == JCS_CMYK)
      std::ranges::transform(pixels.data(), pixels.data().begin(), colorOfInks);
    return true;
  }

 private:
  static void stop(j_common_ptr info) {
    JpegDecoder& self = *static_cast<JpegDecoder*>(info->client_data);
    info->err->format_message(info, self.complaint_.data());
    std::longjmp(self.exit_, 1);  // NOLINT(cert-err52-cpp)
  }

  // Cameras and editors cause some of libjpeg's warnings with the picture whole all the same.
  static void hear(j_common_ptr info, int level) {
    constexpr std::array<int, 4> kHarmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM,
                                           JWRN_NOT_SEQUENTIAL};
    if (level < 0 && std::ranges::find(kHarmless, info->err->msg_code) == kHarmless.end()) stop(info);
  }

  // Each scan goes over the whole picture, and a real file has about ten.
  static void countScans(j_common_ptr info) {
    constexpr int kMostScans = 500;
    info->err->msg_code = JERR_BAD_SCAN_SCRIPT;
    info->err->msg_parm.i[0] = kMostScans;
    if (static_cast<JpegDecoder*>(info->client_data)->info_.input_scan_number > kMostScans) stop(info);
  }

  jpeg_decompress_struct info_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{countScans};
  std::jmp_buf exit_{};
  std::array<char, JMSG_LENGTH_MAX> complaint_{};
};

}  // namespace

Result<Pixels> decodeJpeg(const StoredImage& image) {
  if (!reachesEndMarker(image.bytes))
    return image.malformed(image.bytes.size(), "the JPEG is cut short before its end marker");
  JpegDecoder decoder;
  if (!decoder.readHeader(image.bytes)) return image.malformed("image header", decoder.complaint());
  Result<Pixels> pixels = image.roomFor(decoder.size(), decoder.mostPixelsToAByte());
  if (pixels && !decoder.decodeInto(*pixels)) return image.malformed("image data", decoder.complaint());
  return pixels;
}

}  // namespace relief::render

#else

namespace relief::render {

Result<Pixels> decodeJpeg(const StoredImage& image) { return image.leftOut("RELIEF_WITH_JPEG", "JPEG"); }

}  // namespace relief::render

#endif
