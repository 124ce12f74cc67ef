// A map's objects and image layers.
#include <glm/trigonometric.hpp>

#include "content/tiled/map_builder.hpp"
#include "content/tiled/map_placement.hpp"

namespace relief::game {
namespace {

// A small image is repeated into a larger one first, so that few sprites cover the view.
Pixels repeatedImage(const Pixels& pixels, glm::bvec2 repeats) {
  constexpr int kLeastSide = 512;
  const glm::ivec2 copies = glm::mix(glm::ivec2(1), (kLeastSide - 1) / pixels.size() + 1, repeats);
  Pixels block(pixels.size() * copies);
  for (int i = 0; i < copies.x * copies.y; ++i)
    block.paste(pixels, {{0, 0}, pixels.size()}, pixels.size() * glm::ivec2(i % copies.x, i / copies.x));
  return block;
}

}  // namespace

render::Sprite MapBuilder::spriteOf(const Storey& storey, render::ImageId image, glm::dvec2 pixels,
                                    glm::dvec2 place, const Standing& standing) const {
  const bool level = grid_.plane == render::GridPlane::XY;
  return withLighting<render::Sprite>(
      {.image = image,
       .position = planeToWorld(storey.drawn, place) + grid_.lift() * static_cast<double>(standing.elevation),
       .size = pixels / (level ? glm::dvec2(camera_.pixelsPerUnit) : glm::dvec2(map_.cellPixels)),
       .pivot = {0, 1},
       .shape = level ? standing.shape : render::Shape::Flat,
       .artView = artView_,
       .color = storey.color,
       .sampling = settings_.sampling,
       .layer = storey.sceneLayer},
      standing.placing);
}

void MapBuilder::addObject(const Storey& storey, const TiledObject& object) {
  const Placing own = placed_ ? placingOf(object.properties) : Placing{};
  if (object.gid.id() != 0) {
    const TileArt& art = *object.place.take(art_.find(object.gid.id()));
    const Standing standing = standingOf(art, own, storey.placing, false);
    world_.spawns.push_back(
        spawnOf(object, art.tile, addTileObject(storey, object, art, standing), standing.on(storey)));
    return;
  }
  const Placing placing = own.over(storey.placing);
  const Standing standing{render::Shape::Box, placing.height.value_or(1), placing.elevation.value_or(0),
                          placing.solid.value_or(false), placing};
  const Outline outline = outlineOf(object).mapped(planeFromOwn(object, layout_));
  if (standing.solid) addSolids(outline, standing.on(storey), world_.solids);
  sim::Spawn& spawn =
      world_.spawns.emplace_back(spawnOf(object, nullptr, boxOf(object, layout_), standing.on(storey)));
  for (const glm::dvec2 point :
       std::span(outline.points).first(std::min(object.points.size(), outline.points.size())))
    spawn.points.emplace_back(planeToWorld(storey.grid, point) +
                              grid_.lift() * static_cast<double>(standing.elevation));
}

PlaneBox MapBuilder::addTileObject(const Storey& storey, const TiledObject& object, const TileArt& art,
                                   const Standing& standing) {
  const glm::dvec2 size =
      glm::mix(object.size, glm::dvec2(glm::max(art.rect.size, 1)), glm::equal(object.size, glm::dvec2(0)));
  const bool isIso = map_.orientation == TiledMap::Orientation::Isometric;
  const glm::dvec2 pivot = art.tileset->objectPivot.value_or(glm::vec2(isIso ? 0.5f : 0.0f, 0));
  // From texels to pixels from the object's position, before it is turned.
  const auto placingOf = [&](const TileArt& shown) {
    return composed(affineOf(glm::dmat2(1), glm::dvec2(-pivot.x, pivot.y) * size),
                    placeArt(shown, object.gid, size, isHexagonal()));
  };
  const auto middleOf = [&](const TileArt& shown) {
    return placingOf(shown) * glm::dvec3(glm::dvec2(glm::max(shown.rect.size, 1)) / 2.0, 1);
  };
  const glm::dmat2 turn = clockwise(object.rotationDegrees);
  const Affine2 plane = affineOf(layout_.planeFromPicture() * turn, layout_.placeOfObject(object.position));

  // It stands on a square as wide as its art, whose near edge or corner is at the bottom of the art.
  const double cells = std::abs(size.x) / layout_.tilePixels().x;
  const glm::dvec2 foot = middleOf(art) + glm::dvec2(0, size.y / 2);
  const glm::dvec2 base =
      foot - glm::dvec2(0, std::min(cells * layout_.tilePixels().y, std::abs(size.y)) / 2);
  const double footprint = isHexagonal() ? std::abs(size.x) / camera_.pixelsPerUnit : cells;
  PlaneBox box{plane * glm::dvec3(base, 1) - footprint / 2, plane * glm::dvec3(base, 1) + footprint / 2};
  // From the side, the art itself is its body.
  if (grid_.plane == render::GridPlane::XZ) {
    const glm::dvec2 middle = plane * glm::dvec3(middleOf(art), 1);
    box = {middle - glm::abs(size) / layout_.tilePixels() / 2.0,
           middle + glm::abs(size) / layout_.tilePixels() / 2.0, object.rotationDegrees};
  }
  if (standing.solid) {
    const Extrusion extrusion = standing.on(storey);
    for (const Outline& shape : knownOf(art).shapes)
      addSolids(shape.mapped(composed(plane, placingOf(art))), extrusion, world_.solids);
    if (knownOf(art).shapes.empty())
      world_.solids.push_back(levelSolid(box.inWorld(extrusion), extrusion.oneWay));
  }
  const std::vector<TileFrame> frames = art_.framesOf(art, object.place);
  if (!object.visible || !storey.visible() || frames.empty()) return box;

  const double hexDegrees = isHexagonal() ? object.gid.hexDegrees() : 0;
  const auto spriteFor = [&](const TileArt& shown) {
    const Affine2 placing = placingOf(shown);
    const glm::dvec2 natural = shown.rect.size;
    glm::dvec2 drawn =
        glm::dvec2(glm::length(placing[0]), glm::length(placing[1])) * natural * glm::sign(size);
    // Tiled smooths what it scales or turns.
    const bool isSmoothed = !placed_ && (drawn != natural || object.rotationDegrees != 0 || hexDegrees != 0 ||
                                         object.gid.flips() != render::Flips{});
    if (isSmoothed) {
      const glm::dvec2 position =
          glm::inverse(layout_.planeFromPicture()) * (plane[2] - layout_.placeInPicture({0, 0})) +
          storey.layer.offset;
      if (const auto baked = art_.baked(shown, composed(affineOf(turn, position), placing)))
        return spriteOf(storey, baked->image, baked->rect.size,
                        layout_.placeInPicture(glm::dvec2(baked->rect.origin) - storey.layer.offset),
                        standing);
    }
    const glm::dvec2 anchor = standing.shape == render::Shape::Box ? base : foot;
    const bool swaps = object.gid.flips().diagonal && !isHexagonal();
    if (swaps) std::swap(drawn.x, drawn.y);
    render::Sprite sprite =
        spriteOf(storey, art_.imageOf(shown), drawn, plane * glm::dvec3(anchor, 1), standing);
    sprite.pivot = clockwise(-hexDegrees) * (anchor - middleOf(shown)) / drawn * glm::dvec2(1, -1) + 0.5;
    sprite.rotation = static_cast<float>(-glm::radians(object.rotationDegrees + hexDegrees));
    sprite.flips = object.gid.flips();
    sprite.flips.diagonal = swaps;
    sprite.box = {footprint, footprint, standing.height};
    if (isSmoothed) sprite.sampling = render::Sampling::Filtered;
    return sprite;
  };
  FlipBook<render::Sprite> book;
  for (const auto& [shown, seconds] : frames) {
    render::Sprite sprite = spriteFor(*shown);
    sprite.color.a = static_cast<std::uint8_t>(std::lround(sprite.color.a * object.opacity));
    book.add(sprite, seconds);
  }
  world_.things.push_back(
      {addMovingSprite(world_, std::move(book), storey.drift), object.name, storey.layer.name});
  return box;
}

// A tile layer's art must fit on a page of the atlas, and a sprite's need not.
void MapBuilder::addLargeTile(const Storey& storey, glm::ivec2 cell, const TileArt& art, Gid gid,
                              const Standing& standing) {
  const glm::dvec2 size = art.rect.size;
  const glm::dvec2 middle = layout_.artCorner() + placeArt(art, gid, size, false) * glm::dvec3(size / 2.0, 1);
  const glm::dvec2 drawn = gid.flips().diagonal ? glm::dvec2(size.y, size.x) : size;
  FlipBook<render::Sprite> book;
  for (const auto& [shown, seconds] : art_.framesOf(art, storey.layer.place)) {
    render::Sprite sprite = spriteOf(storey, art_.imageOf(*shown), drawn,
                                     grid_.planeSteps() * (glm::dvec2(cell) + 0.5), standing);
    sprite.pivot = middle / drawn * glm::dvec2(-1, 1) + 0.5;
    sprite.flips = gid.flips();
    sprite.box.z = standing.height;
    book.add(sprite, seconds);
  }
  world_.things.push_back({addMovingSprite(world_, std::move(book), storey.drift), "", storey.layer.name});
}

// It starts at the top left of the map's picture. Copies of one that repeats cover that picture, or in a
// level as much round the view's centre as a large screen shows.
void MapBuilder::addImage(const Storey& storey, const Pixels& pixels) {
  constexpr double kWidestView = 8192;
  constexpr double kMostCopies = 1 << 16;
  const TiledLayer& layer = storey.layer;
  const Pixels block = repeatedImage(pixels, layer.repeats);
  const glm::dvec2 size = block.size();
  const render::ImageId image = layer.place.take(world_.scene.addImage(block));
  const PictureRect covered =
      placed_
          ? PictureRect{glm::dvec2(-kWidestView / 2) - size, kWidestView / 2 + size}
          : PictureRect{layout_.exportRect().low - layer.offset, layout_.exportRect().high - layer.offset};
  const glm::dvec2 first = glm::mix(glm::dvec2(0), glm::floor(covered.low / size), layer.repeats);
  const glm::dvec2 count = glm::mix(glm::dvec2(1), glm::ceil(covered.high / size) - first, layer.repeats);
  if (count.x * count.y > kMostCopies)
    layer.place.refuse("the map is too large for its image to repeat over", ErrorCode::Unsupported);
  std::optional<Drift> drift = storey.drift;
  Standing standing{.placing = storey.placing};
  if (placed_ && glm::any(layer.repeats)) {
    drift = driftOf(layer);
    drift->middle = layer.offset - map_.parallaxOrigin;
    drift->period = size * glm::dvec2(layer.repeats);
    if (!standing.placing.castsShadows) standing.placing.castsShadows = false;
  }
  const glm::ivec2 copies = count;
  for (int i = 0; i < copies.x * copies.y; ++i) {
    const glm::dvec2 corner = (first + glm::dvec2(glm::ivec2(i % copies.x, i / copies.x))) * size;
    render::Sprite sprite = spriteOf(storey, image, size, layout_.placeInPicture(corner), standing);
    // A sprite covers the tiles in its plane, so a backdrop must ask to go under them.
    if (world_.maps.back().layers.empty()) sprite.drawOrder = -1;
    FlipBook<render::Sprite> book;
    book.add(sprite, 0);
    world_.things.push_back({addMovingSprite(world_, std::move(book), drift), "", storey.layer.name});
  }
}

}  // namespace relief::game
