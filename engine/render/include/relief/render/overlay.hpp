// What is drawn over the finished picture, in the order of the calls: text, panels, images and debug lines.
// Places count from the top left corner. It is emptied by Scene::clearSubmitted.
#pragma once

#include <relief/render/sprite.hpp>
#include <relief/render/text.hpp>
#include <relief/sim/obb.hpp>
#include <string_view>

namespace relief::render {

struct SceneData;

// An image whose corners keep their size, and whose sides and middle stretch.
struct NineSlice {
  ImageId image = ImageId::White;
  PixelRect center;  // in texels, as a sheet's Slice has it
  float zoom = 1;    // the size of a corner's texel
};

// It applies to all that is drawn between Overlay::begin and Overlay::end. Groups nest.
struct OverlayGroup {
  std::optional<Rect> clip;  // Nothing is drawn outside it. It turns and moves with the rest.
  // What is drawn is scaled and turned about the pivot, and then moved by the offset.
  glm::vec2 pivot{0.0f};
  glm::vec2 scale{1.0f};
  float rotation = 0;  // It is in radians, clockwise.
  glm::vec2 offset{0.0f};
  float opacity = 1;  // Each thing fades by itself.
};

class Overlay {
 public:
  explicit Overlay(SceneData& scene) : scene_(scene) {}

  // Pixels to one of the units that the later calls take. Text is made at its size in pixels, so it stays
  // crisp.
  void setScale(float scale);
  [[nodiscard]] float scale() const;

  void begin(const OverlayGroup& group);
  void end();

  void fill(Rect rect, Color color);
  void image(ImageId image, Rect rect, Color color = kWhite, Sampling sampling = Sampling::Nearest);
  void panel(const NineSlice& panel, Rect rect, Color color = kWhite);
  // `at` is the top of the first line, at the left, middle or right as it is aligned. Both return the size.
  glm::vec2 text(std::string_view text, glm::vec2 at, const TextStyle& style = {});
  [[nodiscard]] glm::vec2 measure(std::string_view text, const TextStyle& style = {}) const;
  glm::vec2 richText(std::span<const TextRun> runs, glm::vec2 at, const TextStyle& style = {});
  // These return the size and the place of each character, for carets and selections.
  [[nodiscard]] TextLayout layOut(std::string_view text, const TextStyle& style = {}) const;
  [[nodiscard]] TextLayout layOut(std::span<const TextRun> runs, const TextStyle& style = {}) const;
  void line(glm::vec2 from, glm::vec2 to, Color color, float width = 1);

  // In the world. Nothing hides them.
  void worldLine(glm::dvec3 from, glm::dvec3 to, Color color, float width = 1);
  void worldBox(const sim::Obb& box, Color color, float width = 1);

 private:
  SceneData& scene_;
};

}  // namespace relief::render
