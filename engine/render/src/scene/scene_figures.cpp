// The part of Scene that holds models. A figure is drawn as kept instances, lights and clouds.
#include <algorithm>
#include <relief/core/assert.hpp>

#include "scene/checks.hpp"
#include "scene/figure_shower.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

StoredFigure& storedFigure(SceneData& data, FigureId id) {
  expect(data.figures.figures.contains(id), "StaleFigure", "the figure was removed, or is not of this scene");
  return data.figures.figures[id.index];
}

void expectAnimations(const Figure& figure, const AssetStore& store) {
  const StoredModel* stored = store.models.find(figure.model);
  if (stored == nullptr) return;
  for (const Playing& playing : figure.playing)
    expect(playing.animation < std::max(stored->model.animations.size(), stored->earlierAnimations),
           "InvalidPlaying", "a figure plays its model's animations");
}

void repairFigure(Figure& figure, const glm::mat4& placeBefore, Repair repair) {
  if (!isPosable(sim::Affine(figure.worldFromModel))) {
    repair.reject("matrix", "is not finite");
    figure.worldFromModel = placeBefore;
  }
  for (Playing& playing : figure.playing) {
    repair.finite(playing.seconds, "time", {});
    repair.share(playing.weight, "weight", 0);
  }
}

void takeDown(Scene& scene, StoredFigure& stored) {
  for (const InstanceId instance : stored.instances) scene.removeInstance(instance);
  for (const LightId light : stored.lights) scene.removeLight(light);
  for (const CloudId cloud : stored.clouds) scene.removeCloud(cloud);
  stored.clouds.clear();
  stored.instances.clear();
  stored.lights.clear();
}

}  // namespace

void Scene::refreshFigures() {
  SlotMap<StoredFigure>& figures = data_->figures.figures;
  for (std::uint32_t index = 0; index < figures.size(); ++index) {
    if (!figures.isUsed(index)) continue;
    StoredFigure& stored = figures[index];
    const bool hasSameModel = stored.assetRevision == assetRevisionOf(stored.figure.model, *data_->store);
    // Its parts hold the effect of its own material, which may have changed.
    if (hasSameModel && stored.figure.finish.material == MaterialId::Plain) continue;
    if (!hasSameModel) takeDown(*this, stored);
    showFigure(*this, *data_, figures.idOf<FigureId>(index));
  }
}

FigureId Scene::addFigure(const Figure& figure) {
  followAssets();
  expectAnimations(figure, *data_->store);
  const auto id = data_->figures.figures.idOf<FigureId>(data_->figures.figures.add({figure}));
  repairFigure(storedFigure(*data_, id).figure, glm::mat4(0), data_->repair("a figure"));
  showFigure(*this, *data_, id);
  return id;
}

void Scene::updateFigure(FigureId id, const Figure& figure) {
  followAssets();
  StoredFigure& stored = storedFigure(*data_, id);
  if (stored.figure == figure) return;
  expectAnimations(figure, *data_->store);
  if (stored.figure.model != figure.model) takeDown(*this, stored);
  const glm::mat4 placeBefore = stored.figure.worldFromModel;
  stored.figure = figure;
  repairFigure(stored.figure, placeBefore, data_->repair("a figure"));
  showFigure(*this, *data_, id);
}

void Scene::removeFigure(FigureId id) {
  takeDown(*this, storedFigure(*data_, id));
  storedFigure(*data_, id) = {};
  data_->figures.figures.remove(id.index);
  setViewMask(id, kAllViews);
}

bool Scene::contains(FigureId id) const { return data_->figures.figures.contains(id); }
const Figure& Scene::figure(FigureId id) const { return storedFigure(*data_, id).figure; }

sim::Affine Scene::nodeMatrix(FigureId id, std::uint32_t node) const {
  followAssets();
  const StoredFigure& stored = storedFigure(*data_, id);
  if (!data_->assets.contains(stored.figure.model)) return stored.figure.worldFromModel;
  expect(node < model(stored.figure.model).nodes.size(), "UnknownNode", "the model has no such node");
  return sim::combined(sim::Affine(stored.figure.worldFromModel), stored.pose.matrixOf(node));
}

sim::Aabb Scene::boundsOf(FigureId figure) const {
  followAssets();
  const StoredFigure& stored = storedFigure(*data_, figure);
  Bounds bounds;
  for (const InstanceId instance : stored.instances) {
    // A scale of 0 is how an animation hides a part.
    if (const Bounds part = data_->meshes.tightBoundsOf(data_->meshes.all()[instance.index]);
        part.longestSide() > 0)
      bounds.add(part);
  }
  for (const CloudId id : stored.clouds) {
    if (const Cloud& cloud = data_->clouds.all()[id.index]; cloud.settings.color.a > 0)
      bounds.add(cloud.bulk);
  }
  if (bounds.empty()) bounds.add(glm::dvec3(stored.figure.worldFromModel[3]));
  return {bounds.low, bounds.high};
}

}  // namespace relief::render
