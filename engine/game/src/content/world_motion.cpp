#include "content/world_motion.hpp"

#include <glm/matrix.hpp>

namespace relief::game {
namespace {

// A game may have removed it.
void show(const WorldMotion::Sprite& moving, render::Scene& scene) {
  render::Sprite sprite = moving.frames.shown();
  sprite.position += moving.shift;
  if (scene.contains(moving.id)) scene.updateSprite(moving.id, sprite);
}

}  // namespace

glm::dvec3 Drift::shiftFor(glm::dvec3 center) const {
  const glm::dmat3x2 across = glm::transpose(worldFromPixels);
  const glm::dvec2 seen = glm::inverse(across * worldFromPixels) * (across * (center - origin));
  glm::dvec2 shift = seen * follows;
  for (int axis = 0; axis < 2; ++axis) {
    if (period[axis] > 0)
      shift[axis] += period[axis] * std::round((seen - middle - shift)[axis] / period[axis]);
  }
  return worldFromPixels * shift;
}

WorldMotion& motionOf(World& world) {
  if (!world.motion) world.motion = std::make_shared<WorldMotion>();
  return *world.motion;
}

void addMovingSprite(World& world, FlipBook<render::Sprite> frames, const std::optional<Drift>& drift) {
  const render::SpriteId id = world.scene.addSprite(frames.shown());
  if (frames.moves() || drift) motionOf(world).sprites.push_back({id, std::move(frames), drift});
}

void World::advance(double seconds) {
  scene.advanceParticles(seconds);
  if (!motion) return;
  motion->seconds += seconds;
  for (WorldMotion::Type& type : motion->types) {
    if (type.frames.turnTo(motion->seconds)) scene.updateTileType(type.id, type.frames.shown());
  }
  for (WorldMotion::Sprite& sprite : motion->sprites) {
    if (sprite.frames.turnTo(motion->seconds)) show(sprite, scene);
  }
}

void World::scrollTo(glm::dvec3 center) {
  if (!motion) return;
  for (const WorldMotion::Layer& moving : motion->layers) {
    render::TileLayer layer = scene.tileLayer(moving.id);
    layer.grid.position = moving.home + moving.drift.shiftFor(center);
    scene.updateTileLayer(moving.id, layer);
  }
  for (WorldMotion::Sprite& sprite : motion->sprites) {
    const glm::vec3 shift = sprite.drift ? sprite.drift->shiftFor(center) : glm::dvec3(0);
    if (std::exchange(sprite.shift, shift) != shift) show(sprite, scene);
  }
}

}  // namespace relief::game
