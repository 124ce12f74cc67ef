#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>
#include <relief/core/file.hpp>
#include <relief/game/splat_file.hpp>

#include "content/gltf/gltf_file.hpp"
#include "content/optional_readers.hpp"
#include "content/splats/ply.hpp"
#include "content/splats/splat_formats.hpp"

namespace relief::game {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRecordBytes = 32;  // of a .splat file

enum class SplatFormat : std::uint8_t { None, Ply, Spz, SogZip, SogFolder, Bare };

bool isSogMeta(const fs::path& file, std::string_view bytes) {
  // Most JSON is a level, which should not be parsed twice. A meta.json holds at most a few codebooks.
  constexpr std::size_t kLargestMeta = 1 << 22;
  if (bytes.size() > kLargestMeta) return false;
  const Source source(file, std::string(bytes));
  const auto mentions = [&](std::string_view key) { return source.text().find(key) != std::string::npos; };
  if (!trimmed(source.text()).starts_with('{') || !(mentions("\"means\"") || mentions("\"lodLevels\"")))
    return false;
  const JsonDocument meta(source, kDeepestTiledJson);
  return !meta.has("relief") && (meta.has("means") || meta.has("lodLevels"));
}

SplatFormat formatOf(const fs::path& file, std::string_view bytes) {
  if (isPly(bytes)) return SplatFormat::Ply;
  const bool namedBare = lowerCase(file.extension().string()) == ".splat";
  // The first float of a .splat file can start as gzip does.
  const bool isGzip = bytes.starts_with("\x1f\x8b\x08") && (!namedBare || bytes.size() % kRecordBytes != 0);
  if (bytes.starts_with("NGSP") || isGzip) return SplatFormat::Spz;
  if (bytes.starts_with("PK\x03\x04")) return SplatFormat::SogZip;
  if (namedBare) return SplatFormat::Bare;
  return isSogMeta(file, bytes) ? SplatFormat::SogFolder : SplatFormat::None;
}

// A .splat file is just records: a position and scales as floats, then a colour and a quaternion as bytes.
render::SplatSet readBareSplats(const fs::path& file, std::string_view bytes) {
  const std::size_t count = bytes.size() / kRecordBytes;
  const Place end{file, fmt::format("byte {}", count * kRecordBytes)};
  if (bytes.empty()) end.refuse("the file is empty");
  if (const std::size_t left = bytes.size() % kRecordBytes; left != 0)
    end.refuse(fmt::format("the file is cut short: its last splat has {} of {} bytes", left, kRecordBytes));
  render::SplatSet set = emptySet(count, 0, {file, ""});
  for (std::size_t at = 0; render::Splat & splat : set.splats) {
    const glm::vec4 color = glm::vec4(littleEndianAt<glm::u8vec4>(bytes, at + 24)) / 255.0f;
    splat = {littleEndianAt<glm::vec3>(bytes, at), littleEndianAt<glm::vec3>(bytes, at + 12),
             fromWxyz(glm::vec4(littleEndianAt<glm::u8vec4>(bytes, at + 28)) / 128.0f - 1.0f), color,
             color.a};
    at += kRecordBytes;
  }
  return set;
}

void dropNonFinite(render::SplatSet& set, const fs::path& file) {
  const auto colors = static_cast<std::size_t>(render::shCoefficients(set.shDegree));
  const std::size_t count = set.splats.size();
  std::size_t kept = 0;
  std::size_t firstDropped = count;
  for (std::size_t i = 0; i < count; ++i) {
    if (!render::isFinite(set, i)) {
      firstDropped = std::min(firstDropped, i);
    } else if (kept++ != i) {
      set.splats[kept - 1] = set.splats[i];
      std::copy_n(set.sh.data() + (i * colors), colors, set.sh.data() + ((kept - 1) * colors));
    }
  }
  if (kept == count) return;
  set.splats.resize(kept);
  set.sh.resize(kept * colors);
  Place{file, fmt::format("splat {}", firstDropped)}.warn(
      fmt::format("dropped {} of {} for a number that is not finite; this is the first", count - kept,
                  counted(count, "splat")));
}

}  // namespace

void expectSplatCount(std::uint64_t count, const Place& place) {
  if (count > render::kMaxSplats)
    place.refuse(fmt::format("{} splats are past the limit of {}", count, render::kMaxSplats),
                 ErrorCode::Unsupported);
}

render::SplatSet emptySet(std::size_t count, int shDegree, const Place& place) {
  expectSplatCount(count, place);
  if (shDegree > render::kMaxShDegree)
    place.warn(fmt::format("its spherical harmonics have degree {}; only those up to 3 are drawn", shDegree));
  render::SplatSet set{.splats = std::vector<render::Splat>(count),
                       .shDegree = std::min(shDegree, render::kMaxShDegree)};
  set.sh.resize(count * render::shCoefficients(set.shDegree));
  return set;
}

glm::vec4 withLargestPart(glm::vec3 others, unsigned place) {
  glm::vec4 parts(std::sqrt(std::max(1 - glm::dot(others, others), 0.0f)));
  for (int i = 0; i < 3; ++i) parts[i < static_cast<int>(place) ? i : i + 1] = others[i];
  return parts;
}

fs::path entryFileOf(const fs::path& file) {
  std::error_code ignored;
  const fs::path meta = file / "meta.json";
  return fs::is_regular_file(meta, ignored) ? meta : file;
}

bool holdsSplats(const fs::path& file, std::string_view bytes) {
  return formatOf(file, bytes) != SplatFormat::None;
}

render::SplatSet decodeSplats(const fs::path& file, std::string bytes) {
  expectSplatReaders(file);
  render::SplatSet set;
  switch (formatOf(file, bytes)) {
    case SplatFormat::Ply: set = readPlySplats(file, bytes); break;
    case SplatFormat::Spz: set = readSpz(file, bytes); break;
    case SplatFormat::SogZip: set = readSogZip(file, bytes); break;
    case SplatFormat::SogFolder: set = readSogFolder(Source(file, std::move(bytes))); break;
    case SplatFormat::Bare: set = readBareSplats(file, bytes); break;
    case SplatFormat::None:
      if (isGlb(bytes) || mentionsGltfSplats(bytes)) {
        set = decodeGltfSplats(file, std::move(bytes));
        break;
      }
      Place{file, "byte 0"}.refuse(
          bytes.empty() ? "the file is empty"
                        : "not a file of splats: PLY, SPZ, SOG, glTF, or one whose name ends in .splat");
  }
  dropNonFinite(set, file);
  return set;
}

Result<render::SplatSet> readSplats(const fs::path& file) {
  return guardedLoad(file, [entry = entryFileOf(file)] {
    return readFile(entry).map([&](std::string&& bytes) { return decodeSplats(entry, std::move(bytes)); });
  });
}

}  // namespace relief::game
