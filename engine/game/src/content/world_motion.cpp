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

void catchUp(World& world) {
  WorldMotion& motion = motionOf(world);
  for (WorldMotion::Type& type : motion.types) {
    if (type.frames.turnTo(motion.seconds) && world.scene.contains(type.id))
      world.scene.updateTileType(type.id, type.frames.shown());
  }
  for (WorldMotion::Sprite& sprite : motion.sprites) {
    if (sprite.frames.turnTo(motion.seconds)) show(sprite, world.scene);
  }
}

void forgetRemoved(World& world) {
  if (!world.motion) return;
  const auto isGone = [&](const auto& moving) { return !world.scene.contains(moving.id); };
  std::erase_if(world.motion->types, isGone);
  std::erase_if(world.motion->layers, isGone);
  std::erase_if(world.motion->sprites, isGone);
}

render::SpriteId addMovingSprite(World& world, FlipBook<render::Sprite> frames,
                                 const std::optional<Drift>& drift) {
  const render::SpriteId id = world.scene.addSprite(frames.shown());
  if (frames.moves() || drift) motionOf(world).sprites.push_back({id, std::move(frames), drift});
  return id;
}

render::Sprite WorldMotion::Actor::spriteOf(std::uint32_t frame) const {
  render::Sprite shown = sheet->sprite(frame, sprite);
  if (keepsPivot) shown.pivot = sprite.pivot;
  return shown;
}

render::SpriteId addActor(World& world, WorldMotion::Actor actor, const render::Clip& clip) {
  actor.player.play(clip);
  actor.id = world.scene.addSprite(actor.spriteOf(actor.player.frame()));
  return motionOf(world).actors.emplace_back(std::move(actor)).id;
}

void addPlayingFigure(World& world, const render::Figure& figure, double speed) {
  world.figures.push_back(world.scene.addFigure(figure));
  motionOf(world).figures.emplace_back(world.figures.back(), speed);
}

void World::advance(double seconds) {
  if (motion) seconds = detail::repairedSeconds(seconds, motion->warned, "a world");
  scene.advanceParticles(seconds);
  if (!motion) return;
  motion->seconds += seconds;
  catchUp(*this);
  for (WorldMotion::Actor& actor : motion->actors) {
    const std::uint32_t before = actor.player.frame();
    actor.player.advance(seconds * actor.speed);
    if (actor.player.frame() != before && scene.contains(actor.id))
      scene.updateSprite(actor.id, actor.spriteOf(actor.player.frame()));
  }
  // From the figure as the scene has it, since a game may move it or play something else.
  for (const auto& [id, speed] : motion->figures) {
    if (!scene.contains(id) || scene.figure(id).playing.empty()) continue;
    motion->figure = scene.figure(id);
    for (render::Playing& playing : motion->figure.playing) playing.seconds += seconds * speed;
    scene.updateFigure(id, motion->figure);
  }
}

void World::scrollTo(glm::dvec3 center) {
  if (!motion) return;
  detail::Repair repair(motion->warned, "a world");
  repair.finite(center, "centre of view", {});
  if (repair.hasRejected()) return;
  for (const WorldMotion::Layer& moving : motion->layers) {
    if (!scene.contains(moving.id)) continue;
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
