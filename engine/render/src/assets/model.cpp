#include <algorithm>
#include <relief/core/assert.hpp>

#include "assets/asset_store.hpp"
#include "scene/checks.hpp"

namespace relief::render {
namespace {

template <class Named>
std::optional<std::uint32_t> indexNamed(const std::vector<Named>& things, std::string_view name) {
  const auto found = std::ranges::find(things, name, &Named::name);
  return found != things.end() ? std::optional<std::uint32_t>(found - things.begin()) : std::nullopt;
}

void expectOfModel(bool condition, const char* explanation) {
  expect(condition, "InvalidModel", explanation);
}

// What a node must have to hold a mesh.
struct MeshNeeds {
  std::size_t joints = 0, weights = 0;
};

MeshNeeds needsOf(std::span<const ModelPart> parts, const MeshLibrary& library) {
  MeshNeeds needs;
  for (const ModelPart& part : parts) {
    static_cast<void>(library.material(part.finish.material));
    const StoredMesh* stored = library.meshes.find(part.mesh);
    expectOfModel(stored == nullptr || canDeform(part, stored->mesh.vertices.size()),
                  "each vertex needs the same number of pulls, and a value in each morph target");
    needs.weights = std::max(needs.weights, part.targets.size());
    for (const JointWeights& pull : part.pulls) {
      for (int i = 0; i < 4; ++i)
        needs.joints = std::max<std::size_t>(needs.joints, pull.weights[i] != 0 ? pull.joints[i] + 1 : 0);
    }
  }
  return needs;
}

void expectSoundChannel(const ModelChannel& channel, const Model& model) {
  expectOfModel(channel.node < model.nodes.size(), "a channel must be of one of the nodes");
  const std::array<std::size_t, 5> widths{3, 4, 3, model.nodes[channel.node].weights.size(), 1};
  const std::size_t width = widths.at(static_cast<std::size_t>(channel.property));
  expectOfModel(!channel.times.empty() && std::ranges::is_sorted(channel.times) &&
                    channel.values.size() ==
                        channel.times.size() * width * (channel.curve == ModelChannel::Curve::Cubic ? 3 : 1),
                "a channel needs times that do not fall, and the numbers of its property for each");
}

}  // namespace

std::optional<std::uint32_t> Model::node(std::string_view name) const { return indexNamed(nodes, name); }
std::optional<std::uint32_t> Model::animation(std::string_view name) const {
  return indexNamed(animations, name);
}

bool canDeform(const ModelPart& part, std::size_t vertices) {
  const auto fits = [&](const std::vector<glm::vec3>& values) {
    return values.empty() || values.size() == vertices;
  };
  return part.pulls.size() % vertices == 0 &&
         std::ranges::all_of(part.targets, [&](const MorphTarget& target) {
           return fits(target.positions) && fits(target.normals);
         });
}

void expectSound(const Model& model, const MeshLibrary& library) {
  const std::size_t rows = model.nodes.size();
  expectOfModel(model.parents.size() == rows && model.rest.size() == rows,
                "each node needs a parent and a transform");
  std::vector<MeshNeeds> needs;
  needs.reserve(model.meshes.size());
  for (const std::vector<ModelPart>& parts : model.meshes) needs.push_back(needsOf(parts, library));
  for (const ModelSkin& skin : model.skins) {
    expectOfModel(skin.joints.size() == skin.jointsFromMesh.size() &&
                      std::ranges::all_of(skin.joints, [&](std::uint32_t joint) { return joint < rows; }),
                  "each joint must be a node, and have a matrix");
  }
  for (std::size_t row = 0; row < rows; ++row) {
    const ModelNode& node = model.nodes[row];
    expectOfModel(model.parents[row] < row || model.parents[row] == sim::kNoParent,
                  "each parent must be an earlier row");
    if (!node.mesh) continue;
    expectOfModel(
        *node.mesh < needs.size() && node.weights.size() >= needs[*node.mesh].weights,
        "a node's mesh must be one of the model's, and the node have a weight for each of its targets");
    expectOfModel(!node.skin || (*node.skin < model.skins.size() &&
                                 model.skins[*node.skin].joints.size() >= needs[*node.mesh].joints),
                  "a node's skin must have the joints that its mesh names");
  }
  for (const ModelAnimation& animation : model.animations) {
    expectOfModel(isAmount(animation.seconds), "an animation's length must be finite, and not negative");
    for (const ModelChannel& channel : animation.channels) expectSoundChannel(channel, model);
  }
}

}  // namespace relief::render
