#include "content/tiled/layer_data.hpp"

#include <fmt/format.h>

#include <charconv>

#include "content/io/base64.hpp"
#include "content/io/inflate.hpp"

namespace relief::game {
namespace {

constexpr std::size_t kBytesPerCell = 4;

std::size_t cellCount(glm::ivec2 size) { return static_cast<std::size_t>(size.x) * size.y; }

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
