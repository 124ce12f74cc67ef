#include <relief/render/parallax.hpp>

#include "scene/scene_data.hpp"

namespace relief::render {

void submitParallax(Scene& scene, const View& view, const ParallaxLayer& layer) {
  const double mostCopies = glm::all(layer.repeats) ? 256 : 65536;  // This holds each way.
  const Result<ViewConstants> constants = ViewConstants::from(view);
  if (!constants) return;
  const glm::dmat3 worldFromArt(constants->frame.right, constants->frame.up, constants->frame.axis);
  const glm::dmat3 artFromWorld = glm::inverse(worldFromArt);
  Sprite sprite = layer.sprite;
  sprite.castsShadows = false;
  if (!scene.assets().contains(sprite.image)) return;
  const AtlasPiece image = scene.data().atlas.image(sprite.image);
  const float pixelsPerUnit = image.pixelsPerUnit > 0 ? image.pixelsPerUnit : scene.settings().pixelsPerUnit;
  const glm::vec2 natural =
      sprite.image == ImageId::White ? glm::vec2(1) : flippedSize(image, sprite.flips) / pixelsPerUnit;
  const glm::dvec2 size = glm::abs(sprite.size.value_or(natural) * sprite.scale);
  if (!glm::all(glm::greaterThan(size, glm::dvec2(0)))) return;

  // Snapping moves the picture's middle by less than a pixel, and a layer must follow that too.
  const bool isSnapped =
      !constants->perspective && glm::distance(view.origin, constants->origin) * constants->pixelsPerUnit < 2;
  const glm::dvec3 middle = isSnapped ? constants->origin : view.origin;
  const glm::dvec2 shift =
      glm::dvec2(artFromWorld * (middle - layer.origin)) * glm::dvec2(1.0f - layer.factor);
  const glm::dvec2 pivot =
      glm::mix(sprite.pivot, 1.0f - sprite.pivot, glm::lessThan(sprite.scale, glm::vec2(0)));
  const glm::dvec2 corner =
      glm::dvec2(artFromWorld * (glm::dvec3(sprite.position) - view.origin)) + shift - size * pivot;
  const glm::vec3 atCenter = constants->project(view.origin - constants->origin);
  const glm::dvec2 half = (constants->size / 2.0f + 1.0f) * atCenter.z / constants->pixelsPerUnit;
  const glm::dvec2 first = glm::mix(glm::dvec2(0), glm::floor((-half - corner) / size), layer.repeats);
  const glm::ivec2 count = glm::mix(
      glm::dvec2(1), glm::clamp(glm::ceil((half - corner) / size) - first, 0.0, mostCopies), layer.repeats);
  for (int i = 0; i < count.x * count.y; ++i) {
    const glm::dvec2 copy = first + glm::dvec2(glm::ivec2(i % count.x, i / count.x));
    sprite.position = glm::dvec3(layer.sprite.position) + worldFromArt * glm::dvec3(shift + copy * size, 0);
    scene.submit(sprite);
  }
}

}  // namespace relief::render
