#include "content/io/inflate.hpp"

#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

#include "relief_options.hpp"

#if RELIEF_WITH_ZSTD
#include <zstd.h>
#endif

namespace relief::game {
namespace {

constexpr std::size_t kStride = std::size_t{1} << 16;  // output grows by this, so a false size costs nothing

// Returns the size. With no `bytes` to fill, it only counts.
std::size_t inflateInto(std::string* bytes, std::string_view packed, std::size_t limit,
                        std::string_view format, const Place& place) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  constexpr int kEitherHeader = 15 + 32;
  if (inflateInit2(&stream, kEitherHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
  std::string piece(kStride, 0);
  for (int status = Z_OK; status != Z_STREAM_END && stream.total_out <= limit;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = kStride;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) place.refuse(fmt::format("the {} data is cut short", format));
    if (status != Z_OK && status != Z_STREAM_END) {
      place.refuse(fmt::format("the {} data is damaged: {}", format,
                               stream.msg != nullptr ? stream.msg : "unknown cause"));
    }
    if (bytes != nullptr) bytes->append(piece, 0, kStride - stream.avail_out);
  }
  return stream.total_out;
}

}  // namespace

std::string inflated(std::string_view packed, std::size_t limit, std::string_view format,
                     const Place& place) {
  std::string bytes;
  inflateInto(&bytes, packed, limit, format, place);
  return bytes;
}

std::size_t inflatedSize(std::string_view packed, std::size_t limit, std::string_view format,
                         const Place& place) {
  return inflateInto(nullptr, packed, limit, format, place);
}

#if RELIEF_WITH_ZSTD

std::string fromZstd(std::string_view packed, std::size_t limit, const Place& place) {
  const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                          ZSTD_freeDStream);
  if (!stream) throw std::bad_alloc();
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  std::string bytes;
  for (std::size_t remaining = 1; remaining != 0 && bytes.size() <= limit;) {
    const std::size_t done = bytes.size();
    bytes.resize(done + kStride);
    ZSTD_outBuffer output{bytes.data(), bytes.size(), done};
    remaining = ZSTD_decompressStream(stream.get(), &output, &input);
    if (ZSTD_isError(remaining) != 0)
      place.refuse(fmt::format("the zstd data is damaged: {}", ZSTD_getErrorName(remaining)));
    if (remaining != 0 && output.pos < output.size && input.pos == input.size)
      place.refuse("the zstd data is cut short");
    bytes.resize(output.pos);
  }
  return bytes;
}

#else

std::string fromZstd(std::string_view /*packed*/, std::size_t /*limit*/, const Place& place) {
  place.refuseWithout("RELIEF_WITH_ZSTD", "zstd data");
}

#endif

}  // namespace relief::game
