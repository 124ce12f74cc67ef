// The instances, lights and clouds that stand for each of a scene's figures.
#pragma once

#include "drawables/meshes/pose.hpp"
#include "drawables/meshes/skin.hpp"
#include "scene/slot_map.hpp"

namespace relief::render {

struct StoredFigure {
  Figure figure;
  Pose pose;
  // In the order of the nodes, and of their parts.
  std::vector<InstanceId> instances;
  std::vector<LightId> lights;
  std::vector<CloudId> clouds;
  std::uint64_t assetRevision = 0;  // It tells which content of the model and its meshes is shown.
};

struct FigureStore {
  SlotMap<StoredFigure> figures;
  SkinStore skins;
  std::vector<Vertex> vertices;  // This is scratch.
};

}  // namespace relief::render
