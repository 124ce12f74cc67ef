#include "content/ldtk/ldtk_pictures.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/gtc/type_precision.hpp>

namespace relief::game {
namespace {

void blendStraight(Color source, double opacity, Color& target) {
  if (source.a == 0) return;
  const glm::u8vec4 mixed =
      glm::mix(glm::dvec4(target.r, target.g, target.b, target.a),
               glm::dvec4(source.r, source.g, source.b, 255), source.a * opacity / 255) +
      0.5;
  target = {mixed.r, mixed.g, mixed.b, mixed.a};
}

// Pixel p has the texel at first + (p + 0.5) * step. The image repeats.
std::shared_ptr<const Pixels> sampledImage(const Pixels& image, glm::ivec2 size, glm::dvec2 first,
                                           glm::dvec2 step) {
  const auto texelsAlong = [&](int axis) {
    std::vector<int> texels(size[axis]);
    for (int i = 0; i < size[axis]; ++i)
      texels[i] = static_cast<int>(first[axis] + ((i + 0.5) * step[axis])) % image.size()[axis];
    return texels;
  };
  const std::vector<int> columns = texelsAlong(0);
  const std::vector<int> rows = texelsAlong(1);
  Pixels pixels(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) pixels.at(x, y) = image.at(columns[x], rows[y]);
  }
  return std::make_shared<const Pixels>(std::move(pixels));
}

// A block holds a whole number of copies, so all blocks are alike but for those that the level cuts short.
std::vector<ImagePatch> repeatedPatches(const LdtkLevel& level, const Pixels& image) {
  constexpr int kLeastSide = 512;
  constexpr std::int64_t kMostBlocks = 1 << 16;
  const glm::ivec2 period = glm::min(image.size(), level.size);
  const glm::ivec2 block = period * ((kLeastSide - 1) / period + 1);
  const glm::ivec2 count = (level.size + block - 1) / block;
  if (std::int64_t{count.x} * count.y > kMostBlocks)
    level.place.refuse("the level is too large for its image to repeat over", ErrorCode::Unsupported);
  // One copy has its pivot on the level's.
  const glm::dvec2 first =
      glm::mod(glm::dvec2(image.size() - level.size) * level.background.pivot, glm::dvec2(image.size()));
  std::map<std::pair<int, int>, std::shared_ptr<const Pixels>> blocks;  // by size
  std::vector<ImagePatch> patches;
  for (int i = 0; i < count.x * count.y; ++i) {
    const glm::ivec2 corner = glm::ivec2(i % count.x, i / count.x) * block;
    const glm::ivec2 size = glm::min(block, level.size - corner);
    auto& pixels = blocks[{size.x, size.y}];
    if (!pixels) pixels = sampledImage(image, size, first, {1, 1});
    patches.push_back({pixels, corner, size});
  }
  return patches;
}

glm::dvec2 backgroundScale(LdtkBackground::Fit fit, glm::dvec2 filling) {
  using enum LdtkBackground::Fit;
  if (fit == Contain) return glm::dvec2(std::min(filling.x, filling.y));
  if (fit == Cover) return glm::dvec2(std::max(filling.x, filling.y));
  return fit == Stretch ? filling : glm::dvec2(1);
}

}  // namespace

std::vector<ImagePatch> backgroundPatches(const LdtkLevel& level, const Pixels& image) {
  constexpr double kMostEnlarged = 1 << 22;  // pixels; past this the renderer enlarges the image
  constexpr double kRounding = 1e-6;
  const LdtkBackground& background = level.background;
  if (background.fit == LdtkBackground::Fit::Repeat) return repeatedPatches(level, image);
  const glm::dvec2 room = level.size;
  const glm::dvec2 whole = image.size();
  const glm::dvec2 scale = backgroundScale(background.fit, room / whole);
  const glm::dvec2 cropped = glm::min(whole, room / scale);
  const glm::dvec2 corner = glm::floor(background.pivot * (room - cropped * scale) + kRounding);
  // LDtk draws only whole texels of what it has cropped.
  const glm::dvec2 texels = glm::floor(cropped + kRounding);
  const glm::dvec2 size = glm::min(glm::ceil(texels * scale - 0.5), room - corner);
  if (std::min(size.x, size.y) < 1) return {};
  const bool isLarge = size.x * size.y > kMostEnlarged || std::max(size.x, size.y) > render::kMaxTextureSide;
  const glm::dvec2 kept = isLarge ? glm::min(size, texels) : size;
  return {
      {sampledImage(image, kept, background.pivot * (whole - cropped), size / kept / scale), corner, size}};
}

void paintStamps(std::span<const LdtkStamp> stamps, const Pixels& sheet, double opacity, glm::ivec2 move,
                 Pixels& picture) {
  LoadSteps steps(stamps.size());
  for (const LdtkStamp& stamp : stamps) {
    steps.nextOfMany();
    const auto [from, size] = stamp.source;
    const glm::ivec2 to = stamp.corner + move;
    for (int y = 0; y < size.y; ++y) {
      const int row = from.y + (stamp.flips.y ? size.y - 1 - y : y);
      for (int x = 0; x < size.x; ++x) {
        blendStraight(sheet.at(from.x + (stamp.flips.x ? size.x - 1 - x : x), row), opacity * stamp.alpha,
                      picture.at(to.x + x, to.y + y));
      }
    }
  }
}

void addToComposite(const Pixels& layer, double opacity, Pixels& composite) {
  for (std::size_t i = 0; i < layer.data().size(); ++i)
    blendStraight(layer.data()[i], opacity, composite.data()[i]);
}

void unpremultiply(Pixels& picture) {
  for (Color& color : picture.data()) {
    if (color.a == 0) continue;
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b})
      *channel = static_cast<std::uint8_t>(std::min(((*channel * 255) + (color.a / 2)) / color.a, 255));
  }
}

}  // namespace relief::game
