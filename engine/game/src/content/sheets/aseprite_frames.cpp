// Draws the layers of an Aseprite file into one picture for each frame.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "content/io/bytes.hpp"
#include "content/io/inflate.hpp"
#include "content/sheets/aseprite.hpp"

namespace relief::game {
namespace {

constexpr std::int64_t kMostPixelsDrawn = std::int64_t{1} << 31;

int timesShare(int a, int b) { return ((a * b) + 127) / 255; }

// In whole numbers, which round as Aseprite's do.
void drawOver(Color& under, Color over, int opacity) {
  const int alpha = timesShare(over.a, opacity);
  if (alpha == 0) return;
  const int total = alpha + under.a - timesShare(alpha, under.a);
  const auto mixed = [&](int from, int to) {
    return static_cast<std::uint8_t>(from + ((to - from) * alpha / total));
  };
  under = {mixed(under.r, over.r), mixed(under.g, over.g), mixed(under.b, over.b),
           static_cast<std::uint8_t>(total)};
}

class FramePainter {
 public:
  // Refuses what cannot be drawn, before any of it is.
  FramePainter(const AsepriteFile& file, const Place& place) : file_(file), unpacked_(file.images.size()) {
    std::set<std::string> blended;
    std::int64_t drawn = 0;
    for (const AsepriteFile::Frame& frame : file.frames) {
      for (const auto& [index, cel] : frame.cels) {
        if (!file.layers[index].shows) continue;
        const glm::ivec2 size = coveredBy(cel, file.layers[index]).size;
        drawn += std::int64_t{size.x} * size.y;
        for (std::optional<std::size_t> at = index; at; at = file.layers[*at].parent) {
          if (!file.layers[*at].blendsNormally) blended.insert(inQuotes(file.layers[*at].name));
          if (file.layers[*at].isGroup && file.layers[*at].opacity < 255)
            drawn += std::int64_t{file.size.x} * file.size.y;
        }
        if (drawn > kMostPixelsDrawn)
          place.refuse(fmt::format("its layers cover more than {} pixels together", kMostPixelsDrawn),
                       ErrorCode::Unsupported);
      }
    }
    if (!blended.empty())
      place.warn(fmt::format("drawn with the normal blend mode, and not their own: the layers {}",
                             fmt::join(blended, ", ")));
  }

  Pixels paint(const AsepriteFile::Frame& frame) {
    frame_ = &frame;
    std::vector<Entry> entries;
    for (const auto& [layer, cel] : frame.cels) {
      if (!file_.layers[layer].shows) continue;
      bytesOf(cel.image);  // so that damage is found before room is made for the frame
      entries.push_back({&cel, layer, groupsOf(layer)});
    }
    Pixels canvas(file_.size);
    paintLevel(entries, 0, canvas);
    return canvas;
  }

 private:
  struct Entry {
    const AsepriteFile::Cel* cel;
    std::size_t layer;
    std::vector<std::size_t> groups;  // those that are drawn by themselves, from the outermost
  };

  [[nodiscard]] std::vector<std::size_t> groupsOf(std::size_t layer) const {
    std::vector<std::size_t> groups;
    for (auto at = file_.layers[layer].parent; at && file_.groupsBlend; at = file_.layers[*at].parent)
      groups.insert(groups.begin(), *at);
    return groups;
  }

  // A cel's z-index moves it that many layers up, and past the one that it lands on.
  void paintLevel(std::span<Entry> entries, std::size_t depth, Pixels& canvas) {
    const auto orderOf = [&](const Entry& entry) {
      if (depth < entry.groups.size()) return std::pair(static_cast<int>(entry.groups[depth]), 0);
      return std::pair(static_cast<int>(entry.layer) + entry.cel->zIndex, entry.cel->zIndex);
    };
    std::ranges::stable_sort(entries, {}, orderOf);
    while (!entries.empty()) {
      const Entry& first = entries.front();
      if (depth >= first.groups.size()) {
        paintCel(*first.cel, file_.layers[first.layer], canvas);
        entries = entries.subspan(1);
        continue;
      }
      const auto count = static_cast<std::size_t>(
          std::ranges::upper_bound(entries, orderOf(first), {}, orderOf) - entries.begin());
      const int opacity = file_.layers[first.groups[depth]].opacity;
      Pixels group(opacity < 255 ? file_.size : glm::ivec2(0));
      paintLevel(entries.first(count), depth + 1, opacity < 255 ? group : canvas);
      for (std::size_t i = 0; i < group.data().size(); ++i)
        drawOver(canvas.data()[i], group.data()[i], opacity);
      entries = entries.subspan(count);
    }
  }

  [[nodiscard]] const AsepriteFile::Tileset& tilesetOf(const AsepriteFile::Layer& layer,
                                                       const Place& place) const {
    const auto found = file_.tilesets.find(*layer.tileset);
    if (found == file_.tilesets.end() || !found->second.image)
      place.refuse(fmt::format("the tiles of the layer {} are not in the file", inQuotes(layer.name)),
                   ErrorCode::Unsupported);
    return found->second;
  }

  // The part of the frame.
  [[nodiscard]] PixelRect coveredBy(const AsepriteFile::Cel& cel, const AsepriteFile::Layer& layer) const {
    using Wide = glm::vec<2, std::int64_t>;
    const AsepriteFile::Image& image = file_.images[cel.image];
    const Wide size =
        Wide(image.size) * Wide(layer.tileset ? tilesetOf(layer, image.place).tileSize : glm::ivec2(1));
    const glm::ivec2 low = glm::clamp(cel.position, glm::ivec2(0), file_.size);
    return {low, glm::ivec2(glm::clamp(Wide(cel.position) + size, Wide(0), Wide(file_.size))) - low};
  }

  std::string_view bytesOf(std::size_t index) {
    const AsepriteFile::Image& image = file_.images[index];
    if (!image.isPacked) return image.data;
    std::string& bytes = unpacked_[index];
    if (bytes.empty()) bytes = inflated(image.data, image.bytes(), "zlib", image.place);
    if (bytes.size() != image.bytes())
      image.place.refuse(fmt::format("its data is not the {} bytes of {}x{} pixels", image.bytes(),
                                     image.size.x, image.size.y));
    return bytes;
  }

  [[nodiscard]] Color colorAt(std::string_view bytes, std::size_t pixel, bool isBackground) const {
    const auto byte = [&](std::size_t i) {
      return static_cast<std::uint8_t>(bytes[(pixel * file_.bytesPerPixel) + i]);
    };
    if (file_.bytesPerPixel == 4) return {byte(0), byte(1), byte(2), byte(3)};
    if (file_.bytesPerPixel == 2) return {byte(0), byte(0), byte(0), byte(1)};
    return byte(0) == file_.clearIndex && !isBackground ? kTransparent
                                                        : file_.palettes[frame_->palette].at(byte(0));
  }

  // Which of the tileset's pixels shows at that place in a cel of tiles.
  static std::optional<std::size_t> pixelOfTiles(const AsepriteFile::Image& cells, std::string_view bytes,
                                                 const AsepriteFile::Tileset& tileset, glm::ivec2 at) {
    const glm::ivec2 size = tileset.tileSize;
    const glm::ivec2 cell = at / size;
    std::uint32_t bits = 0;
    std::memcpy(
        &bits,
        bytes.data() + (((static_cast<std::size_t>(cell.y) * cells.size.x) + cell.x) * cells.bytesEach),
        cells.bytesEach);
    const auto [number, flipX, flipY, diagonal] = *cells.tileBits;
    at -= cell * size;
    if ((bits & flipX) != 0) at.x = size.x - 1 - at.x;
    if ((bits & flipY) != 0) at.y = size.y - 1 - at.y;
    if ((bits & diagonal) != 0) std::swap(at.x, at.y);
    if ((bits & number) >= tileset.tiles || at.x >= size.x || at.y >= size.y) return std::nullopt;
    return (((std::size_t{bits & number} * size.y) + at.y) * size.x) + at.x;
  }

  void paintCel(const AsepriteFile::Cel& cel, const AsepriteFile::Layer& layer, Pixels& canvas) {
    const auto [low, size] = coveredBy(cel, layer);
    if (size.x == 0 || size.y == 0) return;
    const AsepriteFile::Image& image = file_.images[cel.image];
    const AsepriteFile::Tileset* tileset = layer.tileset ? &tilesetOf(layer, image.place) : nullptr;
    const std::string_view own = bytesOf(cel.image);
    const std::string_view colors = tileset != nullptr ? bytesOf(*tileset->image) : own;
    const int opacity = timesShare(cel.opacity, layer.opacity);
    for (int y = low.y; y < low.y + size.y; ++y) {
      for (int x = low.x; x < low.x + size.x; ++x) {
        const glm::ivec2 at = glm::ivec2(x, y) - cel.position;
        const std::optional<std::size_t> pixel = tileset != nullptr
                                                     ? pixelOfTiles(image, own, *tileset, at)
                                                     : (static_cast<std::size_t>(at.y) * image.size.x) + at.x;
        if (pixel) drawOver(canvas.at(x, y), colorAt(colors, *pixel, layer.isBackground), opacity);
      }
    }
  }

  const AsepriteFile& file_;
  const AsepriteFile::Frame* frame_ = nullptr;
  std::vector<std::string> unpacked_;  // by image, since linked cels share theirs
};

}  // namespace

Pixels firstAsepriteFrame(const std::filesystem::path& file, std::string_view bytes,
                          std::int64_t mostPixels) {
  AsepriteFile sprite = parseAseprite(file, bytes);
  const Place place{file, ""};
  if (std::int64_t{sprite.size.x} * sprite.size.y > mostPixels) {
    place.refuse(
        fmt::format("{}x{} is past the limit of {} pixels", sprite.size.x, sprite.size.y, mostPixels),
        ErrorCode::Unsupported);
  }
  sprite.frames.resize(1);
  return FramePainter(sprite, place).paint(sprite.frames.front());
}

render::SpriteSheet readAseprite(const std::filesystem::path& file, std::string_view bytes,
                                 render::Scene& scene) {
  AsepriteFile sprite = parseAseprite(file, bytes);
  const Place place{file, ""};
  FramePainter painter(sprite, place);
  LoadSteps steps(sprite.frames.size());
  for (std::size_t i = 0; i < sprite.frames.size(); ++i) {
    steps.next();
    sprite.sheet.frames[i].image = place.take(scene.assets().shareImage(painter.paint(sprite.frames[i])));
  }
  return std::move(sprite.sheet);
}

}  // namespace relief::game
