// The part of Scene that holds water.
#include <relief/core/assert.hpp>
#include <tuple>

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

Water repaired(const SceneData& data, Water water, const Water& before) {
  Repair repair = data.repair("water");
  repair.finite(water.min, "min", before.min);
  repair.finite(water.max, "max", before.max);
  for (int axis = 0; axis < 2; ++axis)
    repair.clamp(water.max[axis], "max", water.min[axis], Repair::kLargest, 0);
  repair.finite(water.height, "height", before.height);
  if (water.reflect) repair.share(*water.reflect, "reflect", before.reflect.value_or(0));
  if (water.depth) repair.amount(*water.depth, "depth", before.depth.value_or(0));
  repair.share(water.waves, "waves", before.waves);
  repair.clamp(water.clarity, "clarity", 1e-3f, Repair::kLargest, before.clarity);
  repair.clamp(water.foam, "foam", 0, 4, before.foam);
  repair.share(water.rain, "rain", before.rain);
  repair.share(water.wet, "wet", before.wet);
  return water;
}

std::uint32_t waterIndex(const SceneData& data, WaterId id) {
  expect(data.waters.waters.contains(id), "StaleWater", "the water was removed, or is not of this scene");
  return id.index;
}

}  // namespace

WaterId Scene::addWater(const Water& water) {
  SlotMap<Water>& waters = data_->waters.waters;
  ++data_->obstacleRevision;
  return waters.idOf<WaterId>(waters.add(repaired(*data_, water, {})));
}

void Scene::updateWater(WaterId id, const Water& water) {
  Water& kept = data_->waters.waters[waterIndex(*data_, id)];
  const auto asObstacle = [&] {
    return std::tuple(kept.min, kept.max, kept.height, kept.wet > 0, kept.outline);
  };
  const auto before = asObstacle();
  kept = repaired(*data_, water, kept);
  if (asObstacle() != before) ++data_->obstacleRevision;
}

void Scene::removeWater(WaterId id) {
  data_->waters.waters.remove(waterIndex(*data_, id));
  ++data_->obstacleRevision;
}

const Water& Scene::water(WaterId id) const { return data_->waters.waters[waterIndex(*data_, id)]; }

void Scene::startRipple(glm::vec3 position, float strength) {
  Repair repair = data_->repair("a ripple");
  repair.finite(position, "position", {});
  repair.clamp(strength, "strength", 0, 16, 0);
  WaterStore& store = data_->waters;
  if (!repair.hasRejected())
    store.ripples.at(store.startedRipples++ % kMaxRipples) = {position, strength, data_->seconds};
}

}  // namespace relief::render
