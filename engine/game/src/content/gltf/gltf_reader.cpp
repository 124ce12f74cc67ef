// glTF's nodes and skins. All of the JSON is checked before any mesh or image is built.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "content/gltf/gltf_animations.hpp"
#include "content/gltf/gltf_extensions.hpp"
#include "content/gltf/gltf_file.hpp"
#include "content/gltf/gltf_lights.hpp"
#include "content/gltf/gltf_meshes.hpp"
#include "content/gltf/gltf_splats.hpp"
#include "content/level/level_values.hpp"
#include "content/splats/splat_formats.hpp"

namespace relief::game {
namespace {

constexpr std::size_t kMostModelParts = 1 << 18;

sim::Transform readNodeTransform(JsonObject& entry) {
  if (const std::vector<double> matrix = entry.numbers("matrix", kGltfNumbers); !matrix.empty()) {
    if (matrix.size() != 16)
      entry.fault("matrix", fmt::format("expected 16 numbers, found {}", matrix.size()));
    return sim::transformOf(sim::Affine(glm::mat4(glm::make_mat4(matrix.data()))));
  }
  const glm::dvec4 turn = vectorOr<4>(entry, "rotation", kGltfNumbers, {0, 0, 0, 1});
  return {vectorOr<3>(entry, "translation", kGltfNumbers, {0, 0, 0}),
          glm::normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z)),
          vectorOr<3>(entry, "scale", kGltfNumbers, {1, 1, 1})};
}

// EXT_mesh_gpu_instancing.
std::vector<sim::Transform> readInstances(JsonObject& attributes, GltfData& data) {
  const std::array parts{data.accessorAt(attributes, "TRANSLATION", 3, 3),
                         data.accessorAt(attributes, "ROTATION", 4, 4),
                         data.accessorAt(attributes, "SCALE", 3, 3)};
  std::optional<std::size_t> count;
  for (const std::string& key : attributes.keys()) {
    const GltfAccessor* accessor = data.accessorAt(attributes, key, 1, 16);
    if (accessor != nullptr && accessor->count != count.emplace(count.value_or(accessor->count)))
      attributes.fault(key, fmt::format("it has {} elements for {} instances", accessor->count, *count));
    if (key.starts_with("_COLOR")) data.undrawn.insert("the colours of instances");
  }
  data.spend(64 * count.value_or(0), attributes.pathOf(""));
  std::vector<sim::Transform> instances(count.value_or(0));
  for (std::size_t i = 0; i < instances.size(); ++i) {
    std::array values{glm::vec4(0), glm::vec4(0, 0, 0, 1), glm::vec4(1)};
    for (std::size_t part = 0; part < parts.size(); ++part) {
      for (std::size_t k = 0; parts.at(part) != nullptr && k < parts.at(part)->width; ++k)
        values.at(part)[static_cast<int>(k)] = data.numberIn(*parts.at(part), i, k);
    }
    instances[i] = {values[0], glm::normalize(glm::quat(values[1].w, glm::vec3(values[1]))), values[2]};
  }
  return instances;
}

class GltfReader {
 public:
  GltfReader(const Source& source, const JsonDocument& json, render::Scene& scene, ModelMaterials materials)
      : data_(source, json), materials_(data_, scene, materials == ModelMaterials::Pbr), scene_(scene) {}

  void read(JsonObject& root, std::optional<std::string_view> binary) {
    readVersion(root);
    data_.read(root, binary);
    materials_.read(root);
    root.eachElement("meshes", [&](JsonObject& entry) { readMesh(entry); });
    readExtension(root, "KHR_lights_punctual", [&](JsonObject& lights) {
      lights.eachElement("lights", [&](JsonObject& entry) { lights_.push_back(readGltfLight(entry)); });
    });
    nodes_.resize(root.lengthOf("nodes"));
    parents_.resize(nodes_.size(), sim::kNoParent);
    std::uint32_t index = 0;
    root.eachElement("nodes", [&](JsonObject& entry) { readNode(entry, index++, root.lengthOf("skins")); });
    placeNodes(root);
    root.eachElement("skins", [&](JsonObject& entry) { readSkin(entry); });
    std::vector<GltfAnimations::Node> animated;
    animated.reserve(nodes_.size());
    for (const Node& node : nodes_)
      animated.push_back({node.row, node.own.weights.size(), node.instances.size()});
    root.eachElement("animations", [&](JsonObject& entry) { animations_.read(entry, animated); });
  }

  render::ModelId build(const Place& place) {
    materials_.checkImages();
    for (const Mesh& mesh : meshes_) {
      for (const GltfPrimitive& primitive : mesh.primitives) checkIndices(primitive, data_);
    }
    model_.animations = animations_.unpack();
    LoadSteps steps(meshes_.size());
    for (const Mesh& mesh : meshes_) {
      steps.next();
      std::vector<render::ModelPart>& parts = model_.meshes.emplace_back();
      LoadSteps inner(mesh.primitives.size());
      for (const GltfPrimitive& primitive :
           mesh.isShown ? std::span(mesh.primitives) : std::span<const GltfPrimitive>()) {
        inner.next();
        std::ranges::move(partsOf(primitive, data_, materials_, scene_), std::back_inserter(parts));
        expectJoints(parts.back(), mesh.fewestJoints, primitive);
      }
    }
    addSplats();
    warnOfWhatIsLeft(place);
    return scene_.addModel(std::move(model_));
  }

  // All that the scene shows at rest, as one set with glTF's axes.
  render::SplatSet buildSplats(const Place& place) {
    std::vector<sim::Affine> matrices(model_.nodes.size());
    sim::bake(model_.parents, model_.rest, matrices, sim::Affine(1.0f));
    render::SplatSet whole;
    for (std::uint32_t row = 0; row < model_.nodes.size(); ++row) {
      const std::optional<std::uint32_t> mesh = model_.nodes[row].mesh;
      if (!mesh || !isVisibleAtRest(row)) continue;
      if (!meshes_[*mesh].primitives.empty())
        data_.undrawn.insert("meshes, since the file is opened as splats");
      for (const GltfSplats& splats : meshes_[*mesh].splats) {
        expectSplatCount(whole.splats.size() + splats.positions->count, place);
        if (!appendPlaced(whole, splats.unpack(data_), matrices[row]))
          data_.undrawn.insert(
              "the harmonics of splats that a node turns, unless the file is opened as a model");
      }
    }
    if (whole.splats.empty()) place.refuse("this glTF model shows no splats", ErrorCode::Unsupported);
    warnOfWhatIsLeft(place);
    return whole;
  }

 private:
  struct Mesh {
    std::vector<GltfPrimitive> primitives;
    std::vector<GltfSplats> splats;
    std::vector<float> weights;
    bool isShown = false;
    std::size_t fewestJoints = std::numeric_limits<std::size_t>::max();  // of the skins that it is given
  };
  struct Node {
    render::ModelNode own;
    sim::Transform rest;
    std::optional<render::Light> sun;
    std::uint32_t row = 0;
    std::vector<sim::Transform>
        instances;  // each gets a row after the node's, and shows the mesh in its place
  };

  void warnOfWhatIsLeft(const Place& place) const {
    std::vector<std::string> lists;
    if (!data_.undrawn.empty()) lists.push_back(fmt::format("not drawn: {}", fmt::join(data_.undrawn, ", ")));
    if (!unread_.empty())
      lists.push_back(fmt::format("extensions that are not read: {}", fmt::join(unread_, ", ")));
    if (!lists.empty()) place.warn(fmt::format("{}", fmt::join(lists, "; ")));
  }

  void addSplats() {
    std::map<std::uint32_t, std::vector<render::SplatSetId>> sets;
    for (render::ModelNode& node : model_.nodes) {
      if (!node.mesh) continue;
      const auto [known, isNew] = sets.try_emplace(*node.mesh);
      for (const GltfSplats& splats : isNew ? std::span(meshes_[*node.mesh].splats) : std::span<GltfSplats>())
        known->second.push_back(
            data_.placeOf(splats.path).take(scene_.assets().shareSplatSet(splats.unpack(data_))));
      node.splats = known->second;
    }
  }

  [[nodiscard]] bool isVisibleAtRest(std::uint32_t row) const { return visibleAtRest_[row]; }

  void addRow(const render::ModelNode& node, std::uint32_t parent, const sim::Transform& rest) {
    visibleAtRest_.push_back(node.visible && (parent == sim::kNoParent || visibleAtRest_[parent]));
    model_.nodes.push_back(node);
    model_.parents.push_back(parent);
    model_.rest.push_back(rest);
  }

  void addRows(Node& node, std::uint32_t index, std::uint32_t parent) {
    node.row = static_cast<std::uint32_t>(model_.nodes.size());
    addRow(node.own, parent, node.rest);
    if (!node.own.mesh) node.instances.clear();
    if (node.own.mesh && node.instances.empty()) countCopy(node.own, index);
    for (const sim::Transform& instance : node.instances) {
      model_.nodes[node.row].mesh.reset();
      countCopy(node.own, index);
      data_.spend(node.own.weights.size(), fmt::format("nodes[{}]", index));
      addRow({"", node.own.mesh, node.own.skin, node.own.weights}, node.row, instance);
    }
  }

  void readVersion(JsonObject& root) {
    root.neededObject("asset", [](JsonObject& asset) {
      const std::string version = asset.text("version").value_or("");
      const std::string least = asset.text("minVersion").value_or("2.0");
      if (!version.starts_with("2.") || least != "2.0")
        asset.fault(
            "",
            fmt::format("it is glTF {}, and only 2.0 is read", inQuotes(least != "2.0" ? least : version)),
            ErrorCode::Unsupported);
    });
    unread_ = checkExtensions(root);
  }

  static void readWeights(JsonObject& owner, std::vector<float>& weights) {
    const std::vector<double> given = owner.numbers("weights", kAny);
    for (std::size_t i = 0; i < std::min(given.size(), weights.size()); ++i)
      weights[i] = static_cast<float>(given[i]);
  }

  void readMesh(JsonObject& entry) {
    Mesh& mesh = meshes_.emplace_back();
    entry.eachElement("primitives", [&](JsonObject& one) {
      mesh.weights.resize(std::max(mesh.weights.size(), one.lengthOf("targets")));
      if (auto splats = GltfSplats::read(one, data_)) {
        mesh.splats.push_back(std::move(*splats));
      } else if (auto primitive = readPrimitive(one, data_, materials_)) {
        mesh.primitives.push_back(std::move(*primitive));
      }
    });
    readWeights(entry, mesh.weights);
  }

  void readNode(JsonObject& entry, std::uint32_t index, std::size_t skins) {
    Node& node = nodes_[index] = {{entry.text("name").value_or(""), indexAt(entry, "mesh", meshes_.size()),
                                   indexAt(entry, "skin", skins)},
                                  readNodeTransform(entry)};
    if (node.own.mesh) node.own.weights = meshes_[*node.own.mesh].weights;
    data_.spend(64 * node.own.weights.size(), entry.pathOf(""));
    readWeights(entry, node.own.weights);
    readExtension(entry, "KHR_lights_punctual", [&](JsonObject& use) {
      const GltfLight& light = lights_[neededIndex(use, "light", lights_.size())];
      (light.isSun ? node.sun : node.own.light) = light.light;
    });
    readExtension(entry, "KHR_node_visibility",
                  [&](JsonObject& own) { node.own.visible = flag(own, "visible", true); });
    readExtension(entry, "EXT_mesh_gpu_instancing", [&](JsonObject& own) {
      own.object("attributes",
                 [&](JsonObject& attributes) { node.instances = readInstances(attributes, data_); });
    });
    for (const std::uint32_t child : indicesAt(entry, "children", nodes_.size())) {
      if (std::exchange(parents_[child], index) != sim::kNoParent)
        entry.fault("children", fmt::format("node {} has a parent already", child));
    }
  }

  // With no scene, all of them.
  std::vector<bool> readShownRoots(JsonObject& root) const {
    std::vector<bool> shown(nodes_.size(), root.lengthOf("scenes") == 0);
    const std::size_t wanted =
        root.lengthOf("scenes") > 0 ? indexAt(root, "scene", root.lengthOf("scenes")).value_or(0) : 0;
    std::size_t index = 0;
    root.eachElement("scenes", [&](JsonObject& scene) {
      if (index++ != wanted) return;
      for (const std::uint32_t node : indicesAt(scene, "nodes", nodes_.size())) shown[node] = true;
    });
    return shown;
  }

  // Nodes outside the scene stay, since they may be joints, but they show nothing.
  void placeNodes(JsonObject& root) {
    const auto order = sim::parentsFirst(parents_);
    if (!order)
      data_.placeOf(fmt::format("nodes[{}]", order.error().place().substr(4)))
          .refuse("the node is its own ancestor");
    std::vector<bool> shown = readShownRoots(root);
    std::optional<std::uint32_t> sun;
    for (const std::uint32_t index : *order) {
      Node& node = nodes_[index];
      const std::uint32_t parent = parents_[index];
      if (parent != sim::kNoParent && shown[parent]) shown[index] = true;
      if (!shown[index]) node.own = {std::move(node.own.name)};
      addRows(node, index, parent != sim::kNoParent ? nodes_[parent].row : parent);
      if (!shown[index] || !node.sun || !isVisibleAtRest(node.row)) continue;
      if (sun) data_.undrawn.insert("directional lights past the first");
      sun = sun.value_or(index);
    }
    if (sun) aimSun(nodes_[*sun]);
  }

  void aimSun(const Node& node) {
    std::vector<sim::Affine> matrices(model_.nodes.size());
    sim::bake(model_.parents, model_.rest, matrices, model_.root);
    const glm::vec3 direction = -matrices[node.row][2];
    if (std::isnormal(glm::length(direction)))
      model_.sun = {glm::normalize(direction), node.sun->color, node.sun->intensity};
  }

  // Each node has its own vertices for a mesh that bends.
  void countCopy(const render::ModelNode& node, std::uint32_t index) {
    const std::string path = fmt::format("nodes[{}]", index);
    Mesh& mesh = meshes_[*node.mesh];
    mesh.isShown = true;
    if (node.skin) skinned_.emplace(*node.skin, *node.mesh);
    parts_ += mesh.primitives.size() + mesh.splats.size();
    if (parts_ > kMostModelParts)
      data_.placeOf(path).refuse(fmt::format("a model shows at most {} primitives", kMostModelParts),
                                 ErrorCode::Unsupported);
    for (const GltfPrimitive& primitive : mesh.primitives) {
      if (node.skin || !primitive.targets.empty())
        data_.spend(primitive.vertexCount() * (15 + primitive.targets.size()), path);
    }
  }

  void readSkin(JsonObject& entry) {
    const auto index = static_cast<std::uint32_t>(model_.skins.size());
    render::ModelSkin& skin =
        model_.skins.emplace_back(render::ModelSkin{indicesAt(entry, "joints", nodes_.size())});
    for (std::uint32_t& joint : skin.joints) joint = nodes_[joint].row;
    skin.jointsFromMesh.resize(skin.joints.size(), sim::Affine(1.0f));
    for (auto [use, end] = skinned_.equal_range(index); use != end; ++use) {
      Mesh& mesh = meshes_[use->second];
      mesh.fewestJoints = std::min(mesh.fewestJoints, skin.joints.size());
      data_.spend(mesh.primitives.size() * skin.joints.size(), entry.pathOf(""));
    }
    const GltfAccessor* matrices = data_.accessorAt(entry, "inverseBindMatrices", 16, 16);
    if (matrices == nullptr) return;
    if (matrices->count < skin.joints.size())
      entry.fault("inverseBindMatrices",
                  fmt::format("it has {} matrices for {} joints", matrices->count, skin.joints.size()));
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      for (int i = 0; i < 12; ++i)
        skin.jointsFromMesh[joint][i / 3][i % 3] = data_.numberIn(*matrices, joint, i + (i / 3));
    }
  }

  void expectJoints(const render::ModelPart& part, std::size_t joints, const GltfPrimitive& primitive) const {
    for (const render::JointWeights& pull : part.pulls) {
      for (int i = 0; i < 4; ++i) {
        if (pull.weights[i] != 0 && pull.joints[i] >= joints)
          data_.placeOf(primitive.path)
              .refuse(fmt::format("a vertex names joint {} of a skin that has {}", pull.joints[i], joints));
      }
    }
  }

  GltfData data_;
  GltfMaterials materials_;
  GltfAnimations animations_{data_};
  render::Scene& scene_;
  render::Model model_{.root = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}}};  // its y is the world's z
  std::vector<Mesh> meshes_;
  std::vector<GltfLight> lights_;
  std::vector<Node> nodes_;  // these two are in the file's order
  std::vector<std::uint32_t> parents_;
  std::multimap<std::uint32_t, std::uint32_t> skinned_;  // the meshes of each skin
  std::vector<bool> visibleAtRest_;                      // by row
  std::set<std::string> unread_;
  std::size_t parts_ = 0;
};

}  // namespace

render::ModelId readGltf(const Source& source, JsonDocument& json, render::Scene& scene,
                         ModelMaterials materials, std::optional<std::string_view> binary) {
  json.allowOtherKeys();
  GltfReader reader(source, json, scene, materials);
  JsonObject::readRoot(json, [&](JsonObject& root) { reader.read(root, binary); });
  return reader.build({source.file(), ""});
}

render::SplatSet readGltfSplats(const Source& source, JsonDocument& json,
                                std::optional<std::string_view> binary) {
  json.allowOtherKeys();
  render::Scene unused;
  GltfReader reader(source, json, unused, ModelMaterials::Matte);
  JsonObject::readRoot(json, [&](JsonObject& root) { reader.read(root, binary); });
  return reader.buildSplats({source.file(), ""});
}

}  // namespace relief::game
