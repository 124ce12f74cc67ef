#include "scene/figure_shower.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "scene/checks.hpp"

namespace relief::render {
namespace {

bool isInRange(glm::vec3 vector) {
  constexpr float kFarthestPose = 1e12f;
  return glm::all(glm::lessThan(glm::abs(vector), glm::vec3(kFarthestPose)));
}

Finish finishOf(const ModelPart& part, Finish figure, const MeshLibrary& library) {
  if (figure.effect == EffectId::None) figure.effect = library.material(figure.material).effect;
  const auto times = [](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(((a * b) + 127) / 255);
  };
  const Color own = part.finish.color;
  figure.material = part.finish.material;
  figure.color = {times(own.r, figure.color.r), times(own.g, figure.color.g), times(own.b, figure.color.b),
                  times(own.a, figure.color.a)};
  if (part.finish.lighting == Lighting::Unlit) figure.lighting = Lighting::Unlit;
  return figure;
}

class FigureShower {
 public:
  FigureShower(Scene& scene, SceneData& data, FigureId id)
      : scene_(scene),
        data_(data),
        id_(id),
        stored_(data.figures.figures[id.index]),
        model_(scene.model(stored_.figure.model)) {}

  void show() {
    stored_.assetRevision = assetRevisionOf(stored_.figure.model, *data_.store);
    // A model that was replaced or removed may have lost animations.
    std::erase_if(stored_.figure.playing,
                  [this](const Playing& playing) { return playing.animation >= model_.animations.size(); });
    stored_.pose.set(model_, stored_.figure.playing);
    for (std::uint32_t row = 0; row < model_.nodes.size(); ++row) {
      const ModelNode& node = model_.nodes[row];
      if (node.light) showLight(row, *node.light);
      for (const SplatSetId set : node.splats) showSplats(row, set);
      if (!node.mesh) continue;
      for (const ModelPart& part : model_.meshes[*node.mesh]) showPart(row, part);
    }
  }

 private:
  [[nodiscard]] sim::Affine place() const { return stored_.figure.worldFromModel; }

  void showSplats(std::uint32_t row, SplatSetId set) {
    const sim::Affine matrix = sim::combined(place(), stored_.pose.matrixOf(row));
    const bool shows = isPosable(matrix) && stored_.pose.isVisible(row);
    const sim::Transform placed = shows ? sim::transformOf(matrix) : sim::Transform{};
    const SplatCloud cloud{.set = set,
                           .up = UpAxis::Z,
                           .position = placed.position,
                           .rotation = placed.rotation,
                           .scale = placed.scale,
                           .color = shows ? stored_.figure.finish.color : kTransparent,
                           .layer = stored_.figure.finish.layer};
    if (clouds_ == stored_.clouds.size()) stored_.clouds.push_back(scene_.addCloud(cloud));
    data_.clouds.setFigure(stored_.clouds[clouds_].index, id_);
    scene_.updateCloud(stored_.clouds[clouds_++], cloud);
  }

  void showLight(std::uint32_t row, Light light) {
    const sim::Affine matrix = sim::combined(place(), stored_.pose.matrixOf(row));
    if (isPosable(matrix) && stored_.pose.isVisible(row)) {
      light.position = matrix * glm::vec4(light.position, 1);
      light.radius *= std::cbrt(std::abs(glm::determinant(glm::mat3(place()))));
      const glm::vec3 aim = light.spot ? matrix * glm::vec4(light.spot->direction, 0) : glm::vec3(0);
      if (isDirection(aim)) light.spot->direction = aim;
    } else {
      light.intensity = 0;
    }
    if (lights_ == stored_.lights.size()) stored_.lights.push_back(scene_.addLight(light));
    scene_.updateLight(stored_.lights[lights_++], light);
  }

  // Returns the instance for the next part, which is added as `instance` if the figure has none yet.
  InstanceId nextInstance(const MeshInstance& instance) {
    if (instances_ == stored_.instances.size()) stored_.instances.push_back(scene_.addInstance(instance));
    const InstanceId id = stored_.instances[instances_++];
    data_.meshes.setFigure(id.index, id_);
    return id;
  }

  // Has the GPU bend the part, and returns whether it can. Morph targets are left to the processor.
  bool showSkinned(std::uint32_t row, const ModelPart& part) {
    const std::vector<Vertex>& atRest = data_.library.mesh(part.mesh).mesh.vertices;
    if (!part.targets.empty() || data_.library.meshes.find(part.mesh) == nullptr ||
        !canDeform(part, atRest.size()) || part.pulls.size() > Skin::kMostSets * atRest.size() ||
        !stored_.pose.isVisible(row))
      return false;
    const std::span<sim::Affine> joints = stored_.pose.jointsOf(model_, row);
    if (joints.empty() ||
        !std::ranges::all_of(joints, [](const sim::Affine& joint) { return isPosable(joint); }))
      return false;
    sim::Affine matrix = place();
    if (isMirrored(row)) {
      matrix[0] = -matrix[0];
      for (sim::Affine& joint : joints) {
        for (int column = 0; column < 4; ++column) joint[column].x = -joint[column].x;
      }
    }
    const MeshInstance instance{part.mesh, glm::mat4(matrix),
                                finishOf(part, stored_.figure.finish, data_.library)};
    data_.meshes.pose(nextInstance(instance).index, data_.meshes.objectOf(instance),
                      data_.figures.skins.skinOf(part, atRest, stored_.assetRevision), joints);
    return true;
  }

  // The triangles of a skin that is mirrored at its node turn the other way, and only an instance's matrix
  // can say so.
  [[nodiscard]] bool isMirrored(std::uint32_t row) const {
    return glm::determinant(glm::mat3(stored_.pose.matrixOf(row))) < 0;
  }

  void showPart(std::uint32_t row, const ModelPart& part) {
    const bool skinned = model_.nodes[row].skin && !part.pulls.empty();
    if (skinned && showSkinned(row, part)) return;
    sim::Affine matrix = skinned ? place() : sim::combined(place(), stored_.pose.matrixOf(row));
    std::vector<Vertex>& vertices = data_.figures.vertices;
    vertices.clear();
    const std::vector<Vertex>& atRest = data_.library.mesh(part.mesh).mesh.vertices;
    if ((skinned || !part.targets.empty()) && data_.assets.contains(part.mesh) &&
        canDeform(part, atRest.size())) {
      vertices = atRest;
      stored_.pose.deform(model_, row, part, vertices);
    }
    if (skinned && isMirrored(row)) {
      matrix[0] = -matrix[0];
      for (Vertex& vertex : vertices) {
        vertex.position.x = -vertex.position.x;
        vertex.normal.x = -vertex.normal.x;
      }
    }
    if (part.isFlat) flattenNormals(vertices);
    const auto isSound = [](const Vertex& vertex) {
      return isInRange(vertex.position) && isInRange(vertex.normal);
    };
    if (!stored_.pose.isVisible(row) || !isPosable(matrix) || !std::ranges::all_of(vertices, isSound)) {
      matrix = {glm::vec3(0), glm::vec3(0), glm::vec3(0), place()[3]};
      vertices.clear();
    }
    const MeshInstance instance{part.mesh, glm::mat4(matrix),
                                finishOf(part, stored_.figure.finish, data_.library)};
    const InstanceId id = nextInstance(instance);
    const MeshObject& object = data_.meshes.all()[id.index];
    if (!vertices.empty()) {
      scene_.deformInstance(id, instance, vertices);
    } else if (object.copied || object.skin || object.worldFromMesh != matrix ||
               object.finish != instance.finish) {
      scene_.updateInstance(id, instance);  // A part that stands still keeps its cached shadow.
    }
  }

  Scene& scene_;
  SceneData& data_;
  FigureId id_;
  StoredFigure& stored_;
  const Model& model_;
  std::size_t instances_ = 0, lights_ = 0, clouds_ = 0;
};

}  // namespace

bool isPosable(const sim::Affine& matrix) {
  return isInRange(matrix[0]) && isInRange(matrix[1]) && isInRange(matrix[2]) && isInRange(matrix[3]);
}

std::uint64_t assetRevisionOf(ModelId id, const AssetStore& store) {
  const StoredModel& stored = store.model(id);
  std::uint64_t revision = stored.revision;
  for (const std::vector<ModelPart>& parts : stored.model.meshes) {
    for (const ModelPart& part : parts)
      revision = mixRevisions(revision, store.library.mesh(part.mesh).identity);
  }
  return revision;
}

void showFigure(Scene& scene, SceneData& data, FigureId id) { FigureShower(scene, data, id).show(); }

}  // namespace relief::render
