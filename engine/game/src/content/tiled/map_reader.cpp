#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <set>

#include "content/tiled/layer_data.hpp"
#include "content/tiled/tiled_parts.hpp"

namespace relief::game {
namespace {

using Kind = TiledLayer::Kind;
using Orientation = TiledMap::Orientation;

constexpr int kMaxSide = 1 << 20;  // cells
constexpr int kMaxGroupDepth = 64;

class MapReader {
 public:
  explicit MapReader(SharedImages* shared) : images_(shared) {}

  TiledMap read(const XmlElement& root) {
    readHeader(root);
    countCells(root, 0);
    for (const XmlElement& tileset : root.children("tileset")) addTileset(tileset);
    std::ranges::stable_sort(map_.tilesets, {}, &Tileset::firstGid);
    readLayers(root, std::nullopt);
    if (!undrawn_.empty())
      Place{map_.place.file, ""}.warn(fmt::format("not drawn: {}", fmt::join(undrawn_, ", ")));
    return std::move(map_);
  }

 private:
  void readHeader(const XmlElement& root) {
    constexpr int kCell = render::kMaxTileImageSide;
    map_ = {.place = root.place(), .type = std::string(root.className()), .properties = readProperties(root)};
    if (root.text("orientation").empty()) map_.place.refuse("the attribute orientation is missing");
    map_.orientation = Orientation(
        root.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    map_.paintOrder =
        render::PaintOrder(root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"}));
    map_.infinite = root.flag("infinite", false);
    const int least = map_.infinite ? 0 : 1;
    map_.size = {root.integer("width", least, kMaxSide), root.integer("height", least, kMaxSide)};
    const bool staggers =
        map_.orientation == Orientation::Staggered || map_.orientation == Orientation::Hexagonal;
    map_.cellPixels = {root.integer("tilewidth", staggers ? 2 : 1, kCell),
                       root.integer("tileheight", staggers ? 2 : 1, kCell)};
    map_.parallaxOrigin = {root.length("parallaxoriginx"), root.length("parallaxoriginy")};
    if (staggers)
      map_.stagger = {root.choice("staggeraxis", {"y", "x"}) == 1,
                      root.choice("staggerindex", {"odd", "even"}) == 1};
    if (map_.orientation == Orientation::Hexagonal) map_.hexSide = root.integer("hexsidelength", 0, kCell, 0);
    if (map_.orientation != Orientation::Oblique) return;
    map_.skew = {root.integer("skewx", -kCell, kCell, 0), root.integer("skewy", -kCell, kCell, 0)};
    if (map_.skew.x * map_.skew.y >= map_.cellPixels.x * map_.cellPixels.y)
      map_.place.refuse("its skews together fold the map over", ErrorCode::Unsupported);
  }

  Tileset& addTileset(const XmlElement& element) {
    if (map_.tilesets.size() == kMaxTilesets)
      element.place().refuse(fmt::format("a map has at most {} tilesets", kMaxTilesets),
                             ErrorCode::Unsupported);
    return map_.tilesets.emplace_back(readTileset(element, images_));
  }

  // A template numbers its tile from a tileset of its own. If the map lacks that, it gets it after all
  // others.
  Gid gidInMap(Gid gid, const XmlElement& root) {
    constexpr std::uint32_t kRoom = 1 << 20;
    const auto element = root.child("tileset");
    const std::uint32_t ownFirst = element ? element->integer("firstgid", 1, kLargestTileId) : kLargestTileId;
    if (!element || gid.id() < ownFirst)
      root.place().refuse(fmt::format("the template has no tileset for its tile {}", gid.id()));
    const auto known = element->has("source")
                           ? std::ranges::find(map_.tilesets, fileOfTileset(*element), &Tileset::file)
                           : map_.tilesets.end();
    const std::uint32_t after = map_.tilesets.empty() ? 1 : map_.tilesets.back().firstGid + kRoom;
    const std::uint32_t first =
        known != map_.tilesets.end() ? known->firstGid : (addTileset(*element).firstGid = after);
    if (first + gid.id() - ownFirst > Gid::kIdBits)
      root.place().refuse("the map has no numbers left for the template's tile", ErrorCode::Unsupported);
    return {gid.bits - ownFirst + first};
  }

  // Tiled too opens a map whose template is gone.
  const TiledObject& templateOf(const XmlElement& instance) {
    const auto [entry, isNew] = templates_.try_emplace(std::string(instance.text("template")));
    if (!isNew || entry->first.empty()) return entry->second;
    const std::filesystem::path file = instance.source().resolve(entry->first);
    TiledObject& made = entry->second;
    readOrWarn(instance.place(), "its objects have only what the map says of them",
               [&] { made = readTemplate(Source(file, valueOf(readFile(file)))); });
    return made;
  }

  TiledObject readTemplate(const Source& source) {
    const XmlDocument document(source);
    const XmlElement root = document.root("template", "a Tiled template");
    const auto element = root.child("object");
    if (!element) root.place().refuse("the template has no object");
    if (element->has("template")) element->place().refuse("a template cannot be made from another");
    TiledObject object = readObject(*element);
    if (object.gid.id() != 0) object.gid = gidInMap(object.gid, root);
    return object;
  }

  [[nodiscard]] glm::ivec2 sizeOf(const XmlElement& block) const {
    return {block.integer("width", 0, kMaxSide, map_.size.x),
            block.integer("height", 0, kMaxSide, map_.size.y)};
  }

  [[nodiscard]] bool isBlank(const XmlElement& data) const {
    return map_.infinite && data.children().empty() && trimmed(data.content()).empty();
  }

  // Before any are unpacked.
  void countCells(const XmlElement& owner, int depth) {
    if (depth > kMaxGroupDepth) {
      owner.place().refuse(fmt::format("groups are nested more than {} deep", kMaxGroupDepth),
                           ErrorCode::Unsupported);
    }
    for (const XmlElement& group : owner.children("group")) countCells(group, depth + 1);
    for (const XmlElement& layer : owner.children("layer")) {
      const auto data = layer.child("data");
      if (!data || isBlank(*data)) continue;
      for (const XmlElement& block : data->child("chunk") ? data->children("chunk") : std::vector{layer}) {
        const glm::ivec2 size = sizeOf(block);
        cells_ += std::int64_t{size.x} * size.y;
        if (cells_ <= kMaxMapCells) continue;
        layer.place().refuse(fmt::format("{}x{} cells take the map past the limit of {} over all layers",
                                         size.x, size.y, kMaxMapCells),
                             ErrorCode::Unsupported);
      }
    }
  }

  void readLayers(const XmlElement& owner, std::optional<std::size_t> parent) {
    constexpr std::array<std::string_view, 4> kKinds{"layer", "objectgroup", "imagelayer", "group"};
    const std::vector<XmlElement> children = owner.children();
    LoadSteps steps(children.size());
    for (const XmlElement& element : children) {
      steps.next();
      const auto kind = std::ranges::find(kKinds, element.name()) - kKinds.begin();
      if (kind == std::ssize(kKinds)) continue;
      if (map_.layers.size() == kMaxMapLayers) {
        element.place().refuse(fmt::format("a map has at most {} layers", kMaxMapLayers),
                               ErrorCode::Unsupported);
      }
      map_.layers.push_back(readLayer(element, static_cast<Kind>(kind), parent));
      if (static_cast<Kind>(kind) == Kind::Group) readLayers(element, map_.layers.size() - 1);
    }
  }

  TiledLayer readLayer(const XmlElement& element, Kind kind, std::optional<std::size_t> parent) {
    const Color tint = readTiledColor(element, "tintcolor").value_or(kWhite);
    TiledLayer layer{
        .kind = kind,
        .place = element.place(),
        .name = std::string(element.text("name")),
        .type = std::string(element.className()),
        .parent = parent,
        .properties = readProperties(element),
        .visible = element.flag("visible", true),
        .isTinted = tint != kWhite,
        .tint = glm::dvec4(tint.r, tint.g, tint.b, tint.a * element.number("opacity", 0, 1, 1)) / 255.0,
        .offset = {element.length("offsetx"), element.length("offsety")},
        .parallax = {element.number("parallaxx", -1000, 1000, 1),
                     element.number("parallaxy", -1000, 1000, 1)},
        .repeats = {element.flag("repeatx", false), element.flag("repeaty", false)}};
    // Before Tiled 0.15 an image layer kept its offset in x and y.
    if (kind == Kind::Image && !element.has("offsetx") &&
        (element.length("x") != 0 || element.length("y") != 0))
      layer.offset = {element.length("x"), element.length("y")};
    if (parent) {
      const TiledLayer& group = map_.layers[*parent];
      layer.visible = layer.visible && group.visible;
      layer.isTinted = layer.isTinted || group.isTinted;
      layer.tint *= group.tint;
      layer.offset += group.offset;
      layer.parallax = glm::clamp(layer.parallax * group.parallax, -1000.0, 1000.0);
    }
    if (element.has("mode") && element.text("mode") != "normal") undrawn_.insert("blend modes");

    if (kind == Kind::Tiles) readCells(element, layer);
    if (kind == Kind::Objects) readObjects(element, layer);
    if (const auto image = element.child("image");
        image && kind == Kind::Image && (!image->text("source").empty() || image->child("data")))
      layer.image = images_.read(*image);
    return layer;
  }

  void readCells(const XmlElement& element, TiledLayer& layer) {
    const auto data = element.child("data");
    if (!data) layer.place.refuse("the layer has no data");
    const auto originOf = [](const XmlElement& owner) {
      return glm::ivec2(owner.integer("x", -4 * kMaxSide, 4 * kMaxSide, 0),
                        owner.integer("y", -4 * kMaxSide, 4 * kMaxSide, 0));
    };
    const std::vector<XmlElement> chunks = data->children("chunk");
    for (const XmlElement& chunk : chunks) {
      const glm::ivec2 origin = originOf(element) + originOf(chunk);
      const Place place{layer.place.file,
                        fmt::format("{}, chunk at ({}, {})", layer.place.text, origin.x, origin.y)};
      layer.blocks.push_back(readBlock(*data, chunk, chunk, origin, place));
    }
    if (chunks.empty() && !isBlank(*data))
      layer.blocks.push_back(readBlock(*data, element, *data, originOf(element), layer.place));
  }

  // `data` gives the encoding, `sized` the size, and `holder` the cells.
  CellBlock readBlock(const XmlElement& data, const XmlElement& sized, const XmlElement& holder,
                      glm::ivec2 origin, const Place& place) {
    CellBlock block{origin, sizeOf(sized)};
    const std::string_view encoding = data.text("encoding");
    if (encoding == "csv") {
      block.cells = cellsFromCsv(holder.content(), block.size, place);
    } else if (encoding == "base64") {
      block.cells = cellsFromBase64(holder.content(), data.text("compression"), block.size, place);
    } else if (encoding.empty()) {
      for (const XmlElement& tile : holder.children("tile")) block.cells.push_back(readGid(tile));
      expectCellCount(block.cells.size(), block.size, place);
    } else {
      place.refuse(fmt::format("the encoding {} is not csv or base64", inQuotes(encoding)),
                   ErrorCode::Unsupported);
    }
    return block;
  }

  void readObjects(const XmlElement& group, TiledLayer& layer) {
    for (const XmlElement& element : group.children("object")) {
      const TiledObject& object = layer.objects.emplace_back(readObject(element, templateOf(element)));
      if (object.form == TiledObject::Form::Text && layer.visible) undrawn_.insert("text objects");
    }
    if (group.text("draworder") != "index") {
      std::ranges::stable_sort(layer.objects, {},
                               [](const TiledObject& object) { return object.position.y; });
    }
  }

  TiledMap map_;
  TiledImages images_;
  std::set<std::string> undrawn_;
  std::map<std::string, TiledObject> templates_;
  std::int64_t cells_ = 0;
};

}  // namespace

TiledMap readTiledMap(const Source& source, std::unique_ptr<JsonDocument> json, SharedImages* shared) {
  const XmlDocument document(source, std::move(json));
  return MapReader(shared).read(document.root("map", "a Tiled map"));
}

}  // namespace relief::game
