// Splats in a PLY file: as 3DGS trainers write them, or compressed in chunks as PlayCanvas does.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <limits>

#include "content/splats/ply.hpp"
#include "content/splats/splat_formats.hpp"

namespace relief::game {
namespace {

using Columns = std::vector<PlyColumn>;

// What is not finite as a float becomes NaN, which no later step turns back into a number.
float floatOf(double value) {
  return std::abs(value) <= std::numeric_limits<float>::max() ? static_cast<float>(value)
                                                              : std::numeric_limits<float>::quiet_NaN();
}

// Converters write an infinite logit for what is wholly opaque or clear, and the logarithm of a scale of 0.
float logarithmOf(double value) { return floatOf(std::clamp(value, -1e30, 1e30)); }

Columns columnsOf(const PlyElement& element, std::string_view prefix, std::string_view endings) {
  Columns columns;
  for (const char ending : endings) columns.push_back(element.column(fmt::format("{}{}", prefix, ending)));
  return columns;
}

// Those that there are no columns for are 0.
glm::vec4 numbersAt(const Columns& columns, std::size_t row, float (*convert)(double) = floatOf) {
  glm::vec4 numbers(0);
  for (int i = 0; const PlyColumn& column : columns) numbers[i++] = convert(column[row]);
  return numbers;
}

// The f_rest properties have all of red's coefficients, then green's, then blue's.
class RestColumns {
 public:
  explicit RestColumns(const PlyElement* element) {
    if (element == nullptr) return;
    const auto count = std::ranges::count_if(element->properties, [](const PlyElement::Property& property) {
      return property.name.starts_with("f_rest_");
    });
    while (3 * render::shCoefficients(degree_) < count) ++degree_;
    if (3 * render::shCoefficients(degree_) != count)
      element->place.refuse(
          fmt::format("{} f_rest properties are not whole degrees of harmonics, as 9, 24 or 45 are", count));
    for (int i = 0; i < count; ++i) columns_.push_back(element->column(fmt::format("f_rest_{}", i)));
  }

  [[nodiscard]] int degree() const { return degree_; }

  template <class Convert>
  void read(render::SplatSet& set, Convert convert) const {
    const std::size_t stored = columns_.size() / 3;
    const auto kept = static_cast<std::size_t>(render::shCoefficients(set.shDegree));
    for (std::size_t i = 0; i < set.sh.size(); ++i) {
      for (int channel = 0; channel < 3; ++channel)
        set.sh[i][channel] = convert(floatOf(columns_[(channel * stored) + (i % kept)][i / kept]));
    }
  }

 private:
  int degree_ = 0;
  Columns columns_;
};

render::SplatSet readTrained(const PlyElement& vertices) {
  const bool areDiscs = !vertices.has("scale_2");  // as 2DGS trains them
  const Columns position = columnsOf(vertices, "", "xyz");
  const Columns scale = columnsOf(vertices, "scale_", areDiscs ? "01" : "012");
  const Columns rotation = columnsOf(vertices, "rot_", "0123");
  const Columns dc = columnsOf(vertices, "f_dc_", "012");
  const PlyColumn opacity = vertices.column("opacity");
  const RestColumns rest(&vertices);

  render::SplatSet set = emptySet(vertices.count, rest.degree(), vertices.place);
  LoadSteps steps(set.splats.size());
  for (std::size_t i = 0; i < set.splats.size(); ++i) {
    steps.nextOfMany();
    const glm::vec3 color = numbersAt(dc, i);
    set.splats[i] = {
        numbersAt(position, i),
        glm::exp(glm::vec3(numbersAt(scale, i, logarithmOf))) * glm::vec3(1, 1, areDiscs ? 0 : 1),
        fromWxyz(numbersAt(rotation, i)),
        {colorFromDc(color.r), colorFromDc(color.g), colorFromDc(color.b)},
        opacityFromLogit(logarithmOf(opacity[i]))};
  }
  rest.read(set, std::identity());
  return set;
}

// The field of `bits` bits above `shift`, from 0 to 1.
float fieldOf(std::uint32_t word, unsigned shift, unsigned bits) {
  const std::uint32_t most = (1U << bits) - 1;
  return static_cast<float>((word >> shift) & most) / static_cast<float>(most);
}

// A chunk's least and greatest of three numbers.
struct ChunkRange {
  ChunkRange(const PlyElement& chunks, std::string_view prefix, std::string_view endings)
      : low(columnsOf(chunks, fmt::format("min_{}", prefix), endings)),
        high(columnsOf(chunks, fmt::format("max_{}", prefix), endings)) {}

  [[nodiscard]] glm::vec3 at(std::size_t chunk, glm::vec3 shares) const {
    return glm::mix(glm::vec3(numbersAt(low, chunk)), glm::vec3(numbersAt(high, chunk)), shares);
  }
  [[nodiscard]] glm::vec3 at(std::size_t chunk, std::uint32_t word) const {
    return at(chunk, {fieldOf(word, 21, 11), fieldOf(word, 11, 10), fieldOf(word, 0, 11)});
  }

  Columns low, high;
};

render::SplatSet readCompressed(const PlyFile& file, const PlyElement& vertices) {
  constexpr std::size_t kChunkSplats = 256;
  const PlyElement* chunks = file.find("chunk");
  const PlyElement* harmonics = file.find("sh");
  const std::size_t needed = (vertices.count + kChunkSplats - 1) / kChunkSplats;
  if (chunks == nullptr || chunks->count < needed)
    vertices.place.refuse(fmt::format(R"({} that are packed need {} of the element "chunk")",
                                      counted(vertices.count, "splat"), counted(needed, "row")));
  if (harmonics != nullptr && harmonics->count != vertices.count)
    harmonics->place.refuse(fmt::format("it has {}, but there are {}", counted(harmonics->count, "row"),
                                        counted(vertices.count, "splat")));
  const ChunkRange positions(*chunks, "", "xyz");
  const ChunkRange scales(*chunks, "scale_", "xyz");
  const bool hasColors = chunks->has("min_r");
  const ChunkRange colors(*chunks, "", hasColors ? "rgb" : "");
  const std::array packed{vertices.column("packed_position"), vertices.column("packed_scale"),
                          vertices.column("packed_rotation"), vertices.column("packed_color")};
  for (const PlyElement::Property& property : vertices.properties) {
    if (property.name.starts_with("packed_") && property.type != PlyType::Uint32)
      vertices.place.refuse(fmt::format("{} must be a uint", inQuotes(property.name)));
  }
  const RestColumns rest(harmonics);

  render::SplatSet set = emptySet(vertices.count, rest.degree(), vertices.place);
  LoadSteps steps(set.splats.size());
  for (std::size_t i = 0; i < set.splats.size(); ++i) {
    steps.nextOfMany();
    glm::uvec4 words;
    for (int w = 0; w < 4; ++w) {
      const double value = packed.at(w)[i];
      if (!(value >= 0) || value > std::numeric_limits<std::uint32_t>::max())
        Place{vertices.place.file, fmt::format("splat {}", i)}.refuse(fmt::format("{} is not a uint", value));
      words[w] = static_cast<std::uint32_t>(value);
    }
    const std::size_t chunk = i / kChunkSplats;
    const glm::vec3 turn(fieldOf(words.z, 20, 10), fieldOf(words.z, 10, 10), fieldOf(words.z, 0, 10));
    const glm::vec3 color(fieldOf(words.w, 24, 8), fieldOf(words.w, 16, 8), fieldOf(words.w, 8, 8));
    set.splats[i] = {positions.at(chunk, words.x), glm::exp(scales.at(chunk, words.y)),
                     fromWxyz(withLargestPart((turn - 0.5f) * std::sqrt(2.0f), words.z >> 30U)),
                     hasColors ? colors.at(chunk, color) : color, fieldOf(words.w, 0, 8)};
  }
  // A byte stands for the middle of its step, but the first and last for the ends of the range.
  rest.read(set, [](float byte) {
    return byte == 0 || byte == 255 ? (byte / 255 * 8) - 4 : ((byte + 0.5f) / 32) - 4;
  });
  return set;
}

}  // namespace

render::SplatSet readPlySplats(const std::filesystem::path& file, std::string_view bytes) {
  PlyFile ply(file, bytes);
  const PlyElement* vertices = ply.find("vertex");
  if (vertices == nullptr) Place{file, "header"}.refuse(R"(there is no element "vertex")");
  expectSplatCount(vertices->count, vertices->place);
  const bool isCompressed = vertices->has("packed_position");
  if (!isCompressed && !vertices->has("scale_0") && !vertices->has("f_dc_0")) {
    vertices->place.refuse(
        R"(this is a mesh or a point cloud, not Gaussian splats: it has no "scale_0" or "f_dc_0")",
        ErrorCode::Unsupported);
  }
  ply.readRows({"vertex", "chunk", "sh"});
  render::SplatSet set = isCompressed ? readCompressed(ply, *vertices) : readTrained(*vertices);
  // Brush, splat-transform and Postshot say in a comment how a set was trained. The last such comment counts.
  for (const std::string& comment : ply.comments()) {
    if (comment.starts_with("splatrendermode:")) set.antialiased = comment.ends_with(":mip");
    if (comment.starts_with("antialiased") || comment.starts_with("postshot.anti_aliasing="))
      set.antialiased = comment.ends_with('1');
  }
  return set;
}

}  // namespace relief::game
