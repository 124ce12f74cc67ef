// The maths of a figure: its nodes under animation, and its vertices under those.
#pragma once

#include <relief/render/model.hpp>

namespace relief::render {

class Pose {
 public:
  // Once it has been set for a model, setting it again allocates nothing.
  void set(const Model& model, std::span<const Playing> playing);

  // Into the model's space.
  [[nodiscard]] const sim::Affine& matrixOf(std::uint32_t node) const { return matrices_[node]; }
  [[nodiscard]] bool isVisible(std::uint32_t node) const { return visible_[node]; }
  // Returns what takes a vertex into the model's space, for each joint of the node's skin.
  [[nodiscard]] std::span<sim::Affine> jointsOf(const Model& model, std::uint32_t node);
  // Moves the vertices of one of a node's parts. A skin takes them into the model's space; without one they
  // stay in the node's.
  void deform(const Model& model, std::uint32_t node, const ModelPart& part, std::span<Vertex> vertices);

 private:
  void apply(const ModelChannel& channel, float time, float weight);

  std::vector<sim::Transform> locals_;
  std::vector<sim::Affine> matrices_, joints_;
  std::vector<std::vector<float>> weights_;  // Each node has its own.
  std::vector<bool> visible_;
  std::vector<float> sampled_;
};

}  // namespace relief::render
