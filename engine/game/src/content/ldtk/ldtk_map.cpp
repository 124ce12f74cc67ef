#include "content/ldtk/ldtk_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <relief/core/detail/input_files.hpp>
#include <relief/render/image_file.hpp>

#include "content/ldtk/ldtk_fields.hpp"
#include "content/ldtk/ldtk_pictures.hpp"
#include "content/tiled/tile_art.hpp"

namespace relief::game {
namespace {

class LdtkMapMaker {
 public:
  LdtkMapMaker(const LdtkProject& project, const LdtkProject::Entry& entry, const LdtkLevel& level,
               LdtkStyle style, LdtkArt& art)
      : project_(project),
        level_(level),
        style_(style),
        art_(art),
        map_{.place = level.place,
             .type = entry.world,
             .properties = level.fields,
             .size = (level.size + project.cellPixels - 1) / project.cellPixels,
             .cellPixels = glm::ivec2(project.cellPixels),
             .parallaxOrigin = glm::dvec2(level.size) / 2.0,
             .pixels = level.size} {
    map_.properties.try_emplace("iid", plainProperty("iid", entry.iid, level.place));
  }

  TiledMap make() {
    if (needsComposite())
      composite_.emplace(level_.size, hasBackground() ? level_.background.color : kTransparent);
    relief::detail::InputFiles::note(level_.background.image);  // An export may leave it unread.
    if (hasBackground() && !composite_) addBackground();
    LoadSteps steps(level_.layers.size());
    for (const LdtkLayer& layer : level_.layers) {
      steps.next();
      addLayer(layer);
    }
    if (composite_) {
      addPicture({.place = level_.place, .name = "_composite"},
                 {{std::make_shared<const Pixels>(std::move(*composite_)), {0, 0}, level_.size}});
    }
    if (map_.layers.size() > kMaxMapLayers)
      level_.place.refuse(fmt::format("a level has at most {} layers", kMaxMapLayers),
                          ErrorCode::Unsupported);
    return std::move(map_);
  }

 private:
  using Export = LdtkProject::Export;

  // A project that exports nothing is shown as in the editor.
  [[nodiscard]] bool isExport() const {
    return style_ == LdtkStyle::Exported && project_.exports != Export::None;
  }
  [[nodiscard]] bool hasBackground() const { return !isExport() || project_.exportsBackground; }

  // The result is null if the layer has no tileset, or that has no image.
  const Pixels* sheetOf(const LdtkLayer& layer) {
    if (!layer.tileset || layer.tiles.empty()) return nullptr;
    const std::optional<TiledImage>& sheet = art_.tilesetOf(project_, *layer.tileset).sheet;
    return sheet ? sheet->pixels.get() : nullptr;
  }

  // Tile layers give the pixels of a composite, unless something in it is translucent.
  bool needsComposite() {
    if (!isExport() || project_.exports != Export::Composites) return false;
    const auto isTranslucent = [&](const LdtkLayer& layer) {
      const Pixels* sheet = sheetOf(layer);
      return sheet != nullptr &&
             (layer.opacity < 1 ||
              std::ranges::any_of(
                  layer.tiles, [](const LdtkTile& tile) { return tile.alpha < 1; }) ||
              std::ranges::any_of(sheet->data(), [](Color texel) { return texel.a != 0 && texel.a != 255; }));
    };
    return std::ranges::any_of(level_.layers, isTranslucent) &&
           fitsPicture(level_.size, level_.place, "its translucent art is blended as in the editor");
  }

  // Each picture counts against the level's limit, which bounds the time too.
  bool fitsPicture(glm::ivec2 size, const Place& place, std::string_view otherwise) {
    const std::int64_t pixels = picturePixels_ + (std::int64_t{size.x} * size.y);
    if (pixels <= kMaxLdtkPicture && std::max(size.x, size.y) <= render::kMaxImageSide) {
      picturePixels_ = pixels;
      return true;
    }
    place.warn(fmt::format("{}x{} pixels are too many to redraw, so {}", size.x, size.y, otherwise));
    return false;
  }

  void addPicture(TiledLayer layer, std::vector<ImagePatch> patches) {
    layer.kind = TiledLayer::Kind::Image;
    layer.properties["castsShadows"] = plainProperty("castsShadows", false, layer.place);
    layer.patches = std::move(patches);
    map_.layers.push_back(std::move(layer));
  }

  void addBackground() {
    const Color color = level_.background.color;
    if (color.a > 0) {
      addPicture({.place = level_.place,
                  .name = "_bgColor",
                  .tint = glm::dvec4(color.r, color.g, color.b, color.a) / 255.0},
                 {{nullptr, {0, 0}, level_.size}});
    }
    // A composite has the colour alone.
    if (isExport() && project_.exports == Export::Composites) return;
    if (level_.background.image.empty()) return;
    if (const auto image = TiledImages().open(level_.background.image, std::nullopt, level_.place))
      addPicture({.place = level_.place, .name = "_bgImage"}, backgroundPatches(level_, *image));
  }

  const Tileset& addTileset(Tileset tileset, std::uint32_t ids) {
    if (map_.tilesets.size() == kMaxTilesets || ids >= TileVariant::kFirstId - nextId_) {
      level_.place.refuse(fmt::format("a level has at most {} tilesets, of {} tiles in all", kMaxTilesets,
                                      TileVariant::kFirstId),
                          ErrorCode::Unsupported);
    }
    tileset.firstGid = std::exchange(nextId_, nextId_ + ids);
    return map_.tilesets.emplace_back(std::move(tileset));
  }

  const Tileset& tilesetOf(int uid) {
    const auto [entry, isNew] = tilesets_.try_emplace(uid, map_.tilesets.size());
    if (!isNew) return map_.tilesets[entry->second];
    const Tileset& tileset = art_.tilesetOf(project_, uid);
    const glm::uvec2 grid = gridOf(tileset);
    return addTileset(tileset, std::max(grid.x * grid.y, 1U));
  }

  void addLayer(const LdtkLayer& layer) {
    const bool isEntities = layer.kind == LdtkLayer::Kind::Entities;
    const glm::dvec2 parallax = project_.layers.at(layer.definition).parallax;
    // LDtk's exports have the layers that its editor hides.
    const TiledLayer blank{.kind = isEntities ? TiledLayer::Kind::Objects : TiledLayer::Kind::Tiles,
                           .place = layer.place,
                           .name = layer.name,
                           .type = layer.type,
                           .visible = layer.visible || isExport(),
                           .tint = {1, 1, 1, layer.opacity},
                           .offset = layer.offset,
                           .parallax = isEntities ? glm::dvec2(1) : 1.0 - parallax};
    if (isEntities) {
      map_.layers.emplace_back(blank).objects = layer.entities;
      return;
    }
    if (layer.kind == LdtkLayer::Kind::IntGrid) addValues(layer, blank);
    if (layer.kind != LdtkLayer::Kind::IntGrid || layer.tileset) addTiles(layer, blank);
  }

  // The colours show where tiles were meant to and have no image, and in a placed level that has no other
  // art.
  void addValues(const LdtkLayer& layer, TiledLayer blank) {
    const auto hasArt = [&](const LdtkLayer& other) { return other.visible && sheetOf(other) != nullptr; };
    const bool lacksImage = layer.tileset && !layer.tiles.empty() && sheetOf(layer) == nullptr;
    if (!isBare_) isBare_ = style_ == LdtkStyle::Placed && std::ranges::none_of(level_.layers, hasArt);
    blank.visible = blank.visible && (lacksImage || *isBare_);
    if (sheetOf(layer) != nullptr) blank.role = TiledLayer::Role::Solids;
    const Tileset& tileset = addTileset(art_.valuesOf(project_, layer), kMaxIntGridValue + 1);
    dealer_.deal(stampsOfValues(level_, layer, tileset), blank);
  }

  void addTiles(const LdtkLayer& layer, TiledLayer blank) {
    const LdtkLayerDefinition& definition = project_.layers.at(layer.definition);
    std::vector<LdtkStamp> stamps;
    if (layer.tileset && (!layer.tiles.empty() || !project_.tilesets.at(*layer.tileset).image.empty())) {
      stamps = stampsOfTiles(level_, layer, definition, tilesetOf(*layer.tileset));
    } else if (!layer.tiles.empty()) {
      layer.place.warn("the layer has tiles but no tileset; the map is drawn without them");
    }
    if (layer.kind == LdtkLayer::Kind::IntGrid) {
      blank.type = "AutoLayer";
      blank.role = TiledLayer::Role::Art;
    }
    const Pixels* sheet = stamps.empty() ? nullptr : sheetOf(layer);
    if (sheet != nullptr && composite_) {
      Pixels picture(level_.size);
      paintStamps(stamps, *sheet, layer.opacity, layer.offset, picture);
      addToComposite(picture, layer.opacity, *composite_);
      blank.visible = false;
    } else if (sheet != nullptr && style_ == LdtkStyle::Placed && addScaled(layer, stamps, *sheet, blank)) {
      if (blank.role == TiledLayer::Role::Art) return;
      blank.role = TiledLayer::Role::Solids;
      blank.visible = false;
    }
    dealer_.deal(stamps, blank);
  }

  // A cell is always one unit, so a layer that its parallax scales is drawn as a picture. LDtk scales it
  // about the level's corner and counts the view's place from there, where a map counts from the level's
  // middle.
  bool addScaled(const LdtkLayer& layer, std::span<const LdtkStamp> stamps, const Pixels& sheet,
                 TiledLayer blank) {
    const LdtkLayerDefinition& definition = project_.layers.at(layer.definition);
    if (!definition.parallaxScales || definition.parallax == glm::dvec2(0)) return false;
    glm::ivec2 low(INT32_MAX);
    glm::ivec2 high(INT32_MIN);
    for (const LdtkStamp& stamp : stamps) {
      low = glm::min(low, stamp.corner);
      high = glm::max(high, stamp.corner + stamp.source.size);
    }
    if (!fitsPicture(high - low, layer.place, "its parallax does not scale it")) return false;
    Pixels picture(high - low);
    paintStamps(stamps, sheet, layer.opacity, -low, picture);
    unpremultiply(picture);
    const double scale = std::max(1 - definition.parallax.x, 0.01);
    blank.tint.a = 1;
    blank.offset = definition.parallax * map_.parallaxOrigin;
    addPicture(std::move(blank), {{std::make_shared<const Pixels>(std::move(picture)),
                                   glm::dvec2(low + layer.offset) * scale, glm::dvec2(high - low) * scale}});
    return true;
  }

  const LdtkProject& project_;
  const LdtkLevel& level_;
  LdtkStyle style_;
  LdtkArt& art_;
  TiledMap map_;
  StampDealer dealer_{map_};
  std::map<int, std::size_t> tilesets_;  // from a uid to its place in the map
  std::uint32_t nextId_ = 1;
  std::optional<bool> isBare_;
  std::optional<Pixels> composite_;
  std::int64_t picturePixels_ = 0;
};

}  // namespace

TiledMap ldtkMap(const LdtkProject& project, std::size_t index, LdtkStyle style, LdtkArt& art) {
  LoadSteps steps(2);
  steps.next();
  const std::shared_ptr<const LdtkLevel> level = readLdtkLevel(project, index);
  steps.next();
  return LdtkMapMaker(project, project.levels[index], *level, style, art).make();
}

}  // namespace relief::game
