#include "support/splat_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <webp/encode.h>
#include <zip.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <glm/glm.hpp>
#include <relief/core/file.hpp>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using render::Splat;
using render::SplatSet;

template <class Number>
void put(std::string& bytes, Number value, bool bigEndian = false) {
  auto parts = std::bit_cast<std::array<char, sizeof(Number)>>(value);
  if (bigEndian) std::ranges::reverse(parts);
  bytes.append(parts.data(), parts.size());
}

std::uint32_t steps(float value, float low, float high, std::uint32_t most) {
  return std::lround(std::clamp((value - low) / (high - low), 0.0f, 1.0f) * static_cast<float>(most));
}
std::uint8_t byteOf(float value, float low, float high) { return steps(value, low, high, 255); }
Color pixelOf(glm::vec3 values, float low, float high, std::uint8_t alpha = 255) {
  return {byteOf(values.x, low, high), byteOf(values.y, low, high), byteOf(values.z, low, high), alpha};
}

glm::vec3 dcOf(const Splat& splat) { return (splat.color - 0.5f) / 0.28209479f; }
float logitOf(const Splat& splat) { return std::log(splat.opacity / (1 - splat.opacity)); }
glm::vec4 wxyzOf(const Splat& splat) {
  return {splat.rotation.w, splat.rotation.x, splat.rotation.y, splat.rotation.z};
}
int coefficientsOf(const SplatSet& set) { return render::shCoefficients(set.shDegree); }
float restOf(const SplatSet& set, std::size_t splat, int index) {
  return set.sh[(splat * coefficientsOf(set)) + (index % coefficientsOf(set))][index / coefficientsOf(set)];
}

// The place of a quaternion's largest part, and the other three once that is positive.
std::pair<std::uint32_t, glm::vec3> smallestThree(glm::vec4 parts) {
  int largest = 0;
  for (int i = 1; i < 4; ++i) largest = std::abs(parts[i]) > std::abs(parts[largest]) ? i : largest;
  parts = glm::normalize(parts) * glm::sign(parts[largest]);
  return {static_cast<std::uint32_t>(largest),
          {parts[largest > 0 ? 0 : 1], parts[largest > 1 ? 1 : 2], parts[largest > 2 ? 2 : 3]}};
}

std::string gzipped(std::string bytes) {
  std::string packed(bytes.size() + 1024, 0);
  z_stream stream{};
  deflateInit2(&stream, 6, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string webpOf(const Pixels& pixels) {
  std::uint8_t* data = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(&pixels.data().front().r, pixels.width(), pixels.height(),
                                                  4 * pixels.width(), &data);
  std::string bytes(data, data + size);
  WebPFree(data);
  return bytes;
}

std::array<std::string, 6> spzStreamsOf(const SplatSet& set, int version) {
  std::array<std::string, 6> streams;
  for (const Splat& splat : set.splats) {
    const glm::vec4 xyzw(splat.rotation.x, splat.rotation.y, splat.rotation.z, splat.rotation.w);
    auto [word, others] = smallestThree(xyzw);
    for (int i = 0; i < 3; ++i) {
      put<std::int32_t>(streams[0], std::lround(splat.position[i] * 4096));
      streams[0].pop_back();
      put(streams[2], byteOf(dcOf(splat)[i] * 0.15f, -0.5f, 0.5f));
      put(streams[3], byteOf(std::log(splat.scale[i]), -10, (255.0f / 16) - 10));
      if (version == 2) put(streams[4], byteOf(glm::normalize(xyzw)[i] * glm::sign(xyzw.w), -1, 1));
      word = (word << 10U) | (others[i] < 0 ? 512 : 0) | steps(std::abs(others[i]), 0, std::sqrt(0.5f), 511);
    }
    put(streams[1], byteOf(splat.opacity, 0, 1));
    if (version > 2) put(streams[4], word);
  }
  for (const glm::vec3 color : set.sh) {
    for (int i = 0; i < 3; ++i) put(streams[5], byteOf(color[i], -1, 127.0f / 128));
  }
  return streams;
}

}  // namespace

std::string plyOf(const SplatSet& set, const std::string& format) {
  std::vector<std::string> names{"opacity", "rot_3", "rot_2", "rot_1", "rot_0", "nx"};
  for (int i = 0; i < 3; ++i)
    names.insert(names.end(),
                 {fmt::format("scale_{}", i), std::string(1, "xyz"[i]), fmt::format("f_dc_{}", i)});
  for (int i = 3 * coefficientsOf(set); i-- > 0;) names.push_back(fmt::format("f_rest_{}", i));
  std::string bytes = fmt::format(
      "ply\nformat {} 1.0\ncomment made by a test\nelement camera 1\nproperty list uchar short lens\n"
      "element vertex {}\nproperty double {}\nproperty float {}\nend_header\n",
      format, set.splats.size(), names[0], fmt::join(names.begin() + 1, names.end(), "\nproperty float "));
  const bool isText = format == "ascii";
  bytes += isText ? "2 35 50\n" : "\x02\n\n\n\n";
  for (std::size_t s = 0; s < set.splats.size(); ++s) {
    const Splat& splat = set.splats[s];
    std::vector<float> row{logitOf(splat),   splat.rotation.z, splat.rotation.y,
                           splat.rotation.x, splat.rotation.w, 0};
    for (int i = 0; i < 3; ++i)
      row.insert(row.end(), {std::log(splat.scale[i]), splat.position[i], dcOf(splat)[i]});
    for (int i = 3 * coefficientsOf(set); i-- > 0;) row.push_back(restOf(set, s, i));
    if (isText) {
      bytes += fmt::format("{}\n", fmt::join(row, " "));
      continue;
    }
    put<double>(bytes, row[0], format == "binary_big_endian");
    for (const float value : std::span(row).subspan(1)) put(bytes, value, format == "binary_big_endian");
  }
  return bytes;
}

std::string compressedPlyOf(const SplatSet& set) {
  const std::size_t chunks = (set.splats.size() + 255) / 256;
  const bool later = set.shDegree > 0;
  std::string bytes = fmt::format("ply\nformat binary_little_endian 1.0\nelement chunk {}\n", chunks);
  for (const char* name : {"min_", "max_", "min_scale_", "max_scale_"})
    bytes += fmt::format("property float {0}x\nproperty float {0}y\nproperty float {0}z\n", name);
  for (const char* name : {"min_", "max_"})
    bytes +=
        later ? fmt::format("property float {0}r\nproperty float {0}g\nproperty float {0}b\n", name) : "";
  bytes += fmt::format("element vertex {}\n", set.splats.size());
  for (const char* name : {"position", "rotation", "scale", "color"})
    bytes += fmt::format("property uint packed_{}\n", name);
  if (later) bytes += fmt::format("element sh {}\n", set.splats.size());
  for (int i = 0; i < 3 * coefficientsOf(set); ++i) bytes += fmt::format("property uchar f_rest_{}\n", i);
  bytes += "end_header\n";

  // Each chunk has ranges of its own.
  const auto endsOf = [](std::size_t chunk) {
    const float more = static_cast<float>(chunk) / 4;
    return std::array{-1 - more, 1.0f, -6.0f, more - 2, -0.25f, 1 + more};
  };
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    for (int i = 0; i < (later ? 18 : 12); ++i) put(bytes, endsOf(chunk).at(i / 3));
  }
  for (std::size_t s = 0; const Splat& splat : set.splats) {
    const auto ends = endsOf(s++ / 256);
    const auto packed = [](glm::vec3 v, float low, float high) {
      return (steps(v.x, low, high, 2047) << 21U) | (steps(v.y, low, high, 1023) << 11U) |
             steps(v.z, low, high, 2047);
    };
    auto [word, others] = smallestThree(wxyzOf(splat));
    for (int i = 0; i < 3; ++i)
      word = (word << 10U) | steps(others[i], -std::sqrt(0.5f), std::sqrt(0.5f), 1023);
    put(bytes, packed(splat.position, ends[0], ends[1]));
    put(bytes, word);
    put(bytes, packed(glm::log(splat.scale), ends[2], ends[3]));
    put(bytes, pixelOf(splat.color, later ? ends[4] : 0, later ? ends[5] : 1, byteOf(splat.opacity, 0, 1)),
        true);
  }
  for (std::size_t s = 0; s < set.splats.size(); ++s) {
    for (int i = 0; i < 3 * coefficientsOf(set); ++i)
      put(bytes, static_cast<std::uint8_t>((restOf(set, s, i) + 4) * 32));
  }
  return bytes;
}

std::string bareSplatsOf(const SplatSet& set) {
  std::string bytes;
  for (const Splat& splat : set.splats) {
    put(bytes, splat.position);
    put(bytes, splat.scale);
    put(bytes, pixelOf(splat.color, 0, 1, byteOf(splat.opacity, 0, 1)));
    for (int i = 0; i < 4; ++i) put(bytes, byteOf(glm::normalize(wxyzOf(splat))[i], -1, 127.0f / 128));
  }
  return bytes;
}

std::string spzOf(const SplatSet& set, int version, std::uint32_t claimed) {
  const std::array<std::string, 6> all = spzStreamsOf(set, version);
  const auto streams = std::span(all).first(set.shDegree > 0 ? 6 : 5);
  std::string bytes = "NGSP";
  put(bytes, version);
  put<std::uint32_t>(bytes, claimed > 0 ? claimed : set.splats.size());
  for (const int byte :
       {set.shDegree, 12, set.antialiased ? 1 : 0, version == 4 ? static_cast<int>(streams.size()) : 0})
    put<std::uint8_t>(bytes, byte);
  if (version != 4) return gzipped(fmt::format("{}{}", bytes, fmt::join(streams, "")));

  put(bytes, 32);
  bytes.resize(32);
  std::string body;
  for (const std::string& stream : streams) {
    std::string packed(ZSTD_compressBound(stream.size()), 0);
    packed.resize(ZSTD_compress(packed.data(), packed.size(), stream.data(), stream.size(), 3));
    put<std::uint64_t>(bytes, packed.size());
    put<std::uint64_t>(bytes, stream.size());
    body += packed;
  }
  return bytes + body;
}

NamedFiles sogOf(const SplatSet& set, int version) {
  const int count = static_cast<int>(set.splats.size());
  std::map<std::string, Pixels> images;
  const auto pixel = [&](const char* name, int index) -> Color& {
    return images.try_emplace(name, glm::ivec2(20, (count / 20) + 1), kBlack).first->second.data()[index];
  };
  const int coefficients = coefficientsOf(set);
  if (coefficients > 0)
    images.try_emplace("centroids", glm::ivec2(64 * coefficients, (count / 64) + 1), kBlack);
  for (int s = 0; s < count; ++s) {
    const Splat& splat = set.splats[s];
    glm::uvec3 place;
    for (int i = 0; i < 3; ++i)
      place[i] =
          steps(std::copysign(std::log1p(std::abs(splat.position[i])), splat.position[i]), -1 - i, 1, 65535);
    pixel("means_l", s) = pixelOf(place % 256U, 0, 255);
    pixel("means_u", s) = pixelOf(place / 256U, 0, 255);
    const auto [largest, others] = smallestThree(wxyzOf(splat));
    pixel("quats", s) = pixelOf(others, -std::sqrt(0.5f), std::sqrt(0.5f), 252 + largest);
    pixel("scales", s) = pixelOf(glm::log(splat.scale), -6, -2);
    pixel("sh0", s) = pixelOf(dcOf(splat), -2, 2,
                              version == 1 ? byteOf(logitOf(splat), -5, 5) : byteOf(splat.opacity, 0, 1));
    const int label = count - 1 - s;
    if (coefficients > 0)
      pixel("labels", s) = pixelOf(glm::vec3(glm::ivec3(label % 256, label / 256, 0)), 0, 255);
    for (int k = 0; k < coefficients; ++k)
      images.at("centroids").at((label % 64 * coefficients) + k, label / 64) =
          pixelOf(set.sh[(s * coefficients) + k], -1, 1);
  }

  const auto values = [&](float low, float high, const char* ranges) {
    std::vector<float> codebook(256);
    for (int i = 0; i < 256; ++i) codebook[i] = glm::mix(low, high, static_cast<float>(i) / 255);
    return version == 1 ? ranges : fmt::format(R"("codebook": [{}])", fmt::join(codebook, ", "));
  };
  std::string meta =
      version == 1 ? "{" : fmt::format(R"({{"version": {}, "asset": {{}}, "count": {},)", version, count);
  meta += fmt::format(R"(
"means": {{"shape": [{}, 3], "mins": [-1, -2, -3], "maxs": [1, 1, 1], "files": ["means_l.webp", "means_u.webp"]}},
"scales": {{{}, "files": ["scales.webp"]}},
"quats": {{"files": ["quats.webp"]}},
"sh0": {{{}, "files": ["sh0.webp"]}})",
                      count, values(-6, -2, R"("mins": [-6, -6, -6], "maxs": [-2, -2, -2])"),
                      values(-2, 2, R"("mins": [-2, -2, -2, -5], "maxs": [2, 2, 2, 5])"));
  if (coefficients > 0)
    meta += fmt::format(R"(, "shN": {{{}, "files": ["centroids.webp", "labels.webp"]}})",
                        values(-1, 1, R"("mins": -1, "maxs": 1)"));
  NamedFiles files{{"meta.json", meta + "}"}};
  for (const auto& [name, image] : images) files[name + ".webp"] = webpOf(image);
  return files;
}

std::string zipOf(const NamedFiles& files, const std::string& folder) {
  const Folder scratch;
  const std::filesystem::path path = scratch.path() / "files.zip";
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files)
    zip_file_add(archive, (folder + name).c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                 0);
  REQUIRE(zip_close(archive) == 0);
  return take(readFile(path));
}

}  // namespace relief::test
