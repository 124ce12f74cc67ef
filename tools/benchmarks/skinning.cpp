#include "skinning.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include "headless_side.hpp"
#include "passes/frame.hpp"

namespace relief::bench {
namespace {

using namespace render;

constexpr int kFigures = 500, kJoints = 24, kRings = 96, kSides = 18;
constexpr float kLength = 2;

// This is a tube of 1,728 vertices on a chain of joints, each of which bends to and fro.
Model tentacle(Scene& scene, bool onProcessor) {
  Model model;
  ModelPart part;
  Mesh mesh;
  for (int i = 0; i < kRings * kSides; ++i) {
    const int ring = i / kSides;
    const float along = static_cast<float>(ring) / kRings;
    const float angle = glm::two_pi<float>() * static_cast<float>(i % kSides) / kSides;
    const glm::vec3 normal(std::cos(angle), std::sin(angle), 0);
    mesh.vertices.push_back({normal * (0.25f * (1 - along)) + glm::vec3(0, 0, along * kLength), normal});
    const float joint = along * (kJoints - 1);
    const auto first = static_cast<int>(joint);
    part.pulls.push_back({{first, first + 1, 0, 0}, {1 - glm::fract(joint), glm::fract(joint), 0, 0}});
    const int next = (ring * kSides) + ((i + 1) % kSides);
    if (ring + 1 == kRings) continue;
    for (const int index : {i, next, next + kSides, i, next + kSides, i + kSides})
      mesh.indices.push_back(index);
  }
  part.mesh = scene.addMesh(std::move(mesh));
  // A part that has a morph target is bent on the processor, even while the target has no weight.
  part.targets.resize(onProcessor ? 1 : 0);
  model.skins.emplace_back();
  model.animations.push_back({"wave", 2});
  constexpr float kBone = kLength / (kJoints - 1);
  for (std::uint32_t joint = 0; joint < kJoints; ++joint) {
    model.nodes.emplace_back();
    model.parents.push_back(joint == 0 ? sim::kNoParent : joint - 1);
    model.rest.push_back({.position = {0, 0, joint == 0 ? 0 : kBone}});
    model.skins[0].joints.push_back(joint);
    model.skins[0].jointsFromMesh.push_back(
        sim::matrixOf({.position = {0, 0, -kBone * static_cast<float>(joint)}}));
    ModelChannel channel{.node = joint, .property = ModelChannel::Property::Rotation};
    for (int key = 0; key <= 8; ++key) {
      const float half = 0.08f * std::sin((glm::quarter_pi<float>() * static_cast<float>(key)) +
                                          (0.3f * static_cast<float>(joint)));
      channel.times.push_back(static_cast<float>(key) / 4);
      channel.values.insert(channel.values.end(), {std::sin(half), 0, 0, std::cos(half)});
    }
    model.animations[0].channels.push_back(std::move(channel));
  }
  model.nodes.push_back({.mesh = 0, .skin = 0, .weights = std::vector<float>(part.targets.size())});
  model.parents.push_back(sim::kNoParent);
  model.rest.emplace_back();
  model.meshes = {{std::move(part)}};
  return model;
}

class SkinningSide : public Side {
 public:
  SkinningSide(const Device& device, const double& seconds, bool onProcessor)
      : seconds_(seconds), frames_(device) {
    scene_.setEnvironment({.ambient = Color{90, 90, 90}, .sun = Sun{.shadows = false}});
    figure_ = {.model = scene_.addModel(tentacle(scene_, onProcessor)), .playing = {{}}};
    for (int i = 0; i < kFigures; ++i) ids_.push_back(scene_.addFigure(figure_));
  }

  void prepare() override {
    for (int i = 0; i < kFigures; ++i) {
      figure_.worldFromModel[3] = {glm::vec2(i % 25, i / 25) - glm::vec2(12, 10), 0, 1};
      figure_.playing[0].seconds = seconds_ + (0.037 * i);
      scene_.updateFigure(ids_[i], figure_);
    }
    orThrow(frames_.plan(scene_.data(), view_, GpuStep::Upload));
  }

  void finish() override { orThrow(frames_.draw(scene_.data(), view_, false)); }

  Pixels picture() override {
    prepare();
    finish();
    Pixels pixels(kPicture);
    frames_.target().read(pixels, {0, 0});
    return pixels;
  }

 private:
  const double& seconds_;
  FrameDrawer frames_;
  Scene scene_;
  View view_ = orThrow(Camera{}.view(kPicture));
  Figure figure_;
  std::vector<FigureId> ids_;
};

}  // namespace

std::vector<std::string> timeSkinning(int frames, std::optional<GlPath> path) {
  double seconds = 0;
  // The two round each vertex in their own way, which moves a few pixels of the edges.
  Contest contest{.name = "skinning",
                  .frames = frames,
                  .advance = [&] { seconds += 1.0 / 60; },
                  .drawsFrame = false,
                  .samePicture = {.levels = 2, .pixels = 200}};
  for (const bool onProcessor : {false, true}) {
    contest.entrants.push_back(
        {onProcessor ? "processor" : "Relief",
         headlessSide<SkinningSide>(orThrow(game::Headless::create(path)), seconds, onProcessor)});
  }
  return hold(std::move(contest));
}

}  // namespace relief::bench
