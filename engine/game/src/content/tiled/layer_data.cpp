#include "content/tiled/layer_data.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <charconv>

#define ZLIB_CONST
#include <zlib.h>

#include "content/base64.hpp"

namespace relief::game {
namespace {

constexpr std::size_t kBytesPerCell = 4;
constexpr std::size_t kStride = std::size_t{1} << 16;  // output grows by this, so a false size costs nothing

std::size_t cellCount(glm::ivec2 size) { return static_cast<std::size_t>(size.x) * size.y; }

// Both stop once they are past `limit`.
std::string inflated(std::string_view packed, std::size_t limit, std::string_view format,
                     const Place& place) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  constexpr int kEitherHeader = 15 + 32;
  if (inflateInit2(&stream, kEitherHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
  std::string bytes;
  for (int status = Z_OK; status != Z_STREAM_END && bytes.size() <= limit; bytes.resize(stream.total_out)) {
    bytes.resize(stream.total_out + kStride);
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + stream.total_out);
    stream.avail_out = kStride;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) place.refuse(fmt::format("the {} data is cut short", format));
    if (status != Z_OK && status != Z_STREAM_END) {
      place.refuse(fmt::format("the {} data is damaged: {}", format,
                               stream.msg != nullptr ? stream.msg : "unknown cause"));
    }
  }
  return bytes;
}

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

}  // namespace

void expectCellCount(std::size_t found, glm::ivec2 size, const Place& place) {
  if (found < cellCount(size)) {
    place.refuse(fmt::format("the data is cut short: it has {} of the {} that {}x{} needs", found,
                             counted(cellCount(size), "cell"), size.x, size.y));
  }
  if (found > cellCount(size)) {
    place.refuse(fmt::format("the data has more than the {} of {}x{}", counted(cellCount(size), "cell"),
                             size.x, size.y));
  }
}

std::vector<Gid> cellsFromCsv(std::string_view text, glm::ivec2 size, const Place& place) {
  std::vector<Gid> cells;
  cells.reserve(std::min(cellCount(size), (text.size() / 2) + 1));
  for (text = trimmed(text); !text.empty() && cells.size() <= cellCount(size);) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::string_view field = trimmed(text.substr(0, comma));
    Gid gid;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), gid.bits);
    if (error != std::errc{} || end != field.data() + field.size()) {
      const std::size_t width = std::max(size.x, 1);
      place.refuse(fmt::format("column {}, row {}: {} is not a tile number", cells.size() % width,
                               cells.size() / width, inQuotes(field)));
    }
    cells.push_back(gid);
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  expectCellCount(cells.size(), size, place);
  return cells;
}

std::vector<Gid> cellsFromBase64(std::string_view text, std::string_view compression, glm::ivec2 size,
                                 const Place& place) {
  auto decoded = decodeBase64(text);
  if (!decoded)
    place.refuse(fmt::format("the data is not base64 from {} on",
                             inQuotes(trimmed(text.substr(decoded.error(), 12)))));
  std::string bytes = std::move(*decoded);
  const std::size_t limit = cellCount(size) * kBytesPerCell;
  if (compression == "zlib" || compression == "gzip") {
    bytes = inflated(bytes, limit, compression, place);
  } else if (compression == "zstd") {
    bytes = fromZstd(bytes, limit, place);
  } else if (!compression.empty()) {
    place.refuse(fmt::format("the compression {} is not zlib, gzip or zstd", inQuotes(compression)),
                 ErrorCode::Unsupported);
  }
  expectCellCount(bytes.size() > limit ? cellCount(size) + 1 : bytes.size() / kBytesPerCell, size, place);

  std::vector<Gid> cells(cellCount(size));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    cells[i / kBytesPerCell].bits |= std::uint32_t{static_cast<unsigned char>(bytes[i])}
                                     << (8 * (i % kBytesPerCell));
  }
  return cells;
}

}  // namespace relief::game
