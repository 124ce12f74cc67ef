// PlayCanvas's SOG: a meta.json, and lossless images that have a pixel for each splat.
#include <fmt/format.h>

#include <glm/common.hpp>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "content/io/zip_archive.hpp"
#include "content/level/json_reader.hpp"
#include "content/splats/splat_formats.hpp"

namespace relief::game {
namespace {

constexpr NumberRange kFloats{-1e38, 1e38};
constexpr int kCentroidsInRow = 64;
constexpr std::size_t kSparePixels = 1 << 20;  // room for the largest table, or for padding

// The path of a file that meta.json names, and its bytes.
using OpenFile =
    std::function<std::pair<std::filesystem::path, Result<std::string>>(const std::string& name)>;

// One of meta.json's attributes.
struct SogAttribute {
  Place place;
  std::vector<std::string> files;
  std::vector<double> mins, maxs, codebook;
  std::vector<Pixels> images;

  // Version 2 looks most bytes up in a codebook. Otherwise each channel, or all together, have a range.
  [[nodiscard]] float valueOf(int channel, int stored, int most = 255) const {
    if (codebook.empty()) {
      const std::size_t at = std::min<std::size_t>(channel, mins.size() - 1);
      return static_cast<float>(glm::mix(mins[at], maxs[at], static_cast<double>(stored) / most));
    }
    if (stored >= std::ssize(codebook))
      place.refuse(fmt::format("an image uses entry {} of a codebook of {}", stored, codebook.size()));
    return static_cast<float>(codebook[stored]);
  }
  [[nodiscard]] glm::vec3 valuesOf(Color pixel) const {
    return {valueOf(0, pixel.r), valueOf(1, pixel.g), valueOf(2, pixel.b)};
  }
  [[nodiscard]] Color pixel(std::size_t splat, std::size_t image = 0) const {
    return images[image].data()[splat];
  }
};

struct SogMeta {
  std::optional<double> count;
  std::optional<int> bands;
  bool antialiased = false;
  SogAttribute means, scales, quats, sh0, shN;
};

void readAttribute(JsonObject& entry, std::size_t files, std::size_t channels, bool hasCodebook,
                   SogAttribute& attribute) {
  attribute = {.place = entry.placeOf(), .files = entry.texts("files")};
  if (attribute.files.size() != files)
    entry.placeOf("files").refuse(fmt::format(R"(expected "files", a list of {})", counted(files, "name")));
  if (hasCodebook) {
    std::vector<double>& book = attribute.codebook = entry.numbers("codebook", kFloats, true);
    // Early tools left the first entry null. PlayCanvas takes it for one step below the second.
    if (book.size() > 1 && std::isnan(book[0])) book[0] = book[1] + ((book[1] - book.back()) / 255);
    if (book.empty() || std::isnan(book[0])) entry.placeOf().refuse(R"(it needs a "codebook")");
  } else if (channels > 0) {
    attribute.mins = entry.numbers("mins", kFloats);
    attribute.maxs = entry.numbers("maxs", kFloats);
    if (attribute.mins.size() != channels || attribute.maxs.size() != channels)
      entry.placeOf().refuse(
          fmt::format(R"(it needs "mins" and "maxs", of {} each)", counted(channels, "number")));
  }
}

SogMeta readSogMeta(const Source& source) {
  SogMeta meta;
  JsonDocument document(source);
  document.allowOtherKeys();
  JsonObject::readRoot(document, [&](JsonObject& root) {
    if (document.has("lodLevels"))
      root.placeOf().refuse("this lists the parts of a streamed SOG scene; name the meta.json of one of them",
                            ErrorCode::Unsupported);
    const int version = root.integer("version", {1, 1e6}).value_or(1);
    if (version > 2)
      root.placeOf("version").refuse(fmt::format("it has SOG version {}, and Relief reads 1 and 2", version),
                                     ErrorCode::Unsupported);
    const bool codebooks = version == 2;
    meta.count = root.number("count", {0, 1e18});
    meta.antialiased = root.boolean("antialias").value_or(false) ||
                       (root.isText("model") && root.text("model") == "antialiased");
    const auto need = [&](const std::string& key, const JsonObject::Visit& visit) {
      if (!root.object(key, visit)) root.placeOf().refuse(fmt::format("a SOG needs {}", inQuotes(key)));
    };
    need("means", [&](JsonObject& entry) {
      readAttribute(entry, 2, 3, false, meta.means);
      if (const auto shape = entry.numbers("shape", {0, 1e18}); !meta.count && !shape.empty())
        meta.count = shape[0];
    });
    need("scales", [&](JsonObject& entry) { readAttribute(entry, 1, 3, codebooks, meta.scales); });
    need("quats", [&](JsonObject& entry) { readAttribute(entry, 1, 0, false, meta.quats); });
    need("sh0", [&](JsonObject& entry) { readAttribute(entry, 1, 4, codebooks, meta.sh0); });
    root.object("shN", [&](JsonObject& entry) {
      readAttribute(entry, 2, 1, codebooks, meta.shN);
      meta.bands = entry.integer("bands", {1, render::kMaxShDegree});
    });
    if (!meta.count || *meta.count != std::floor(*meta.count))
      root.placeOf("count").refuse(R"(a SOG needs a "count", a whole number)");
    expectSplatCount(static_cast<std::uint64_t>(*meta.count), root.placeOf("count"));
  });
  return meta;
}

// All but the first `tables` of them need a pixel for each splat.
void loadImages(SogAttribute& attribute, std::size_t count, std::size_t tables, const OpenFile& open) {
  for (const std::string& name : attribute.files) {
    auto [path, bytes] = open(name);
    const auto mostPixels =
        static_cast<std::int64_t>(kSparePixels + (attribute.images.size() < tables ? 0 : 2 * count));
    const Pixels& image = attribute.images.emplace_back(
        attribute.place.take(render::decodeImage(attribute.place.take(std::move(bytes)), path, mostPixels)));
    if (attribute.images.size() > tables && image.data().size() < count) {
      attribute.place.refuse(fmt::format("it claims {}, but {} is {}x{} and holds only {}",
                                         counted(count, "splat"), name, image.width(), image.height(),
                                         image.data().size()));
    }
  }
}

// A row of the table has 64 centroids, each of a pixel for each coefficient.
int bandsOf(const SogMeta& meta) {
  if (meta.shN.images.empty()) return 0;
  const int width = meta.shN.images[0].width();
  for (int bands = 1; bands <= render::kMaxShDegree; ++bands) {
    if (width == kCentroidsInRow * render::shCoefficients(bands) && meta.bands.value_or(bands) == bands)
      return bands;
  }
  meta.shN.place.refuse(
      fmt::format("{} is {} wide, where 1, 2 and 3 bands take 192, 512 and 960", meta.shN.files[0], width));
}

void readHarmonics(const SogAttribute& shN, render::SplatSet& set) {
  const int coefficients = render::shCoefficients(set.shDegree);
  const Pixels& centroids = shN.images[0];
  for (std::size_t i = 0; i < set.splats.size(); ++i) {
    const int label = shN.pixel(i, 1).r + (256 * shN.pixel(i, 1).g);
    if (label / kCentroidsInRow >= centroids.height())
      shN.place.refuse(
          fmt::format("splat {} has centroid {}, which is past the end of {}", i, label, shN.files[0]));
    for (int k = 0; k < coefficients; ++k)
      set.sh[(i * coefficients) + k] =
          shN.valuesOf(centroids.at((label % kCentroidsInRow * coefficients) + k, label / kCentroidsInRow));
  }
}

render::Splat sogSplatAt(const SogMeta& meta, std::size_t index) {
  constexpr int kFirstMode = 252;  // an alpha from here up says which part of the quaternion is left out
  const Color low = meta.means.pixel(index, 0);
  const Color high = meta.means.pixel(index, 1);
  const Color turn = meta.quats.pixel(index);
  const Color color = meta.sh0.pixel(index);
  if (turn.a < kFirstMode)
    meta.quats.place.refuse(
        fmt::format("splat {} has the alpha {}, and a rotation needs 252 to 255", index, turn.a));
  const glm::ivec3 stored = glm::ivec3(low.r, low.g, low.b) + 256 * glm::ivec3(high.r, high.g, high.b);
  render::Splat splat{
      .rotation = fromWxyz(withLargestPart(
          (glm::vec3(turn.r, turn.g, turn.b) / 255.0f - 0.5f) * std::sqrt(2.0f), turn.a - kFirstMode)),
      .opacity = meta.sh0.codebook.empty() ? opacityFromLogit(meta.sh0.valueOf(3, color.a))
                                           : static_cast<float>(color.a) / 255};
  const glm::vec3 dc = meta.sh0.valuesOf(color);
  const glm::vec3 logScale = meta.scales.valuesOf(meta.scales.pixel(index));
  for (int axis = 0; axis < 3; ++axis) {
    const float logarithm = meta.means.valueOf(axis, stored[axis], 65535);
    splat.position[axis] = std::copysign(std::expm1(std::abs(logarithm)), logarithm);
    splat.scale[axis] = std::exp(logScale[axis]);
    splat.color[axis] = colorFromDc(dc[axis]);
  }
  return splat;
}

render::SplatSet readSog(const Source& source, const OpenFile& open) {
  SogMeta meta = readSogMeta(source);
  const auto count = static_cast<std::size_t>(*meta.count);
  for (SogAttribute* attribute : {&meta.means, &meta.scales, &meta.quats, &meta.sh0, &meta.shN})
    loadImages(*attribute, count, attribute == &meta.shN ? 1 : 0, open);
  render::SplatSet set = emptySet(count, bandsOf(meta), meta.means.place);
  set.antialiased = meta.antialiased;
  LoadSteps steps(count);
  for (std::size_t i = 0; i < count; ++i) {
    steps.nextOfMany();
    set.splats[i] = sogSplatAt(meta, i);
  }
  if (set.shDegree > 0) readHarmonics(meta.shN, set);
  return set;
}

}  // namespace

render::SplatSet readSogFolder(const Source& meta) {
  return readSog(meta, [&](const std::string& name) {
    return std::pair(meta.resolve(name), readFile(meta.resolve(name)));
  });
}

render::SplatSet readSogZip(const std::filesystem::path& file, std::string_view bytes) {
  const ZipArchive archive(file, bytes);
  const std::optional<std::string> name = archive.find("meta.json");
  if (!name)
    Place{file, "list of files"}.refuse("this zip is not a SOG: it has no meta.json", ErrorCode::Unsupported);
  Result<std::string> text = archive.read(*name);
  if (!text) throw Refusal(text.error());
  const std::string folder = name->substr(0, name->rfind('/') + 1);
  return readSog(Source(file.string() + "/" + *name, std::move(*text)), [&](const std::string& image) {
    return std::pair(std::filesystem::path(file.string() + "/" + folder + image),
                     archive.read(folder + image));
  });
}

}  // namespace relief::game
