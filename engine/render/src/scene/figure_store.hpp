// A scene's models, and the instances, lights and clouds that stand for each of its figures.
#pragma once

#include <deque>

#include "scene/pose.hpp"
#include "scene/slots.hpp"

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
  Slots<StoredFigure> figures;
  std::vector<Vertex> vertices;  // scratch
};

class MeshLibrary;

// Throws Misuse unless each of its numbers names something, and each list has the length that it should.
void expectSound(const Model& model, const MeshLibrary& library);

}  // namespace relief::render
