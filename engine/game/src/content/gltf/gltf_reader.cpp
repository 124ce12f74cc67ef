// glTF's nodes, lights, skins and animations. All of the JSON is checked before any mesh or image is
// unpacked.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "content/gltf/gltf_file.hpp"
#include "content/gltf/gltf_meshes.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

using Channel = render::ModelChannel;

constexpr std::array<std::string_view, 7> kKnownExtensions{"EXT_texture_webp",
                                                           "KHR_lights_punctual",
                                                           "KHR_materials_emissive_strength",
                                                           "KHR_materials_pbrSpecularGlossiness",
                                                           "KHR_materials_unlit",
                                                           "KHR_mesh_quantization",
                                                           "KHR_texture_transform"};
constexpr std::size_t kMostModelParts = 1 << 18;

struct GltfLight {
  render::Light light;
  bool isSun = false;
};

// glTF's lights fall with the square of the distance, and Relief's end at a radius. That is where the first
// has faded to a tenth of white, and the two agree at a quarter of it.
GltfLight readGltfLight(JsonObject& entry) {
  constexpr std::array<std::string_view, 3> kTypes{"point", "spot", "directional"};
  constexpr double kBrightest = 4;
  const std::size_t type = entry.choice("type", kTypes).value_or(0);
  const double strength = entry.number("intensity", {0, kGltfNumbers.most}).value_or(1) / std::numbers::pi;
  const double radius = std::min(std::sqrt(10 * strength),
                                 entry.number("range", {0, kGltfNumbers.most}).value_or(kGltfNumbers.most));
  const double intensity = type == 2
                               ? std::min(strength, 1.0)
                               : std::min(18.2 * strength / std::max(radius * radius, 1e-12), kBrightest);
  GltfLight made{{.color = colorFromLinear({vectorOr<3>(entry, "color", kNotNegative, {1, 1, 1}), 1}),
                  .intensity = static_cast<float>(intensity),
                  .radius = static_cast<float>(radius)},
                 type == 2};
  if (type != 1) return made;
  made.light.spot = {.softness = 1};
  entry.object("spot", [&](JsonObject& cone) {
    const float outer = numberOr(cone, "outerConeAngle", {1e-6, 3.14}, std::numbers::pi / 4);
    made.light.spot = {
        .angleDegrees = glm::degrees(outer),
        .softness = std::max(1 - (numberOr(cone, "innerConeAngle", {0, 3.14}, 0) / outer), 0.0f)};
  });
  return made;
}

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

class GltfReader {
 public:
  GltfReader(const Source& source, const JsonDocument& json, render::Scene& scene)
      : data_(source, json), materials_(data_, scene), scene_(scene) {}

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
    root.eachElement("animations", [&](JsonObject& entry) { readAnimation(entry); });
  }

  render::ModelId build(const Place& place) {
    materials_.checkImages();
    for (const Mesh& mesh : meshes_) {
      for (const GltfPrimitive& primitive : mesh.primitives) checkIndices(primitive, data_);
    }
    for (const auto& fill : unpackLater_) fill();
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
    if (!data_.undrawn.empty()) place.warn(fmt::format("not drawn: {}", fmt::join(data_.undrawn, ", ")));
    return scene_.addModel(std::move(model_));
  }

 private:
  struct Mesh {
    std::vector<GltfPrimitive> primitives;
    std::vector<float> weights;
    bool isShown = false;
    std::size_t fewestJoints = std::numeric_limits<std::size_t>::max();  // of the skins that it is given
  };
  struct Node {
    render::ModelNode own;
    sim::Transform rest;
    std::optional<render::Light> sun;
    std::uint32_t row = 0;
  };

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
    const auto isKnown = [](const std::string& name) {
      return std::ranges::find(kKnownExtensions, name) != kKnownExtensions.end();
    };
    for (const std::string& name : root.texts("extensionsRequired")) {
      if (!isKnown(name))
        root.fault(
            "extensionsRequired",
            fmt::format("it needs the extension {}, which is not read; export it without", inQuotes(name)),
            ErrorCode::Unsupported);
    }
    for (const std::string& name : root.texts("extensionsUsed")) {
      if (!isKnown(name)) data_.undrawn.insert(name);
    }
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
      if (auto primitive = readPrimitive(one, data_, materials_))
        mesh.primitives.push_back(std::move(*primitive));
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
      if (shown[index] && node.sun && sun) data_.undrawn.insert("directional lights past the first");
      if (shown[index] && node.sun && !sun) sun = index;
      if (node.own.mesh) countCopy(node.own, index);
      node.row = static_cast<std::uint32_t>(model_.nodes.size());
      model_.nodes.push_back(node.own);
      model_.parents.push_back(parent != sim::kNoParent ? nodes_[parent].row : parent);
      model_.rest.push_back(node.rest);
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
    parts_ += mesh.primitives.size();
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

  struct Keys {
    const GltfAccessor *times, *values;
    Channel::Curve curve;
  };

  void readAnimation(JsonObject& entry) {
    constexpr std::array<std::string_view, 3> kCurves{"step", "linear", "cubicspline"};
    std::vector<Keys> samplers;
    entry.eachElement("samplers", [&](JsonObject& sampler) {
      const Keys& keys = samplers.emplace_back(
          Keys{data_.accessorAt(sampler, "input", 1, 1), data_.accessorAt(sampler, "output", 1, 4),
               static_cast<Channel::Curve>(sampler.choice("interpolation", kCurves).value_or(1))});
      if (keys.times == nullptr || keys.values == nullptr || keys.times->count == 0)
        sampler.fault("", R"(a sampler needs an "input" and an "output", with a key)");
    });
    model_.animations.push_back({entry.text("name").value_or("")});
    entry.eachElement("channels", [&](JsonObject& channel) {
      const Keys& keys = samplers[neededIndex(channel, "sampler", samplers.size())];
      channel.neededObject("target", [&](JsonObject& target) { readChannel(target, keys); });
    });
  }

  void readChannel(JsonObject& target, const Keys& keys) {
    constexpr std::array<std::string_view, 4> kProperties{"translation", "rotation", "scale", "weights"};
    const std::optional<std::uint32_t> node = indexAt(target, "node", nodes_.size());
    if (!node) return;  // it is an extension's
    const std::optional<std::size_t> property = target.choice("path", kProperties);
    if (!property) target.placeOf().refuse(R"("path" is missing)");
    const std::size_t width =
        std::array<std::size_t, 4>{3, 4, 3, nodes_[*node].own.weights.size()}.at(*property);
    if (width == 0) return;
    const std::size_t numbers = keys.values->count * keys.values->width;
    const std::size_t wanted = keys.times->count * width * (keys.curve == Channel::Curve::Cubic ? 3 : 1);
    if (numbers != wanted)
      target.fault("", fmt::format("its sampler has {} numbers, and its {} keys need {}", numbers,
                                   keys.times->count, wanted));
    data_.spend(keys.times->count + numbers, target.pathOf(""));
    unpackLater_.emplace_back([this, keys, animation = model_.animations.size() - 1, row = nodes_[*node].row,
                               which = static_cast<Channel::Property>(*property)] {
      render::ModelAnimation& owner = model_.animations[animation];
      const Channel& channel = owner.channels.emplace_back(
          Channel{row, which, keys.curve, data_.numbersIn(*keys.times), data_.numbersIn(*keys.values)});
      if (!std::ranges::is_sorted(channel.times))
        data_.placeOf(keys.times->path).refuse("the times of an animation's keys must not fall");
      owner.seconds = std::max(owner.seconds, channel.times.back());
    });
  }

  GltfData data_;
  GltfMaterials materials_;
  render::Scene& scene_;
  render::Model model_{.root = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}}};  // its y is the world's z
  std::vector<Mesh> meshes_;
  std::vector<GltfLight> lights_;
  std::vector<Node> nodes_;  // these two are in the file's order
  std::vector<std::uint32_t> parents_;
  std::multimap<std::uint32_t, std::uint32_t> skinned_;  // the meshes of each skin
  std::vector<std::function<void()>> unpackLater_;
  std::size_t parts_ = 0;
};

}  // namespace

render::ModelId readGltf(const Source& source, JsonDocument& json, render::Scene& scene,
                         std::optional<std::string_view> binary) {
  json.allowOtherKeys();
  GltfReader reader(source, json, scene);
  JsonObject::readRoot(json, [&](JsonObject& root) { reader.read(root, binary); });
  return reader.build({source.file(), ""});
}

}  // namespace relief::game
