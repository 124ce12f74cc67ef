#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_precision.hpp>
#include <relief/core/file.hpp>

#include "content/io/bytes.hpp"
#include "content/sheets/aseprite.hpp"

namespace relief::game {
namespace {

using Word = std::uint16_t;
using Dword = std::uint32_t;

constexpr Word kFileMark = 0xa5e0, kFrameMark = 0xf1fa;
constexpr std::size_t kDeepestGroup = 64;
constexpr std::size_t kMostCelsToAFrame = 65536;
constexpr std::size_t kMostEventBytes = std::size_t{1} << 26;

enum class Chunk : Word {
  OldPalette = 0x0004,
  OlderPalette = 0x0011,
  Layer = 0x2004,
  Cel = 0x2005,
  CelExtra = 0x2006,
  Tags = 0x2018,
  Palette = 0x2019,
  UserData = 0x2020,
  Slice = 0x2022,
  Tileset = 0x2023
};

std::string readText(ByteReader& in) { return std::string(in.take(in.read<Word>())); }
PixelRect readRect(ByteReader& in) { return {in.read<glm::ivec2>(), in.read<glm::ivec2>()}; }

class AsepriteParser {
 public:
  AsepriteFile parse(ByteReader in) {
    const auto length = ByteReader(in).read<Dword>();
    if (length > in.left())
      in.place().refuse(
          fmt::format("the file is cut short: its header gives {} bytes, and it has {}", length, in.left()));
    const int frames = readHeader(in.part(128, "the header"));
    for (int i = 0; i < frames; ++i) readFrame(in.part(ByteReader(in).read<Dword>(), "the frame"));
    addTags(std::move(tags_), file_.sheet);
    return std::move(file_);
  }

 private:
  int readHeader(ByteReader in) {
    const Place place = in.place();
    in.take(6);
    const int frames = in.read<Word>();
    file_.size = in.read<glm::u16vec2>();
    const auto depth = in.read<Word>();
    const auto flags = in.read<Dword>();
    milliseconds_ = in.read<Word>();
    in.take(8);
    file_.clearIndex = in.read<std::uint8_t>();
    in.take(5);
    const glm::vec2 pixel = in.read<glm::u8vec2>();

    if (frames == 0 || file_.size.x == 0 || file_.size.y == 0)
      place.refuse("the sprite has no frames, or no size");
    if (depth != 8 && depth != 16 && depth != 32)
      place.refuse(fmt::format("a pixel has 8, 16 or 32 bits, not {}", depth));
    expectSheetPixels(std::int64_t{frames} * file_.size.x * file_.size.y, place);
    file_.bytesPerPixel = depth / 8;
    layersHaveOpacity_ = (flags & 1U) != 0;
    file_.groupsBlend = (flags & 2U) != 0;
    if (pixel.x > 0 && pixel.y > 0) file_.sheet.scale = pixel / std::min(pixel.x, pixel.y);
    file_.palettes.emplace_back().fill(kTransparent);
    return frames;
  }

  void readFrame(ByteReader in) {
    in.take(4);
    if (in.read<Word>() != kFrameMark) in.place().refuse("the file is damaged: no frame starts here");
    const auto fewChunks = in.read<Word>();
    const auto milliseconds = in.read<Word>();
    in.take(2);
    const auto chunks = in.read<Dword>();
    const auto index = static_cast<Dword>(file_.frames.size());
    file_.frames.push_back({.palette = file_.palettes.size() - 1});
    file_.sheet.frames.push_back({std::to_string(index)});
    file_.sheet.all.steps.push_back({index, (milliseconds > 0 ? milliseconds : milliseconds_) / 1000.0});
    ownsPalette_ = index == 0;
    Chunk last{};
    for (Dword i = 0; i < (chunks > 0 ? chunks : fewChunks); ++i) {
      ByteReader chunk = in.part(ByteReader(in).read<Dword>(), "the chunk");
      chunk.take(4);
      const auto kind = chunk.read<Chunk>();
      readChunk(kind, last, chunk);
      if (kind != Chunk::CelExtra) last = kind;
    }
    std::erase(eventsOfCels_, "");
    file_.sheet.all.steps.back().events = std::exchange(eventsOfCels_, {});
  }

  void readChunk(Chunk kind, Chunk before, ByteReader& in) {
    switch (kind) {
      case Chunk::OldPalette: readOldPalette(in, 255); break;
      case Chunk::OlderPalette: readOldPalette(in, 63); break;
      case Chunk::Palette: readPalette(in); break;
      case Chunk::Layer: readLayer(in); break;
      case Chunk::Cel: readCel(in); break;
      case Chunk::Tags: readTags(in); break;
      case Chunk::Slice: readSlice(in); break;
      case Chunk::Tileset: readTileset(in); break;
      case Chunk::UserData: readUserData(in, before); break;
      default: break;  // the format asks readers to pass over what they do not know
    }
  }

  // Only an indexed sprite is drawn with its palette. That may change from frame to frame.
  void setColor(std::size_t index, Color color) {
    if (file_.bytesPerPixel != 1 || index >= AsepriteFile::Palette().size()) return;
    if (!std::exchange(ownsPalette_, true))
      file_.palettes.push_back(file_.palettes[file_.frames.back().palette++]);
    file_.palettes.back().at(index) = color;
  }

  void readOldPalette(ByteReader& in, int brightest) {
    std::size_t index = 0;
    for (int packets = hasNewPalette_ ? 0 : in.read<Word>(); packets > 0; --packets) {
      index += in.read<std::uint8_t>();
      const int count = in.read<std::uint8_t>();
      for (int i = 0; i < (count > 0 ? count : 256); ++i) {
        const glm::u8vec3 color = (glm::ivec3(in.read<glm::u8vec3>()) * 255 + brightest / 2) / brightest;
        setColor(index++, {color.r, color.g, color.b});
      }
    }
  }

  void readPalette(ByteReader& in) {
    hasNewPalette_ = true;
    in.take(4);
    const auto range = in.read<glm::u32vec2>();
    in.take(8);
    for (std::size_t index = range.x; index <= range.y; ++index) {
      const bool hasName = (in.read<Word>() & 1U) != 0;
      const auto color = in.read<glm::u8vec4>();
      setColor(index, {color.r, color.g, color.b, color.a});
      if (hasName) readText(in);
    }
  }

  void readLayer(ByteReader& in) {
    constexpr Word kVisible = 1;
    constexpr Word kBackground = 8;
    constexpr Word kReference = 64;
    const Place place = in.place();
    const auto flags = in.read<Word>();
    const auto type = in.read<Word>();
    const auto level = in.read<Word>();
    in.take(4);
    AsepriteFile::Layer layer{.shows = (flags & (kVisible | kReference)) == kVisible,
                              .isGroup = type == 1,
                              .isBackground = (flags & kBackground) != 0};
    const auto blendMode = in.read<Word>();
    const int opacity = in.read<std::uint8_t>();
    in.take(3);
    layer.name = readText(in);
    if (!layer.isBackground && (!layer.isGroup || file_.groupsBlend)) {
      layer.blendsNormally = blendMode == 0;
      layer.opacity = layersHaveOpacity_ ? opacity : 255;
    }
    if (type == 2) layer.tileset = in.read<Dword>();
    if (type > 2)
      place.refuse(fmt::format("the layer {} is of kind {}, which is not known", inQuotes(layer.name), type),
                   ErrorCode::Unsupported);
    if (level > groups_.size())
      place.refuse(fmt::format("the layer {} is in a group that is not there", inQuotes(layer.name)));
    if (level > kDeepestGroup || file_.layers.size() == kMostCelsToAFrame)
      place.refuse(
          fmt::format("a sprite has at most {} layers, in groups {} deep", kMostCelsToAFrame, kDeepestGroup),
          ErrorCode::Unsupported);
    groups_.resize(level);
    if (level > 0) layer.parent = groups_.back();
    if (layer.parent && !file_.layers[*layer.parent].shows) layer.shows = false;
    if (layer.isGroup) groups_.push_back(file_.layers.size());
    file_.layers.push_back(std::move(layer));
  }

  std::size_t addImage(AsepriteFile::Image image) {
    imageBytes_ += image.bytes();
    if (imageBytes_ > kMaxFileBytes) {
      image.place.refuse(fmt::format("{}x{} pixels take the cels past the limit of {} bytes unpacked",
                                     image.size.x, image.size.y, kMaxFileBytes),
                         ErrorCode::Unsupported);
    }
    file_.images.push_back(std::move(image));
    return file_.images.size() - 1;
  }

  void readCel(ByteReader& in) {
    constexpr Word kRaw = 0;
    constexpr Word kLinked = 1;
    constexpr Word kTiles = 3;
    const Place place = in.place();
    const auto layer = in.read<Word>();
    AsepriteFile::Cel cel{in.read<glm::i16vec2>(), in.read<std::uint8_t>()};
    const auto type = in.read<Word>();
    cel.zIndex = in.read<std::int16_t>();
    in.take(5);
    if (layer >= file_.layers.size() || file_.layers[layer].isGroup)
      place.refuse(fmt::format("the cel is of layer {}, which is no layer of art", layer));
    if (type > kTiles)
      place.refuse(fmt::format("the cel is of kind {}, which is not known", type), ErrorCode::Unsupported);
    if (type == kLinked) {
      const std::size_t frame = in.read<Word>();
      if (frame + 1 >= file_.frames.size() || !file_.frames[frame].cels.contains(layer))
        place.refuse(
            fmt::format("the cel is linked to frame {}, which is not an earlier one with such a cel", frame));
      cel.image = file_.frames[frame].cels.at(layer).image;
    } else {
      if ((type == kTiles) != file_.layers[layer].tileset.has_value())
        place.refuse("the cel is not of its layer's kind");
      AsepriteFile::Image image{.size = in.read<glm::u16vec2>(),
                                .bytesEach = file_.bytesPerPixel,
                                .isPacked = type != kRaw,
                                .place = place};
      if (type == kTiles) readTileFormat(in, image);
      image.data = in.take(type == kRaw ? image.bytes() : in.left());
      cel.image = addImage(std::move(image));
    }
    file_.frames.back().cels[layer] = cel;
    // Linked cels share their user data, which the file has only with the first of them.
    eventBytes_ += eventsOfCels_.emplace_back(eventsOfImages_[cel.image]).size();
    if (eventBytes_ > kMostEventBytes)
      place.refuse("the events of linked cels are past the limit of 64 MiB", ErrorCode::Unsupported);
    firstUseOfImage_ = type != kLinked ? std::optional(cel.image) : std::nullopt;
  }

  static void readTileFormat(ByteReader& in, AsepriteFile::Image& image) {
    const auto bits = in.read<Word>();
    if (bits != 8 && bits != 16 && bits != 32)
      image.place.refuse(fmt::format("a tile has 8, 16 or 32 bits, not {}", bits));
    image.bytesEach = bits / 8;
    image.tileBits = in.read<std::array<Dword, 4>>();
    in.take(10);
  }

  void readTileset(ByteReader& in) {
    constexpr Dword kLinksToFile = 1;
    constexpr Dword kHoldsTiles = 2;
    const Place place = in.place();
    AsepriteFile::Tileset& tileset = file_.tilesets[in.read<Dword>()] = {};
    const auto flags = in.read<Dword>();
    tileset.tiles = in.read<Dword>();
    tileset.tileSize = in.read<glm::u16vec2>();
    in.take(16);
    readText(in);
    if ((flags & kLinksToFile) != 0) in.take(8);
    const std::uint64_t height = std::uint64_t{tileset.tiles} * tileset.tileSize.y;
    if (tileset.tileSize.x == 0 || tileset.tileSize.y == 0 || height > kMaxFileBytes)
      place.refuse(fmt::format("{} tiles of {}x{} are of no size, or past the limits", tileset.tiles,
                               tileset.tileSize.x, tileset.tileSize.y));
    if ((flags & kHoldsTiles) == 0) return;
    const std::string_view data = in.take(in.read<Dword>());
    tileset.image = addImage({{tileset.tileSize.x, height}, file_.bytesPerPixel, data, true, place});
  }

  void readTags(ByteReader& in) {
    const int count = in.read<Word>();
    in.take(8);
    for (int i = 0; i < count; ++i) {
      SheetTag& tag = tags_.emplace_back(SheetTag{.place = in.place()});
      tag.from = in.read<Word>();
      tag.to = in.read<Word>();
      tag.clip.order = in.read<render::PlayOrder>();
      if (tag.clip.order > render::PlayOrder::PingPongReverse)
        tag.place.refuse("the tag's direction is not known", ErrorCode::Unsupported);
      tag.clip.repeats = in.read<Word>();
      in.take(10);
      tag.clip.name = readText(in);
    }
  }

  void readSlice(ByteReader& in) {
    const auto keys = in.read<Dword>();
    const auto flags = in.read<Dword>();
    in.take(4);
    render::Slice& slice = file_.sheet.slices.emplace_back(render::Slice{readText(in)});
    for (Dword i = 0; i < keys; ++i) {
      render::Slice::Key& key = slice.keys.emplace_back(render::Slice::Key{in.read<Dword>(), readRect(in)});
      if ((flags & 1U) != 0) key.center = readRect(in);
      if ((flags & 2U) != 0) key.pivot = in.read<glm::ivec2>();
    }
    std::ranges::stable_sort(slice.keys, {}, &render::Slice::Key::frame);
  }

  void readUserData(ByteReader& in, Chunk owner) {
    const std::string text = (in.read<Dword>() & 1U) != 0 ? readText(in) : "";
    if (owner == Chunk::Slice) file_.sheet.slices.back().data = text;
    if (owner != Chunk::Cel || text.empty()) return;
    eventsOfCels_.back() = text;
    if (firstUseOfImage_) eventsOfImages_[*firstUseOfImage_] = text;
  }

  AsepriteFile file_;
  std::vector<SheetTag> tags_;
  std::vector<std::size_t> groups_;  // those that the next layer may be in, from the outermost
  std::map<std::size_t, std::string> eventsOfImages_;
  std::vector<std::string> eventsOfCels_;       // of the frame that is being read
  std::optional<std::size_t> firstUseOfImage_;  // if the last cel was that
  std::size_t imageBytes_ = 0, eventBytes_ = 0;
  Word milliseconds_ = 0;  // for frames that give none
  bool layersHaveOpacity_ = false, hasNewPalette_ = false, ownsPalette_ = false;
};

}  // namespace

bool isAseprite(std::string_view bytes) {
  return bytes.size() >= 6 && littleEndianAt<Word>(bytes, 4) == kFileMark;
}

AsepriteFile parseAseprite(const std::filesystem::path& file, std::string_view bytes) {
  return AsepriteParser().parse({file, bytes});
}

}  // namespace relief::game
