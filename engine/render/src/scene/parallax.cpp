#include <relief/render/parallax.hpp>

#include "view/view_constants.hpp"

namespace relief::render {

void submitParallax(Scene& scene, const View& view, const ParallaxLayer& layer) {
  constexpr double kMostCopies = 256;  // This holds each way.
  const Result<ViewConstants> constants = ViewConstants::from(view);
  if (!constants) return;
  const glm::dmat3 worldFromArt(constants->frame.right, constants->frame.up, constants->frame.axis);
  const glm::dmat3 artFromWorld = glm::inverse(worldFromArt);
  Sprite sprite = layer.sprite;
  sprite.castsShadows = false;
  const glm::vec2 natural = sprite.image == ImageId::White
                                ? glm::vec2(1)
                                : glm::vec2(scene.imageSize(sprite.image)) / scene.settings().pixelsPerUnit;
  const glm::dvec2 size = glm::abs(sprite.size.value_or(natural) * sprite.scale);
  if (!glm::all(glm::greaterThan(size, glm::dvec2(0)))) return;

  const glm::dvec2 shift =
      glm::dvec2(artFromWorld * (view.origin - layer.origin)) * glm::dvec2(1.0f - layer.factor);
  const glm::dvec2 corner = glm::dvec2(artFromWorld * (glm::dvec3(sprite.position) - view.origin)) + shift -
                            size * glm::dvec2(sprite.pivot);
  const glm::vec3 atCenter = constants->project(view.origin - constants->origin);
  const glm::dvec2 half = (constants->size / 2.0f + 1.0f) * atCenter.z / constants->pixelsPerUnit;
  const glm::dvec2 first = glm::mix(glm::dvec2(0), glm::floor((-half - corner) / size), layer.repeats);
  const glm::ivec2 count = glm::mix(
      glm::dvec2(1), glm::clamp(glm::ceil((half - corner) / size) - first, 0.0, kMostCopies), layer.repeats);
  for (int i = 0; i < count.x * count.y; ++i) {
    const glm::dvec2 copy = first + glm::dvec2(glm::ivec2(i % count.x, i / count.x));
    sprite.position = glm::dvec3(layer.sprite.position) + worldFromArt * glm::dvec3(shift + copy * size, 0);
    scene.submit(sprite);
  }
}

}  // namespace relief::render
