// A model is a hierarchy of meshes, splats and lights, with its animations. A figure is one copy of it, in a
// pose.
#pragma once

#include <glm/gtc/type_precision.hpp>
#include <relief/render/mesh.hpp>
#include <relief/render/splats.hpp>
#include <relief/sim/transform.hpp>
#include <string>
#include <string_view>

namespace relief::render {

enum class ModelId : std::uint32_t {};
struct FigureId {
  std::uint32_t index = 0, generation = 0;
  friend bool operator==(FigureId, FigureId) = default;
};

// Four joints of a skin that pull on a vertex.
struct JointWeights {
  glm::u16vec4 joints{0};
  glm::vec4 weights{0.0f};
};

// What one shape adds to each vertex at a weight of 1. Either list may be empty.
struct MorphTarget {
  std::vector<glm::vec3> positions, normals;
};

struct ModelPart {
  MeshId mesh{};
  Finish finish;                    // of which its material, its colour and Lighting::Unlit count
  std::vector<JointWeights> pulls;  // the same number for each vertex in turn, whose weights add up to 1
  std::vector<MorphTarget> targets;
  bool isFlat = false;  // each three vertices are a triangle, and keep its normal as it bends
};

struct ModelSkin {
  std::vector<std::uint32_t> joints;        // nodes
  std::vector<sim::Affine> jointsFromMesh;  // for each, as the mesh was bound
};

struct ModelNode {
  std::string name;
  std::optional<std::uint32_t> mesh, skin;
  std::vector<float> weights;  // at rest, one for each of its parts' targets
  std::optional<Light> light;  // in its own space
  std::vector<SplatSetId> splats;
  bool visible = true;  // at rest. A node that is not hides all under it too.
};

// The keys of one property of one node.
struct ModelChannel {
  enum class Property : std::uint8_t { Position, Rotation, Scale, Weights, Visible };
  enum class Curve : std::uint8_t { Step, Linear, Cubic };

  std::uint32_t node = 0;
  Property property = Property::Position;
  Curve curve = Curve::Linear;
  std::vector<float> times;  // seconds, never falling
  // For each key its numbers, a rotation's as x, y, z, w. A cubic key has the slopes before, then those, then
  // the slopes after.
  std::vector<float> values;
};

struct ModelAnimation {
  std::string name;
  float seconds = 0;
  std::vector<ModelChannel> channels;
};

// Its ids are of one asset store.
struct Model {
  // Each gives the first of that name.
  [[nodiscard]] std::optional<std::uint32_t> node(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint32_t> animation(std::string_view name) const;

  // A row for each node, with parents first, as sim::bake takes them.
  std::vector<ModelNode> nodes;
  std::vector<std::uint32_t> parents;
  std::vector<sim::Transform> rest;
  sim::Affine root{1.0f};

  std::vector<std::vector<ModelPart>> meshes;
  std::vector<ModelSkin> skins;
  std::vector<ModelAnimation> animations;
  std::optional<Sun> sun;  // for the game to put into its Environment, if it likes
};

struct Playing {
  std::uint32_t animation = 0;
  double seconds = 0;
  bool loops = true;  // or else it holds its end
  float weight = 1;   // 0 to 1: how far it takes over from those before it, and the first from the rest pose
  friend bool operator==(const Playing&, const Playing&) = default;
};

struct Figure {
  ModelId model{};
  glm::mat4 worldFromModel{1.0f};
  std::vector<Playing> playing;
  Finish finish;  // Its colour multiplies those of the parts. Of its material, only the effect is used.
  friend bool operator==(const Figure&, const Figure&) = default;
};

}  // namespace relief::render
