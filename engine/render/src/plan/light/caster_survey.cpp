#include "plan/light/caster_survey.hpp"

#include <utility>

namespace relief::render {
namespace {

constexpr int kHalfOpaque = 128;

// A zoom changes the last digits of a frame.
bool looksTheSameWay(const Lens& a, const Lens& b) {
  return a.ySort == b.ySort && a.perspective == b.perspective &&
         glm::distance(a.frame.right, b.frame.right) + glm::distance(a.frame.up, b.frame.up) +
                 glm::distance(a.frame.axis, b.frame.axis) <
             1e-5f;
}

double reachOf(const Bounds& box, glm::dvec3 from) {
  const glm::dvec3 reach = glm::max(from - box.low, box.high - from);
  return box.empty() ? 0 : std::max({reach.x, reach.y, reach.z});
}

}  // namespace

bool casts(const SpriteRecord& sprite) {
  return (sprite.flags & kCastsShadows) != 0 && !sprite.additive() && sprite.color.a >= kHalfOpaque;
}

bool casts(const TileLayer& layer) {
  return layer.visible && layer.castsShadows && layer.color.a >= kHalfOpaque;
}

void CasterSurvey::update(const SceneData& scene, const Lens& lens) {
  scene_ = &scene;
  changes_.clear();
  const double floorBefore = floor_;
  const bool turned = !looksTheSameWay(lens, lens_);
  bool known = std::exchange(identity_, scene.identity) == scene.identity && !(turned && followsView_);
  if (!known) layers_.clear();
  if (turned || !known) lens_ = lens;
  makeSurfaces(lens_);
  known = known && followEdits();
  seen_ = {scene.sprites.changes().count(), scene.tiles.changes().count(), scene.bodies.changes().count(),
           scene.clouds.changes().count()};

  // Edits only widen the bounds. Measuring again once they outnumber the things costs each edit little.
  const std::size_t things = scene.sprites.kept().size() + scene.bodies.all().size() + layers_.size();
  if (!known || seen_.total() - editsWhenMeasured_ > things) measureKept();
  if (!known || floor_ != floorBefore) ++epoch_;
  measureSubmitted();
  measureMotes();
}

void CasterSurvey::makeSurfaces(const Lens& lens) {
  artViews_.clear();
  for (const ArtFrame& frame : scene_->artViews)
    artViews_.emplace_back(artViews_.empty() ? lens.frame : frame, lens);
  const std::span<const StoredLayer> stored = scene_->tiles.layers();
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const TileSurfaces surfaces(stored[i].settings.grid, lens);
    if (i == layers_.size()) layers_.push_back({surfaces, {}, true});
    layers_[i].surfaces = surfaces;
  }
}

bool CasterSurvey::followEdits() {
  const auto note = [this](const Bounds& bounds, bool isCaster) {
    kept_.add(bounds);
    if (isCaster && !bounds.empty()) changes_.push_back(bounds);
  };
  const auto onSprite = [&](const SpriteRecord& sprite) { note(measureKept(sprite), casts(sprite)); };
  const auto onBody = [&](const BodyChange& body) {
    floor_ = std::min(floor_, body.bounds.low.z);
    note(body.bounds, body.casts);
  };
  const auto onTile = [&](const TileChange& change) {
    const TileLayer& settings = scene_->tiles.layers()[change.layer].settings;
    if (!settings.visible) return;
    widenLayer(change.layer, change.cell);
    note(casterOf(change.layer, change.place, change.cell).bounds(), casts(settings));
  };
  return scene_->sprites.changes().since(seen_.sprites, onSprite) &&
         scene_->tiles.changes().since(seen_.tiles, onTile) &&
         scene_->bodies.changes().since(seen_.bodies, onBody) &&
         scene_->clouds.changes().since(seen_.clouds, [&](const Bounds& bounds) {
           if (!bounds.empty()) changes_.push_back(bounds);
         });
}

void CasterSurvey::measureKept() {
  editsWhenMeasured_ = seen_.total();
  kept_ = {};
  floor_ = Bounds::kNone;
  artReach_ = 0;
  followsView_ = false;
  for (const SpriteRecord& sprite : scene_->sprites.kept()) {
    if (sprite.alive()) kept_.add(measureKept(sprite));
  }
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const StoredLayer& stored = scene_->tiles.layers()[i];
    layers_[i] = {layers_[i].surfaces, {}, true};
    if (!stored.settings.visible || stored.kinds.empty()) continue;
    for (const std::uint32_t bits : stored.kinds) widenLayer(i, {bits});
    for (const glm::dvec2 cell :
         {stored.firstCell, stored.lastCell, glm::ivec2(stored.firstCell.x, stored.lastCell.y),
          glm::ivec2(stored.lastCell.x, stored.firstCell.y)})
      kept_.add(layers_[i].reach.moved(stored.settings.grid.cellToWorld(cell + 0.5)));
  }
  const Slots<Body>& bodies = scene_->bodies.all();
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    if (!bodies.isUsed(i) || bodies[i].submitted) continue;
    kept_.add(bodies[i].bounds);
    floor_ = std::min(floor_, bodies[i].bounds.low.z);
  }
}

void CasterSurvey::measureSubmitted() {
  bounds_ = kept_;
  movers_.clear();
  const auto note = [this](const Bounds& bounds, bool isCaster) {
    bounds_.add(bounds);
    if (isCaster && !bounds.empty()) movers_.push_back(bounds);
  };
  for (const SpriteRecord& sprite : scene_->sprites.submitted()) note(measure(sprite), casts(sprite));
  for (const std::uint32_t index : scene_->bodies.submitted())
    note(scene_->bodies.all()[index].bounds, scene_->bodies.all()[index].casts());
}

// Particles count only where they are born. Wherever they go, the whole-scene map has all that can shade
// them.
void CasterSurvey::measureMotes() {
  for (const std::uint32_t index : scene_->clouds.order()) {
    const Cloud& cloud = scene_->clouds.all()[index];
    if (cloud.casts() || cloud.settings.receivesShadows) bounds_.add(cloud.shadowBounds());
  }
  for (const std::uint32_t index : scene_->emitters.order()) {
    const Emitter& emitter = scene_->emitters.all()[index].settings();
    if (emitter.receivesShadows)
      bounds_.add(ParticleReach::of(emitter, emitter.position, glm::normalize(emitter.rotation), 0).places);
  }
}

Bounds CasterSurvey::measure(const SpriteRecord& sprite) {
  // Further out than this, a float cannot place a texel.
  constexpr double kFarthest = 1e9;
  const ArtCaster caster = casterOf(sprite);
  const Bounds bounds = caster.bounds();
  if (bounds.empty() || caster.texels->pixels.width() == 0 || reachOf(bounds, glm::dvec3(0)) > kFarthest)
    return {};
  artReach_ = std::max(artReach_, reachOf(bounds, caster.position));
  return bounds;
}

Bounds CasterSurvey::measureKept(const SpriteRecord& sprite) {
  const Bounds bounds = measure(sprite);
  followsView_ = followsView_ || sprite.artView() == 0;
  if (!bounds.empty()) floor_ = std::min(floor_, casterOf(sprite).footing(bounds));
  return bounds;
}

void CasterSurvey::widenLayer(std::size_t layer, Cell cell) {
  const TileGrid& grid = scene_->tiles.layers()[layer].settings.grid;
  const ArtCaster caster = casterOf(layer, {0, 0}, cell);
  const Bounds bounds = caster.bounds();
  layers_[layer].reach.add(bounds.moved(-grid.cellToWorld({0.5, 0.5})));
  // An upright grid's floor is its lowest row.
  const double lowestRow =
      grid.cellToWorld({0, scene_->tiles.layers()[layer].lastCell.y}).z - grid.position.z;
  floor_ = std::min(floor_, caster.footing(bounds) + lowestRow);
  layers_[layer].isLevel = layers_[layer].isLevel && caster.isLevel();
  artReach_ = std::max(artReach_, reachOf(bounds, caster.position));
  // Art from straight above turns its cards in any other view.
  const Surface& fixed = layers_[layer].surfaces.fixed;
  followsView_ = followsView_ || (caster.shape == Shape::Card && !fixed.boxFaces.x && !fixed.boxFaces.y);
}

ArtCaster CasterSurvey::casterOf(const SpriteRecord& sprite) const {
  return {&artViews_[sprite.artView()],
          sprite.shape(),
          sprite.position,
          sprite.art,
          sprite.box,
          &scene_->atlas.texels()[sprite.piece()],
          sprite.color.a};
}

ArtCaster CasterSurvey::casterOf(std::size_t layer, glm::ivec2 place, Cell cell) const {
  const TileLayer& settings = scene_->tiles.layers()[layer].settings;
  const TileGrid& grid = settings.grid;
  const TileTypeRecord& type = scene_->tiles.types()[cell.type()];
  const Shape shape = shapeOf(type, grid);
  return {&layers_[layer].surfaces.of(shape),
          shape,
          scene_->tiles.anchorOf(cell, place, grid),
          scene_->tiles.placementOf(cell, settings),
          {1, 1, type.height},
          &scene_->atlas.texels()[type.piece],
          settings.color.a,
          scene_->atlas.pieces()[type.piece].isStrip};
}

}  // namespace relief::render
