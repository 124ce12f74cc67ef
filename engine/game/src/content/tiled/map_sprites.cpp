// A map's objects and image layers.
#include <algorithm>
#include <glm/trigonometric.hpp>

#include "content/ramp_solids.hpp"
#include "content/tiled/map_builder.hpp"
#include "content/tiled/map_placement.hpp"
#include "content/tiled/resample.hpp"

namespace relief::game {
namespace {

Affine2 moveBy(glm::dvec2 move) { return affineOf(glm::dmat2(1), move); }

double bottomOf(const DrawnArt& art) {
  const Affine2& matrix = art.pixelFromTexel;
  return matrix[2].y + std::max(matrix[0].y * art.rect.size.x, 0.0) +
         std::max(matrix[1].y * art.rect.size.y, 0.0);
}

}  // namespace

MapBuilder::Stand MapBuilder::standOf(const Storey& storey, const Standing& standing, SpriteArt art,
                                      bool isTranslucent) {
  const double lift = liftOf(storey, standing);
  const glm::dvec2 shift = storey.offset - glm::dvec2(0, lift);
  Stand stand{standing.shape, art.anchor,
              art.isRounded ? nudgeFor(art.frames.front().pixelFromTexel[2] + shift) : glm::dvec2(0)};
  PaintStack* stack = stackFor(storey, standing);
  if (stack == nullptr) return stand;

  // What a card has below its foot would show over all else on the ground, so a derived one has nothing
  // there.
  double bottom = art.anchor.y;
  const glm::dvec2 origin = glm::floor(art.anchor + shift);
  for (DrawnArt& frame : art.frames) {
    bottom = std::max(bottom, bottomOf(frame) - 1e-6);
    glm::dvec2& corner = frame.pixelFromTexel[2];
    corner += shift + stand.nudge - origin;
    if (art.isRounded) corner = glm::floor(corner + 0.5);
  }
  // Flat sprites are biased forwards, and would cover a row of pixels whose centres lie just above the foot.
  constexpr double kClearance = 0.25;
  const double pastCentres = bottom + shift.y + stand.nudge.y - 0.5;
  if (standing.isDerived()) bottom += std::max(kClearance - (pastCentres - std::floor(pastCentres)), 0.0);
  const double toDepth = storey.offset.y + stand.nudge.y;
  PaintedArt painted{silhouettes_.add(std::move(art.frames), isTranslucent || storey.color.a < 255),
                     origin,
                     lift,
                     std::nullopt,
                     true,
                     storey.isUpperFloor,
                     !standing.isDerived()};
  if (standing.shape != render::Shape::Flat)
    painted.foot =
        (standing.isDerived() || standing.shape == render::Shape::Box ? bottom : art.anchor.y) + toDepth;
  if (standing.isDerived()) {
    if (const std::optional<double> foot = stack->footFor(painted))
      painted.foot = std::max(*foot, bottom + toDepth);
    if (painted.foot) stand = {render::Shape::Card, {art.anchor.x, *painted.foot - toDepth}, stand.nudge};
  }
  stack->add(painted);
  return stand;
}

render::Sprite MapBuilder::spriteOf(const Storey& storey, const Standing& standing, const Stand& stand,
                                    render::ImageId image, PictureRect rect) const {
  const bool level = grid_.plane == render::GridPlane::XY;
  const glm::dvec2 size = rect.high - rect.low;
  // A sprite's unit is the length that the view gives a level one across the screen, which a skew stretches.
  const double pixelsPerUnit =
      camera_.pixelsPerUnit * std::hypot(1.0, static_cast<double>(grid_.skew.x) / grid_.cellPixels.x);
  return withLighting<render::Sprite>(
      {.image = image,
       .position = planeToWorld(storey.grid, layout_.placeInPicture(stand.anchor + stand.nudge)) +
                   grid_.lift() * static_cast<double>(standing.elevation),
       .size = size / (level ? glm::dvec2(pixelsPerUnit) : glm::dvec2(map_.cellPixels)),
       .pivot = glm::dvec2(stand.anchor.x - rect.low.x, rect.high.y - stand.anchor.y) / size,
       .shape = level || stand.shape == render::Shape::Depth ? stand.shape : render::Shape::Flat,
       .artView = artView_,
       .color = storey.color,
       .sampling = settings_.sampling,
       .layer = storey.sceneLayer},
      standing.placing);
}

// Below its band, a tie order has 12 bits for the layer, 24 for the row and 16 for the map.
std::int64_t MapBuilder::tieOrderIn(const Storey& storey) const {
  constexpr double kStepsPerUnit = 16;
  constexpr double kMiddleRow = 1 << 23;
  const double top = grid_.plane == render::GridPlane::XY ? -grid_.position.y : -grid_.position.z;
  const double row =
      tieRow_ ? std::clamp(((top + *tieRow_) * kStepsPerUnit) + kMiddleRow, 0.0, (2 * kMiddleRow) - 1) : 0;
  return firstSpriteTieOf(settings_.tieBand) + (std::int64_t{&storey.layer - map_.layers.data()} << 40) +
         (static_cast<std::int64_t>(row) << 16) + settings_.piece.value_or(0);
}

void MapBuilder::addSprite(const Storey& storey, FlipBook<render::Sprite> frames, const std::string& name,
                           const std::optional<Drift>& drift) {
  const render::SpriteId id = addMovingSprite(world_, std::move(frames), drift);
  world_.things.push_back({id, name, storey.layer.name});
  sprites_.push_back({id, settings_.piece ? tieOrderIn(storey) : 0});
  if (settings_.piece) world_.scene.setTieOrder(id, sprites_.back().tieOrder);
}

void MapBuilder::addObject(const Storey& storey, const TiledObject& object) {
  const Placing own = placed_ ? placingOf(object.properties) : Placing{};
  SolidSource source{.kind = SolidSource::Kind::Object,
                     .index = static_cast<std::uint32_t>(world_.maps.size() - 1),
                     .layer = static_cast<std::uint32_t>(made().otherLayers.size() - 1),
                     .spawn = static_cast<std::uint32_t>(world_.spawns.size())};
  if (object.gid.id() != 0) {
    const TileArt& art = art_.find(object.gid.id(), [&] { return object.place; });
    Standing standing = standingOf(art, own, storey);
    standing.shape = flippedShape(standing.shape, object.gid.flips(), grid_.orientation);
    world_.spawns.push_back(
        spawnOf(object, art.tile, addTileObject(storey, object, art, standing), standing.on(storey)));
    if (standing.solid) source.tile = plainTypeOf(art);
  } else {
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
    placePoints(spawn.properties, storey.grid);
  }
  world_.solidSources.resize(world_.solids.size(), source);
}

MapBuilder::ObjectArt MapBuilder::objectArtOf(const TiledObject& object, const TileArt& art,
                                              const Standing& standing) const {
  const glm::dvec2 size =
      glm::mix(object.size, glm::dvec2(glm::max(art.rect.size, 1)), glm::equal(object.size, glm::dvec2(0)));
  const bool isIso = map_.orientation == TiledMap::Orientation::Isometric;
  const glm::dvec2 pivot = art.tileset->objectPivot.value_or(glm::vec2(isIso ? 0.5f : 0.0f, 0));
  ObjectArt drawn{&art, object.gid, size, glm::dvec2(-pivot.x, pivot.y) * size, isHexagonal()};

  // It stands on a square as wide as its art, whose near edge or corner is at the bottom of the art.
  const double cells = std::abs(size.x) / layout_.tilePixels().x;
  const glm::dvec2 foot = drawn.middleOf(art) + glm::dvec2(0, size.y / 2);
  drawn.base = foot - glm::dvec2(0, std::min(cells * layout_.tilePixels().y, std::abs(size.y)) / 2);
  drawn.anchor = standing.shape >= render::Shape::Box ? drawn.base : foot;
  drawn.footprint = isHexagonal() ? std::abs(size.x) / camera_.pixelsPerUnit : cells;
  return drawn;
}

PlaneBox MapBuilder::addTileObject(const Storey& storey, const TiledObject& object, const TileArt& art,
                                   const Standing& standing) {
  const ObjectArt drawn = objectArtOf(object, art, standing);
  const glm::dvec2 size = drawn.size;
  const Affine2 plane = affineOf(layout_.planeFromPicture() * clockwise(object.rotationDegrees),
                                 layout_.placeOfObject(object.position));
  const glm::dvec2 base = plane * glm::dvec3(drawn.base, 1);
  PlaneBox box{base - drawn.footprint / 2, base + drawn.footprint / 2};
  // From the side, the art itself is its body.
  if (grid_.plane == render::GridPlane::XZ) {
    const glm::dvec2 middle = plane * glm::dvec3(drawn.middleOf(art), 1);
    box = {middle - glm::abs(size) / layout_.tilePixels() / 2.0,
           middle + glm::abs(size) / layout_.tilePixels() / 2.0, object.rotationDegrees};
  }
  if (standing.solid) {
    const Extrusion extrusion = standing.on(storey);
    for (const Outline& shape : knownOf(art).shapes)
      addSolids(shape.mapped(composed(plane, drawn.placing(art))), extrusion, world_.solids);
    if (knownOf(art).shapes.empty()) addSolid(box.solid(extrusion), standing.shape, world_.solids);
  }
  if (object.visible && storey.visible()) addObjectSprite(storey, object, standing, drawn);
  return box;
}

Affine2 MapBuilder::pictureFromArt(const TiledObject& object) const {
  return affineOf(clockwise(object.rotationDegrees),
                  layout_.pixelOfPlace(layout_.placeOfObject(object.position)));
}

// Tiled smooths what it scales, turns or flips, and only rounds the place of the rest.
bool MapBuilder::isSmoothed(const Storey& storey, const TiledObject& object, const Affine2& placing) const {
  const Affine2 matrix = composed(composed(moveBy(storey.layer.offset), pictureFromArt(object)), placing);
  return glm::dmat2(matrix) != glm::dmat2(1) && !keepsTexels(matrix);
}

MapBuilder::Stand MapBuilder::standOfObject(const Storey& storey, const TiledObject& object,
                                            const Standing& standing, const ObjectArt& art,
                                            const std::vector<TileFrame>& frames) {
  const Affine2 picture = pictureFromArt(object);
  SpriteArt whole{{}, picture * glm::dvec3(art.anchor, 1)};
  for (const auto& [shown, seconds] : frames) {
    whole.frames.push_back({&shown->sheet(), shown->rect, composed(picture, art.placing(*shown))});
    whole.isRounded = whole.isRounded && !isSmoothed(storey, object, art.placing(*shown));
  }
  return standOf(storey, standing, std::move(whole), object.opacity < 1);
}

void MapBuilder::addObjectSprite(const Storey& storey, const TiledObject& object, const Standing& standing,
                                 const ObjectArt& art) {
  const std::vector<TileFrame> frames = art_.framesOf(*art.tile, object.place);
  if (frames.empty()) return;
  const Affine2 picture = pictureFromArt(object);
  const Affine2 withOffset = composed(moveBy(storey.layer.offset), picture);
  const double hexDegrees = isHexagonal() ? object.gid.hexDegrees() : 0;
  const double degrees = object.rotationDegrees + hexDegrees;
  const Stand stand = standOfObject(storey, object, standing, art, frames);

  const auto spriteFor = [&](const TileFrame& frame) {
    const TileArt& shown = *frame.art;
    const Affine2 placing = art.placing(shown);
    // Smoothing it here would lose its maps and yaws, and a filtered map asks for the renderer's.
    const bool bakes = isSmoothed(storey, object, placing) &&
                       settings_.sampling == render::Sampling::Nearest &&
                       (!placed_ || (!shown.source->normalMap && !shown.source->emissiveMap &&
                                     !shown.source->pbrMap && !shown.hasRelief()));
    if (const auto baked =
            bakes ? art_.baked(shown, storey.layer.isTinted, composed(withOffset, placing)) : std::nullopt) {
      const glm::dvec2 corner = glm::dvec2(baked->rect.origin) - storey.layer.offset;
      return spriteOf(storey, standing, stand, baked->image, {corner, corner + glm::dvec2(baked->rect.size)});
    }
    glm::dvec2 size = glm::dvec2(glm::length(placing[0]), glm::length(placing[1])) *
                      glm::dvec2(shown.rect.size) * glm::sign(art.size);
    const bool swaps = object.gid.flips().diagonal && !isHexagonal();
    if (swaps) std::swap(size.x, size.y);
    const glm::dvec2 middle =
        stand.anchor + clockwise(-degrees) * (picture * glm::dvec3(art.middleOf(shown), 1) - stand.anchor);
    render::Sprite sprite = spriteOf(storey, standing, stand, art_.imageOf(shown, storey.layer.isTinted),
                                     {middle - size / 2.0, middle + size / 2.0});
    sprite.rotation = static_cast<float>(-glm::radians(degrees));
    sprite.flips = object.gid.flips();
    sprite.flips.diagonal = swaps;
    if (bakes) sprite.sampling = render::Sampling::Filtered;
    return sprite;
  };
  FlipBook<render::Sprite> book;
  for (const TileFrame& frame : frames) {
    render::Sprite sprite = spriteFor(frame);
    sprite.box = {art.footprint, art.footprint, standing.height};
    sprite.color.a = static_cast<std::uint8_t>(std::lround(sprite.color.a * object.opacity));
    book.add(sprite, frame.seconds);
  }
  addSprite(storey, std::move(book), object.name, storey.drift);
  hasArt_ = true;
}

// A tile layer's art must fit on a page of the atlas, and a sprite's need not.
void MapBuilder::addLargeTile(const Storey& storey, glm::ivec2 cell, const CellKind& kind) {
  const std::vector<TileFrame> frames = art_.framesOf(*kind.art, storey.layer.place);
  const glm::dvec2 size = kind.art->rect.size;
  const glm::dvec2 anchor = middleOf(storey, cell) - storey.offset;
  const Affine2 corner = moveBy(anchor + layout_.artCorner());
  SpriteArt whole{{}, anchor};
  for (const auto& [shown, seconds] : frames)
    whole.frames.push_back(
        {&shown->sheet(), shown->rect, composed(corner, placeArt(*shown, kind.gid, size, false))});
  const Stand stand = standOf(storey, kind.standing, std::move(whole), false);

  const glm::dvec2 middle =
      composed(corner, placeArt(*kind.art, kind.gid, size, false)) * glm::dvec3(size / 2.0, 1);
  const glm::dvec2 half = (kind.gid.flips().diagonal ? glm::dvec2(size.y, size.x) : size) / 2.0;
  FlipBook<render::Sprite> book;
  for (const auto& [shown, seconds] : frames) {
    render::Sprite sprite =
        spriteOf(storey, kind.standing, stand, art_.imageOf(*shown, storey.layer.isTinted),
                 {middle - half, middle + half});
    sprite.flips = kind.gid.flips();
    sprite.box.z = kind.standing.height;
    book.add(sprite, seconds);
  }
  addSprite(storey, std::move(book), "", storey.drift);
}

glm::ivec2 MapBuilder::repeatedSize(const TiledLayer& layer) {
  constexpr int kLeastSide = 512;
  const glm::ivec2 size = layer.image->pixels->size();
  return size * glm::mix(glm::ivec2(1), (kLeastSide - 1) / size + 1, layer.repeats);
}

// It starts at the top left of the map's picture. Copies of one that repeats cover that picture, or in a
// level as much round the view's centre as a large screen shows.
void MapBuilder::addImage(const Storey& storey, const Pixels& pixels) {
  constexpr double kWidestView = 8192;
  constexpr double kMostCopies = 1 << 16;
  const TiledLayer& layer = storey.layer;
  const PixelRect all{{0, 0}, pixels.size()};
  const Pixels held = asTiledHoldsIt(pixels, all, layer.isTinted);
  Pixels block(repeatedSize(layer));
  for (int y = 0; y < block.height(); y += held.height()) {
    for (int x = 0; x < block.width(); x += held.width()) block.paste(held, all, {x, y});
  }
  const glm::dvec2 size = block.size();
  const render::ImageId image = layer.place.take(world_.scene.assets().shareImage(block));
  const PictureRect covered =
      placed_
          ? PictureRect{glm::dvec2(-kWidestView / 2) - size, kWidestView / 2 + size}
          : PictureRect{layout_.exportRect().low - layer.offset, layout_.exportRect().high - layer.offset};
  const glm::dvec2 first = glm::mix(glm::dvec2(0), glm::floor(covered.low / size), layer.repeats);
  const glm::dvec2 count = glm::mix(glm::dvec2(1), glm::ceil(covered.high / size) - first, layer.repeats);
  if (count.x * count.y > kMostCopies)
    layer.place.refuse("the map is too large for its image to repeat over", ErrorCode::Unsupported);
  const glm::ivec2 copies = count;
  for (int i = 0; i < copies.x * copies.y; ++i) {
    const glm::dvec2 corner = (first + glm::dvec2(glm::ivec2(i % copies.x, i / copies.x))) * size;
    // An image lies flat whatever its layer says, unless it is painted over something that stands.
    const Stand stand =
        standOf(storey, {.placing = storey.placing}, {{{&pixels, all, moveBy(corner)}}, corner}, false);
    addPicture(storey, stand, image, {corner, corner + size});
  }
}

// Patches are backdrops, or slide past the other layers, so they take no part in the order of painting.
void MapBuilder::addPatch(const Storey& storey, const ImagePatch& patch) {
  const render::ImageId image = patch.pixels
                                    ? storey.layer.place.take(world_.scene.assets().shareImage(*patch.pixels))
                                    : render::ImageId::White;
  addPicture(storey, {render::Shape::Flat, patch.corner, {0, 0}}, image,
             {patch.corner, patch.corner + patch.size});
}

void MapBuilder::addPicture(const Storey& storey, const Stand& stand, render::ImageId image,
                            PictureRect rect) {
  Standing standing{.placing = storey.placing};
  if (stand.shape == render::Shape::Card && !standing.placing.castsShadows)
    standing.placing.castsShadows = false;
  render::Sprite sprite = spriteOf(storey, standing, stand, image, rect);
  // A backdrop also goes under the tiles and brushes in its plane that are not of this map.
  if (!hasArt_ && placed_) sprite.drawOrder = -1;
  FlipBook<render::Sprite> book;
  book.add(sprite, 0);
  addSprite(storey, std::move(book), "", storey.drift);
}

}  // namespace relief::game
