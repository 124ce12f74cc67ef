#include <glm/common.hpp>
#include <relief/core/assert.hpp>
#include <relief/render/viewport.hpp>

namespace relief::render {

Viewport Viewport::filling(glm::ivec2 window, float displayScale, int coarseness) {
  expect(coarseness >= 1, "InvalidCoarseness", "a picture's pixel is at least one of the window's");
  const float scale = std::max(displayScale / static_cast<float>(coarseness), std::min(displayScale, 1.0f));
  return {window, {{0, 0}, (glm::max(window, 0) + coarseness - 1) / coarseness}, scale, coarseness};
}

Viewport Viewport::letterbox(glm::ivec2 window, glm::ivec2 canvas, Fit fit) {
  expect(canvas.x > 0 && canvas.y > 0, "InvalidCanvas", "a canvas must have a size");
  const glm::dvec2 room = glm::dvec2(window) / glm::dvec2(canvas);
  double scale = std::min(room.x, room.y);
  if (scale <= 0) return {window};
  if (fit == Fit::Whole && scale >= 1) scale = std::floor(scale);
  const glm::ivec2 size = glm::round(glm::dvec2(canvas) * scale);
  return {window, {(window - size) / 2, size}, static_cast<float>(scale)};
}

std::optional<glm::vec2> Viewport::toPicture(glm::vec2 windowPixel) const {
  const glm::vec2 pixel = (windowPixel - glm::vec2(picture.origin)) / static_cast<float>(coarseness);
  const glm::vec2 size = picture.size;
  if (pixel.x >= 0 && pixel.y >= 0 && pixel.x < size.x && pixel.y < size.y) return pixel;
  return std::nullopt;
}

}  // namespace relief::render
