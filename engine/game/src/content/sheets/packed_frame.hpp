// A frame as a packer has put it on a page: trimmed, perhaps turned, and perhaps cut to a polygon.
#pragma once

#include <array>
#include <relief/core/pixels.hpp>
#include <string>
#include <vector>

namespace relief::game {

struct PackedFrame {
  // Returns the frame as it was before it was packed. It must lie inside the page.
  [[nodiscard]] Pixels unpackedFrom(const Pixels& page) const;
  [[nodiscard]] PixelRect rectOnPage() const;

  std::string path;
  PixelRect rect;        // its size is that of the art upright
  bool rotated = false;  // it lies a quarter turn clockwise
  glm::ivec2 offset{0}, wholeSize{0};
  // On the page. With any, what is outside them belongs to other frames.
  std::vector<std::array<glm::dvec2, 3>> triangles;
};

}  // namespace relief::game
