#include <algorithm>
#include <atomic>
#include <cmath>
#include <relief/core/assert.hpp>

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

std::uint64_t nextIdentity() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

void expectArtView(const SceneData& data, const Sprite& sprite) {
  expect(static_cast<std::size_t>(sprite.artView) < data.artViews.size(), "UnknownArtView",
         "the art view is not of this scene");
}

bool same(const ArtFrame& a, const ArtFrame& b) {
  return glm::distance(a.right, b.right) + glm::distance(a.up, b.up) + glm::distance(a.axis, b.axis) < 1e-6f;
}

}  // namespace

SceneData::SceneData(const SceneSettings& initial)
    : identity(nextIdentity()),
      settings(initial),
      sprites(atlas, initial.pixelsPerUnit),
      tiles(atlas, initial.chunkSize) {
  expect(std::isfinite(initial.pixelsPerUnit) && initial.pixelsPerUnit > 0, "InvalidScale",
         "pixelsPerUnit must be above 0");
}

Scene::Scene(const SceneSettings& settings) : data_(std::make_unique<SceneData>(settings)) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

const SceneSettings& Scene::settings() const { return data_->settings; }
void Scene::setBackground(Color color) { data_->settings.background = color; }

Result<ImageId> Scene::addImage(const Pixels& pixels) { return addImage(pixels, {{0, 0}, pixels.size()}); }
Result<ImageId> Scene::addImage(const Pixels& sheet, PixelRect part) { return data_->atlas.add(sheet, part); }
glm::ivec2 Scene::imageSize(ImageId image) const { return data_->atlas.image(image).imageSize; }

Result<ArtViewId> Scene::addArtView(const Camera& camera) {
  const auto lens = camera.view({2, 2}).and_then(Lens::from);
  if (!lens) return fail(lens.error());
  std::vector<ArtFrame>& views = data_->artViews;
  const auto known = std::find_if(views.begin() + 1, views.end(),
                                  [&](const ArtFrame& view) { return same(view, lens->frame); });
  const auto index = known - views.begin();
  if (index > std::numeric_limits<std::uint8_t>::max()) {
    return fail(ErrorCode::Unsupported, "a scene holds art drawn from at most 255 directions");
  }
  if (known == views.end()) views.push_back(lens->frame);
  return static_cast<ArtViewId>(index);
}

SpriteId Scene::addSprite(const Sprite& sprite) {
  expectArtView(*data_, sprite);
  return data_->sprites.add(sprite);
}
void Scene::updateSprite(SpriteId id, const Sprite& sprite) {
  expectArtView(*data_, sprite);
  data_->sprites.update(id, sprite);
}
void Scene::removeSprite(SpriteId id) { data_->sprites.remove(id); }
bool Scene::contains(SpriteId id) const { return data_->sprites.contains(id); }

void Scene::submit(const Sprite& sprite) {
  expectArtView(*data_, sprite);
  data_->sprites.submit(sprite);
}
void Scene::clearSubmitted() { data_->sprites.clearSubmitted(); }

TileTypeId Scene::addTileType(const TileType& type) { return data_->tiles.addType(type); }
TileLayerId Scene::addTileLayer(const TileLayer& layer) { return data_->tiles.addLayer(layer); }
const TileLayer& Scene::tileLayer(TileLayerId layer) const { return data_->tiles.layer(layer).settings; }
void Scene::updateTileLayer(TileLayerId id, const TileLayer& layer) { data_->tiles.updateLayer(id, layer); }
void Scene::setTile(TileLayerId layer, glm::ivec2 cell, Tile tile) { data_->tiles.set(layer, cell, tile); }
Tile Scene::tile(TileLayerId layer, glm::ivec2 cell) const { return data_->tiles.get(layer, cell); }

}  // namespace relief::render
