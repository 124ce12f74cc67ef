// A bit for each 2x2 pixels of an orthographic view, which is set where the ground may show a shadow of the
// sun. shaders/drawables/meshes/sunlit.glsl reads it.
#pragma once

#include <vector>

#include "lighting/shadow_footprints.hpp"

namespace relief::render {

class GroundMask {
 public:
  // A float holds each power of two in a word of so many bits, which the shader needs.
  static constexpr int kBitsPerWord = 16;

  void clear(const ViewConstants& view);
  // Sets the bits that the footprint touches.
  void shade(const ShadowFootprint& footprint);
  // Clears the bits that lie wholly behind the box.
  void hide(const Bounds& box);

  // The rows of bits run from the bottom of the picture, and each starts a word.
  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
  [[nodiscard]] std::uint32_t wordsPerRow() const { return (size_.x + kBitsPerWord - 1) / kBitsPerWord; }

 private:
  // Paints the hexagon of all sums of `middle` and shares from -1 to 1 of the three arms.
  void paint(glm::dvec3 middle, const glm::dmat3& arms, bool sets);

  glm::ivec2 size_{0};
  glm::dvec3 origin_{0};
  glm::dmat4x2 bitFromPoint_{1.0};  // It takes points that count from `origin_`.
  std::vector<std::uint32_t> words_;
};

}  // namespace relief::render
