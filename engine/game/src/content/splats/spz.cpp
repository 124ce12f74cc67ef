// Niantic's SPZ. Each attribute has a stream of bytes to itself. Up to version 3 the header and the streams
// are one gzip file; version 4 has a plain header and a table of zstd streams.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "content/io/inflate.hpp"
#include "content/splats/splat_formats.hpp"

namespace relief::game {
namespace {

constexpr std::size_t kOldHeaderBytes = 16, kNewHeaderBytes = 32;
constexpr std::array<std::string_view, 6> kStreamNames{"positions", "alphas",    "colours",
                                                       "scales",    "rotations", "harmonics"};
using Streams = std::array<std::string_view, kStreamNames.size()>;

struct SpzHeader {
  std::uint32_t version, count;
  int shDegree, fractionBits;
  bool antialiased;

  [[nodiscard]] std::array<std::size_t, kStreamNames.size()> streamSizes() const {
    const std::size_t n = count;
    return {9 * n, n, 3 * n, 3 * n, (version > 2 ? 4 : 3) * n, 3 * n * render::shCoefficients(shDegree)};
  }
};

SpzHeader readSpzHeader(std::string_view bytes, bool wasGzipped, const Place& place) {
  if (wasGzipped && !bytes.starts_with("NGSP"))
    place.refuse("this gzip file does not hold SPZ splats; unpack it first", ErrorCode::Unsupported);
  if (bytes.size() < kOldHeaderBytes) place.refuse("the file is cut short inside its header");
  const auto flags = littleEndianAt<std::uint8_t>(bytes, 14);
  const SpzHeader header{littleEndianAt<std::uint32_t>(bytes, 4), littleEndianAt<std::uint32_t>(bytes, 8),
                         littleEndianAt<std::uint8_t>(bytes, 12), littleEndianAt<std::uint8_t>(bytes, 13),
                         (flags & 1U) != 0};
  if (header.version < 2 || header.version > 4)
    place.refuse(fmt::format("it has SPZ version {}, and Relief reads 2 to 4", header.version),
                 ErrorCode::Unsupported);
  if (header.version == 4 && wasGzipped) place.refuse("SPZ version 4 is not gzipped; unpack it first");
  expectSplatCount(header.count, place);
  if (header.shDegree > 4)
    place.refuse(fmt::format("its harmonics have degree {}, and SPZ allows 0 to 4", header.shDegree));
  if (header.fractionBits > 24)
    place.refuse(fmt::format("{} of a position's 24 bits cannot be its fraction", header.fractionBits));
  if ((flags & 2U) != 0) place.warn("its extensions are not read, so its axes are taken as stored");
  return header;
}

glm::quat rotationAt(std::string_view stream, std::size_t index, std::uint32_t version) {
  glm::vec3 others;
  std::uint32_t largest = 3;
  if (version == 2) {
    for (int i = 0; i < 3; ++i)
      others[i] = (static_cast<float>(littleEndianAt<std::uint8_t>(stream, (3 * index) + i)) / 127.5f) - 1;
  } else {
    // Under the place of the largest part, a sign and 9 bits for each of the others.
    const auto word = littleEndianAt<std::uint32_t>(stream, 4 * index);
    largest = word >> 30U;
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t field = word >> (20 - (10 * i));
      others[i] =
          static_cast<float>(field & 511U) * (std::sqrt(0.5f) / ((field & 512U) != 0 ? -511.0f : 511.0f));
    }
  }
  const glm::vec4 parts = withLargestPart(others, largest);
  return {parts.w, parts.x, parts.y, parts.z};
}

render::SplatSet decodeStreams(const SpzHeader& header, const Streams& streams, const Place& place) {
  constexpr float kColorScale = 0.15f;
  const auto byte = [&](std::size_t stream, std::size_t at) {
    return static_cast<float>(littleEndianAt<std::uint8_t>(streams.at(stream), at));
  };
  render::SplatSet set = emptySet(header.count, header.shDegree, place);
  set.antialiased = header.antialiased;
  const auto stored = static_cast<std::size_t>(render::shCoefficients(header.shDegree));
  const auto kept = static_cast<std::size_t>(render::shCoefficients(set.shDegree));
  LoadSteps steps(set.splats.size());
  for (std::size_t i = 0; i < set.splats.size(); ++i) {
    steps.nextOfMany();
    render::Splat& splat = set.splats[i];
    for (int axis = 0; axis < 3; ++axis) {
      const std::size_t at = (3 * i) + axis;
      const int fixed = littleEndianAt<std::uint16_t>(streams[0], 3 * at) +
                        (65536 * littleEndianAt<std::int8_t>(streams[0], (3 * at) + 2));
      splat.position[axis] = std::ldexp(static_cast<float>(fixed), -header.fractionBits);
      splat.color[axis] = colorFromDc(((byte(2, at) / 255) - 0.5f) / kColorScale);
      splat.scale[axis] = std::exp((byte(3, at) / 16) - 10);
      for (std::size_t k = 0; k < kept; ++k)
        set.sh[(i * kept) + k][axis] = (byte(5, (3 * ((i * stored) + k)) + axis) / 128) - 1;
    }
    splat.opacity = byte(1, i) / 255;
    splat.rotation = rotationAt(streams[4], i, header.version);
  }
  return set;
}

render::SplatSet readOneStream(const SpzHeader& header, std::string_view bytes, bool isGzipped,
                               const Place& place) {
  const auto sizes = header.streamSizes();
  const std::size_t needed = std::reduce(sizes.begin(), sizes.end(), kOldHeaderBytes);
  const auto expectSize = [&](std::size_t size) {
    if (size < needed)
      place.refuse(fmt::format("it claims {}, which take {} bytes, but the file is cut short at {}",
                               counted(header.count, "splat"), needed, size));
  };
  std::string unpacked;
  if (isGzipped) {
    const std::size_t limit =
        needed + (1U << 20U);  // with room for extensions, so that the checksum is reached
    // A whole gzip file ends with its size. Any other is measured before room is made for it.
    if (const auto stated = littleEndianAt<std::uint32_t>(bytes, bytes.size() - 4);
        stated < needed || stated > limit)
      expectSize(inflatedSize(bytes, limit, "gzip", {place.file, "data"}));
    bytes = unpacked = inflated(bytes, limit, "gzip", {place.file, "data"});
  }
  expectSize(bytes.size());
  Streams streams;
  for (std::size_t i = 0, at = kOldHeaderBytes; i < streams.size(); at += sizes.at(i++))
    streams.at(i) = bytes.substr(at, sizes.at(i));
  return decodeStreams(header, streams, place);
}

render::SplatSet readZstdStreams(const SpzHeader& header, std::string_view bytes, const Place& place) {
  constexpr std::size_t kTableRowBytes = 16;
  if (bytes.size() < kNewHeaderBytes) place.refuse("the file is cut short inside its header");
  const auto sizes = header.streamSizes();
  const std::size_t count = littleEndianAt<std::uint8_t>(bytes, 15);
  const std::size_t table = littleEndianAt<std::uint32_t>(bytes, 16);
  const auto wanted =
      static_cast<std::size_t>(std::ranges::count_if(sizes, [](std::size_t size) { return size > 0; }));
  if (count < wanted)
    place.refuse(fmt::format("it lists {}, and its splats need {}", counted(count, "stream"), wanted));
  std::size_t at = table + (count * kTableRowBytes);
  if (table < kNewHeaderBytes || at > bytes.size())
    place.refuse("the file is cut short before the end of its table of streams");

  std::array<std::string, kStreamNames.size()> unpacked;
  Streams streams;
  for (std::size_t i = 0; i < wanted; ++i) {
    const Place stream{place.file, fmt::format("byte {}, the stream of {}", at, kStreamNames.at(i))};
    const auto packedSize = littleEndianAt<std::uint64_t>(bytes, table + (i * kTableRowBytes));
    const auto expectSize = [&](std::uint64_t size) {
      if (size != sizes.at(i))
        stream.refuse(fmt::format("the header claims {}, which take {} bytes here, but it has {}",
                                  counted(header.count, "splat"), sizes.at(i), size));
    };
    if (packedSize > bytes.size() - at)
      stream.refuse(fmt::format("the file is cut short: {} of its {} are left", bytes.size() - at,
                                counted(packedSize, "byte")));
    expectSize(littleEndianAt<std::uint64_t>(bytes, table + (i * kTableRowBytes) + 8));
    streams.at(i) = unpacked.at(i) = fromZstd(bytes.substr(at, packedSize), sizes.at(i), stream);
    expectSize(streams.at(i).size());
    at += packedSize;
  }
  return decodeStreams(header, streams, place);
}

}  // namespace

render::SplatSet readSpz(const std::filesystem::path& file, std::string_view bytes) {
  const Place place{file, "header"};
  const bool isGzipped = !bytes.starts_with("NGSP");
  const SpzHeader header = readSpzHeader(
      isGzipped ? inflated(bytes, kOldHeaderBytes, "gzip", {file, "data"}) : bytes, isGzipped, place);
  return header.version == 4 ? readZstdStreams(header, bytes, place)
                             : readOneStream(header, bytes, isGzipped, place);
}

}  // namespace relief::game
