#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "content/framing.hpp"
#include "content/gltf/gltf_file.hpp"
#include "content/world_motion.hpp"

namespace relief::game {
namespace {

// Returns the bounds of all that it passes through as it plays.
sim::Aabb sweptBounds(render::Scene& scene, render::Figure figure) {
  constexpr int kMoments = 8;
  const render::FigureId id = scene.addFigure(figure);
  sim::Aabb bounds = scene.boundsOf(id);
  for (int moment = 1; moment < kMoments; ++moment) {
    for (render::Playing& playing : figure.playing)
      playing.seconds =
          double{scene.model(figure.model).animations[playing.animation].seconds} * moment / kMoments;
    scene.updateFigure(id, figure);
    const sim::Aabb now = scene.boundsOf(id);
    bounds = {glm::min(bounds.min, now.min), glm::max(bounds.max, now.max)};
  }
  scene.removeFigure(id);
  return bounds;
}

}  // namespace

std::vector<render::Playing> usualPlaying(const render::Model& model) {
  constexpr std::size_t kMostAtOnce = 256;
  std::vector<std::uint32_t> tops(model.nodes.size(),
                                  sim::kNoParent);  // the outermost node over each that any animation moves
  for (const render::ModelAnimation& animation : model.animations) {
    for (const render::ModelChannel& channel : animation.channels) tops[channel.node] = channel.node;
  }
  for (std::size_t row = 0; row < tops.size(); ++row) {
    if (model.parents[row] != sim::kNoParent && tops[model.parents[row]] != sim::kNoParent)
      tops[row] = tops[model.parents[row]];
  }
  std::vector<render::Playing> playing;
  std::set<std::uint32_t> moved;
  for (std::uint32_t i = 0; i < std::min(model.animations.size(), model.skins.empty() ? kMostAtOnce : 1);
       ++i) {
    const std::vector<render::ModelChannel>& channels = model.animations[i].channels;
    if (std::ranges::any_of(channels, [&](const render::ModelChannel& channel) {
          return moved.contains(tops[channel.node]);
        }))
      continue;
    for (const render::ModelChannel& channel : channels) moved.insert(tops[channel.node]);
    playing.push_back({i});
  }
  return playing;
}

World modelWorld(std::string_view bytes, const render::Assets& store,
                 const std::function<render::ModelId(render::Scene&)>& read) {
  // Splats are trained to be blended as they are stored.
  const render::Blending blending =
      mentionsGltfSplats(bytes) ? render::Blending::Gamma : render::Blending::Linear;
  World world{.kind = FileKind::Model,
              .scene = render::Scene({.blending = blending}, store),
              .wholeSize = kFramedSize};
  render::Figure figure{read(world.scene)};
  const render::Model& model = world.scene.model(figure.model);
  figure.playing = usualPlaying(model);
  const sim::Aabb bounds = sweptBounds(world.scene, figure);
  world.camera = cameraFraming(bounds.min, bounds.max);
  addPlayingFigure(world, figure, 1);

  // One that has lights of its own is seen by them, with just enough besides to show its dark side.
  const bool hasLights = model.sun || std::ranges::any_of(model.nodes, [](const render::ModelNode& node) {
                           return node.light.has_value();
                         });
  world.scene.setEnvironment(
      hasLights
          ? render::Environment{.ambient = Color{64, 64, 64}, .sun = model.sun}
          : render::Environment{.sun = render::Sun{.direction = {0.45f, 0.75f, -0.6f}, .intensity = 0.75f},
                                .sky = render::Sky{{140, 155, 185}, {225, 225, 225}, {50, 47, 45}}});
  world.summary =
      fmt::format("a glTF model with {}, {} mesh{}, {} and {}", counted(model.nodes.size(), "node"),
                  model.meshes.size(), model.meshes.size() == 1 ? "" : "es",
                  counted(model.skins.size(), "skin"), counted(model.animations.size(), "animation"));
  return world;
}

}  // namespace relief::game
