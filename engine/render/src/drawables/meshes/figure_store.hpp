// A scene's models, and the instances, lights and clouds that stand for each of its figures.
#pragma once

#include <deque>

#include "drawables/meshes/pose.hpp"
#include "scene/slot_map.hpp"

namespace relief::render {

struct StoredFigure {
  Figure figure;
  Pose pose;
  // In the order of the nodes, and of their parts.
  std::vector<InstanceId> instances;
  std::vector<LightId> lights;
  std::vector<CloudId> clouds;
};

struct FigureStore {
  std::deque<Model> models;
  SlotMap<StoredFigure> figures;
  std::vector<Vertex> vertices;  // This is scratch.
};

class MeshLibrary;

// Throws Misuse unless each of its numbers names something, and each list has the length that it should.
void expectSound(const Model& model, const MeshLibrary& library);

}  // namespace relief::render
