#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "content/tiled/layer_data.hpp"
#include "content/tiled/tsx_reader.hpp"

namespace relief::game {
namespace {

using Kind = TiledLayer::Kind;

constexpr int kMaxSide = 1 << 20;  // cells
constexpr int kMaxGroupDepth = 64;
constexpr double kLargestGid = 0xffffffff;

double length(const XmlElement& element, const char* attribute) {
  return element.number(attribute, -kLargestNumber, kLargestNumber, 0);
}

Gid readGid(const XmlElement& element) {
  return {static_cast<std::uint32_t>(element.number("gid", 0, kLargestGid, 0))};
}

std::vector<glm::dvec2> readPoints(const XmlElement& outline) {
  std::vector<glm::dvec2> points;
  for (std::string_view rest = trimmed(outline.text("points")); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(' '));
    const std::size_t comma = pair.find(',');
    const auto x = parseNumber(pair.substr(0, comma));
    const auto y = comma != std::string_view::npos ? parseNumber(pair.substr(comma + 1)) : std::nullopt;
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > kLargestNumber) {
      outline.place().refuse(fmt::format("{} is not a point", inQuotes(pair)));
    }
    points.emplace_back(*x, *y);
    rest = trimmed(rest.substr(pair.size()));
  }
  return points;
}

class TmxReader {
 public:
  TiledMap read(const XmlElement& root) {
    readHeader(root);
    for (const XmlElement& tileset : root.children("tileset"))
      map_.tilesets.push_back(readTileset(tileset, undrawn_));
    std::ranges::stable_sort(map_.tilesets, {}, &Tileset::firstGid);
    readLayers(root, std::nullopt, 0);
    if (!undrawn_.empty())
      Place{map_.place.file, ""}.warn(fmt::format("not drawn: {}", fmt::join(undrawn_, ", ")));
    return std::move(map_);
  }

 private:
  void readHeader(const XmlElement& root) {
    map_.place = root.place();
    if (root.name() != "map") map_.place.refuse("expected <map>: this is not a Tiled map");
    const std::string_view orientation = root.text("orientation");
    if (orientation != "orthogonal" && orientation != "isometric") {
      map_.place.refuse(
          fmt::format("the orientation {} is not supported; Relief reads orthogonal and isometric maps",
                      inQuotes(orientation)),
          ErrorCode::Unsupported);
    }
    if (orientation == "isometric") map_.orientation = render::GridOrientation::Isometric;

    constexpr std::array<std::string_view, 4> kOrders{"right-down", "right-up", "left-down", "left-up"};
    const auto order =
        std::ranges::find(kOrders, root.has("renderorder") ? root.text("renderorder") : kOrders[0]) -
        kOrders.begin();
    if (order == std::ssize(kOrders))
      map_.place.refuse(fmt::format("renderorder={} is not known", inQuotes(root.text("renderorder"))));
    map_.paintOrder = static_cast<render::PaintOrder>(order);

    map_.infinite = root.flag("infinite", false);
    const int least = map_.infinite ? 0 : 1;
    map_.size = {root.integer("width", least, kMaxSide), root.integer("height", least, kMaxSide)};
    map_.cellPixels = {root.integer("tilewidth", 1, render::kMaxTileImageSide),
                       root.integer("tileheight", 1, render::kMaxTileImageSide)};
  }

  void readLayers(const XmlElement& owner, std::optional<std::size_t> parent, int depth) {
    if (depth > kMaxGroupDepth) {
      owner.place().refuse(fmt::format("groups are nested more than {} deep", kMaxGroupDepth),
                           ErrorCode::Unsupported);
    }
    constexpr std::array<std::string_view, 4> kKinds{"layer", "objectgroup", "imagelayer", "group"};
    for (const XmlElement& element : owner.children()) {
      const auto kind = std::ranges::find(kKinds, element.name()) - kKinds.begin();
      if (kind == std::ssize(kKinds)) continue;
      if (map_.layers.size() == kMaxMapLayers) {
        element.place().refuse(fmt::format("a map has at most {} layers", kMaxMapLayers),
                               ErrorCode::Unsupported);
      }
      map_.layers.push_back(readLayer(element, static_cast<Kind>(kind), parent));
      if (static_cast<Kind>(kind) == Kind::Group) readLayers(element, map_.layers.size() - 1, depth + 1);
    }
  }

  TiledLayer readLayer(const XmlElement& element, Kind kind, std::optional<std::size_t> parent) {
    const Color tint = readTiledColor(element, "tintcolor").value_or(kWhite);
    TiledLayer layer{
        .kind = kind,
        .place = element.place(),
        .name = std::string(element.text("name")),
        .parent = parent,
        .properties = readProperties(element),
        .visible = element.flag("visible", true),
        .tint = glm::dvec4(tint.r, tint.g, tint.b, tint.a * element.number("opacity", 0, 1, 1)) / 255.0,
        .offset = {length(element, "offsetx"), length(element, "offsety")}};
    // Before Tiled 0.15 an image layer kept its offset in x and y.
    if (kind == Kind::Image && layer.offset == glm::dvec2(0))
      layer.offset = {length(element, "x"), length(element, "y")};
    if (parent) {
      const TiledLayer& group = map_.layers[*parent];
      layer.visible = layer.visible && group.visible;
      layer.tint *= group.tint;
      layer.offset += group.offset;
    }
    if (element.number("parallaxx", -kLargestNumber, kLargestNumber, 1) != 1 ||
        element.number("parallaxy", -kLargestNumber, kLargestNumber, 1) != 1) {
      undrawn_.insert("parallax");
    }
    if (element.flag("repeatx", false) || element.flag("repeaty", false))
      undrawn_.insert("repeats of an image layer");
    if (element.has("mode") && element.text("mode") != "normal") undrawn_.insert("blend modes");

    if (kind == Kind::Tiles) readCells(element, layer);
    if (kind == Kind::Objects) readObjects(element, layer);
    if (const auto image = element.child("image"); image && kind == Kind::Image)
      layer.image = readTiledImage(*image);
    return layer;
  }

  void readCells(const XmlElement& element, TiledLayer& layer) {
    const auto data = element.child("data");
    if (!data) layer.place.refuse("the layer has no <data>");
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
    const bool blank = map_.infinite && data->children().empty() && trimmed(data->content()).empty();
    if (chunks.empty() && !blank)
      layer.blocks.push_back(readBlock(*data, element, *data, originOf(element), layer.place));
  }

  // `data` gives the encoding, `sized` the size, and `holder` the cells.
  CellBlock readBlock(const XmlElement& data, const XmlElement& sized, const XmlElement& holder,
                      glm::ivec2 origin, const Place& place) {
    CellBlock block{origin,
                    {sized.integer("width", 0, kMaxSide, map_.size.x),
                     sized.integer("height", 0, kMaxSide, map_.size.y)}};
    cells_ += std::int64_t{block.size.x} * block.size.y;
    if (cells_ > kMaxMapCells) {
      place.refuse(fmt::format("{}x{} cells take the map past the limit of {} over all layers", block.size.x,
                               block.size.y, kMaxMapCells),
                   ErrorCode::Unsupported);
    }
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
      TiledObject object{.place = element.place(),
                         .name = std::string(element.text("name")),
                         .type = std::string(element.text(element.has("class") ? "class" : "type")),
                         .position = {length(element, "x"), length(element, "y")},
                         .size = {length(element, "width"), length(element, "height")},
                         .rotationDegrees = length(element, "rotation"),
                         .gid = readGid(element),
                         .visible = element.flag("visible", true),
                         .properties = readProperties(element)};
      for (const char* name : {"polygon", "polyline"}) {
        if (const auto outline = element.child(name)) object.points = readPoints(*outline);
      }
      if (element.has("template")) undrawn_.insert("what objects take from templates");
      if (element.child("text") && layer.visible) undrawn_.insert("text objects");
      layer.objects.push_back(std::move(object));
    }
    if (group.text("draworder") != "index") {
      std::ranges::stable_sort(layer.objects, {},
                               [](const TiledObject& object) { return object.position.y; });
    }
  }

  TiledMap map_;
  Undrawn undrawn_;
  std::int64_t cells_ = 0;
};

}  // namespace

TiledMap readTmx(const Source& source) {
  const XmlDocument document(source);
  return TmxReader().read(document.root());
}

}  // namespace relief::game
