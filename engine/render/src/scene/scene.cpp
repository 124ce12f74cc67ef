#include <algorithm>
#include <atomic>
#include <cmath>
#include <relief/core/assert.hpp>

#include "scene/repairs.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

std::uint64_t nextIdentity() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

void expectSamples(int samples) {
  expect(samples == 1 || samples == 2 || samples == 4 || samples == 8, "InvalidSamples",
         "a pixel has 1, 2, 4 or 8 samples");
}

template <class Id>
std::uint32_t objectIndex(const SceneData& data, Id id) {
  const SlotMap<MeshObject>& objects = data.meshes.all();
  expect(objects.contains(id) && !objects[id.index].submitted, "StaleBody",
         "the brush or instance was removed, or is not of this scene");
  return id.index;
}

// These return nothing for a thing that has no place. The ids in it are checked all the same.
std::optional<MeshObject> objectFor(const SceneData& data, const Brush& brush) {
  const std::optional<Brush> sound = repaired(brush, data.repair("a brush"));
  const MeshObject object = data.meshes.objectOf(sound.value_or(Brush{.finish = brush.finish}));
  return sound ? std::optional(object) : std::nullopt;
}
std::optional<MeshObject> objectFor(const SceneData& data, const MeshInstance& instance) {
  const std::optional<MeshInstance> sound = repaired(instance, data.repair("an instance"));
  const MeshObject object =
      data.meshes.objectOf(sound.value_or(MeshInstance{instance.mesh, glm::mat4(1), instance.finish}));
  return sound ? std::optional(object) : std::nullopt;
}

// A thing that is added with no place needs an id, so it is a point until it is given one.
MeshObject keptObjectFor(const SceneData& data, const Brush& brush) {
  const std::optional<MeshObject> object = objectFor(data, brush);
  return object ? *object : data.meshes.objectOf(Brush{glm::vec3(0), glm::vec3(0), brush.finish});
}

SceneSettings repaired(SceneSettings settings, Repair repair) {
  repair.clamp(settings.pixelsPerUnit, "pixelsPerUnit", 1e-6f, Repair::kLargest,
               SceneSettings{}.pixelsPerUnit);
  return settings;
}

bool same(const ArtFrame& a, const ArtFrame& b) {
  return glm::distance(a.right, b.right) + glm::distance(a.up, b.up) + glm::distance(a.axis, b.axis) < 1e-6f;
}

}  // namespace

SceneData::SceneData(const SceneSettings& initial, const Assets& shared)
    : identity(nextIdentity()),
      settings(repaired(initial, repair("a scene"))),
      store(shared.store()),
      assets(shared.share()),
      sprites(stores.get<SpriteStore>(atlas, settings.pixelsPerUnit)),
      tiles(stores.get<TileStore>(atlas, initial.chunkSize)) {
  expectSamples(initial.samples);
}

Scene::Scene(const SceneSettings& settings) : Scene(settings, Assets()) {}
Scene::Scene(const SceneSettings& settings, const Assets& store)
    : data_(std::make_unique<SceneData>(settings, store)), queue_(&data_->sprites.queue()) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

std::uint64_t Scene::identity() const { return data_->identity; }
const SceneSettings& Scene::settings() const { return data_->settings; }
void Scene::setBackground(Color color) { data_->settings.background = color; }
void Scene::setSamples(int samples) {
  expectSamples(samples);
  data_->settings.samples = samples;
}

Result<ArtViewId> Scene::addArtView(const Camera& camera) {
  const auto constants = camera.view({2, 2}).and_then(ViewConstants::from);
  if (!constants) return fail(constants.error());
  std::vector<ArtFrame>& views = data_->artViews;
  const auto known = std::find_if(views.begin() + 1, views.end(),
                                  [&](const ArtFrame& view) { return same(view, constants->frame); });
  const auto index = known - views.begin();
  if (index > std::numeric_limits<std::uint8_t>::max()) {
    return fail(ErrorCode::Unsupported, "a scene holds art drawn from at most 255 directions");
  }
  if (known == views.end()) views.push_back(constants->frame);
  return static_cast<ArtViewId>(index);
}

SpriteId Scene::addSprite(const Sprite& sprite) {
  data_->expectIdsOf(sprite);
  return data_->sprites.add(sprite);
}
void Scene::updateSprite(SpriteId id, const Sprite& sprite) {
  data_->expectIdsOf(sprite);
  data_->sprites.update(id, sprite);
}
void Scene::removeSprite(SpriteId id) {
  data_->sprites.remove(id);
  setViewMask(id, kAllViews);
}
bool Scene::contains(SpriteId id) const { return data_->sprites.contains(id); }
Sprite Scene::sprite(SpriteId id) const { return data_->sprites.spriteOf(id); }
void Scene::setTieOrder(SpriteId id, std::int64_t order) { data_->sprites.setTieOrder(id, order); }

// The web's optimiser would otherwise inline this into a game's one loop of submits, and Asyncify would then
// slow every round of that loop.
#ifdef __GNUC__
[[gnu::used]]
#endif
void Scene::submitAnew(const detail::SpriteKey& key, glm::vec3 position, glm::vec3 box) {
  const Sprite sprite = detail::spriteOf(key, position, box);
  data_->expectIdsOf(sprite);
  data_->sprites.submit(sprite);
}

void Scene::submit(const Sprite& sprite, Tag tag) {
  data_->expectIdsOf(sprite);
  data_->sprites.submit(sprite, tag);
}

void Scene::submitSprites(std::span<const Sprite> sprites) {
  for (const Sprite& sprite : sprites) submit(sprite);
}

void Scene::submitBrush(const Brush& brush, Tag tag) {
  if (const auto object = objectFor(*data_, brush)) data_->meshes.submit(*object, tag);
}
void Scene::submitInstance(const MeshInstance& instance, Tag tag) {
  if (const auto object = objectFor(*data_, instance)) data_->meshes.submit(*object, tag);
}
void Scene::clearSubmitted() {
  data_->stores.clearSubmitted();
  data_->submittedLights.clear();
  data_->pushers.clear();
  data_->decals.clear();
  data_->cutaways.clear();
  data_->highlights.clear();
  data_->overlay.clear();
  data_->typesetter.endFrame();
}

TileTypeId Scene::addTileType(const TileType& type) {
  return data_->tiles.addType(repaired(type, data_->repair("a tile type")));
}
void Scene::updateTileType(TileTypeId id, const TileType& type) {
  data_->tiles.updateType(id, repaired(type, data_->repair("a tile type")));
}
void Scene::removeTileType(TileTypeId id) { data_->tiles.removeType(id); }
bool Scene::contains(TileTypeId id) const { return data_->tiles.contains(id); }
const TileType& Scene::tileType(TileTypeId id) const { return data_->tiles.type(id); }
void Scene::removeTileLayer(TileLayerId id) {
  data_->tiles.removeLayer(id);
  setViewMask(id, kAllViews);
}
bool Scene::contains(TileLayerId id) const { return data_->tiles.contains(id); }
TileLayerId Scene::addTileLayer(const TileLayer& layer) {
  data_->effects.expectKnown(layer.effect);
  return data_->tiles.addLayer(repaired(layer, {}, data_->repair("a tile layer")));
}
const TileLayer& Scene::tileLayer(TileLayerId layer) const { return data_->tiles.layer(layer).settings; }
void Scene::updateTileLayer(TileLayerId id, const TileLayer& layer) {
  data_->effects.expectKnown(layer.effect);
  data_->tiles.updateLayer(id, repaired(layer, tileLayer(id).grid, data_->repair("a tile layer")));
}
void Scene::setTile(TileLayerId layer, glm::ivec2 cell, Tile tile) { data_->tiles.set(layer, cell, tile); }
Tile Scene::tile(TileLayerId layer, glm::ivec2 cell) const { return data_->tiles.get(layer, cell); }
void Scene::setTileFoot(TileLayerId layer, glm::ivec2 cell, std::optional<float> pixels) {
  if (pixels) data_->repair("a tile").finite(*pixels, "foot", 0.0f);
  data_->tiles.setFoot(layer, cell, pixels);
}
std::optional<float> Scene::tileFoot(TileLayerId layer, glm::ivec2 cell) const {
  return data_->tiles.footOf(layer, cell);
}
void Scene::putUnder(SpriteId sprite, TileLayerId layer) {
  static_cast<void>(data_->tiles.layer(layer));  // This checks the id.
  data_->sprites.putUnder(sprite, layer);
}

BrushId Scene::addBrush(const Brush& brush) {
  return data_->meshes.all().idOf<BrushId>(data_->meshes.add(keptObjectFor(*data_, brush)));
}
BrushId Scene::addPieceOf(BrushId whole, const Brush& piece) {
  MeshObject object = keptObjectFor(*data_, piece);
  object.serial = data_->meshes.all()[objectIndex(*data_, whole)].serial;
  return data_->meshes.all().idOf<BrushId>(data_->meshes.add(object));
}
void Scene::updateBrush(BrushId id, const Brush& brush) {
  const std::uint32_t index = objectIndex(*data_, id);
  if (const auto object = objectFor(*data_, brush)) data_->meshes.update(index, *object);
}
void Scene::removeBrush(BrushId id) {
  data_->meshes.remove(objectIndex(*data_, id));
  setViewMask(id, kAllViews);
}
std::vector<BrushId> Scene::findBrushes(glm::dvec3 min, glm::dvec3 max) const {
  std::vector<std::uint32_t> objects;
  data_->meshes.find({min, max}, objects);
  std::vector<BrushId> brushes;
  for (const std::uint32_t index : objects) {
    const Thing thing = data_->meshes.thingOf(data_->meshes.all()[index]);
    if (const auto* brush = std::get_if<BrushId>(&thing)) brushes.push_back(*brush);
  }
  return brushes;
}

InstanceId Scene::addInstance(const MeshInstance& instance) {
  std::optional<MeshObject> object = objectFor(*data_, instance);
  if (!object) object = data_->meshes.objectOf(MeshInstance{instance.mesh, glm::mat4(0), instance.finish});
  return data_->meshes.all().idOf<InstanceId>(data_->meshes.add(*object));
}
void Scene::updateInstance(InstanceId id, const MeshInstance& instance) {
  const std::uint32_t index = objectIndex(*data_, id);
  if (const auto object = objectFor(*data_, instance)) data_->meshes.update(index, *object);
}
void Scene::removeInstance(InstanceId id) {
  data_->meshes.remove(objectIndex(*data_, id));
  setViewMask(id, kAllViews);
}

void Scene::deformInstance(InstanceId id, const MeshInstance& instance, std::span<const Vertex> vertices) {
  followAssets();
  const std::uint32_t index = objectIndex(*data_, id);
  const std::optional<MeshObject> object = objectFor(*data_, instance);
  if (object && areFinite(vertices, data_->repair("a mesh"))) data_->meshes.deform(index, *object, vertices);
}

}  // namespace relief::render
