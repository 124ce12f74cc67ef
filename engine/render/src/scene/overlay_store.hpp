// A scene's overlay: its quads, and the groups that move and clip them.
#pragma once

#include <glm/mat3x2.hpp>
#include <relief/render/overlay.hpp>

namespace relief::render {

// Places are in pixels.
struct OverlayQuad {
  [[nodiscard]] static OverlayQuad line(glm::vec2 from, glm::vec2 to, float width, Color color) {
    const glm::vec2 side = glm::normalize(glm::vec2(from.y - to.y, to.x - from.x)) * width;
    return {from - side / 2.0f, to - from, side, color};
  }

  glm::vec2 origin, across, down;  // For a line in the world, across.x is the width.
  Color color;
  ImageId image = ImageId::White;
  Rect texels{{0, 0}, {1, 1}};
  Sampling sampling = Sampling::Nearest;
  std::optional<std::array<glm::dvec3, 2>> ends;
  std::uint32_t clip = 0;  // This is the number of its innermost clip, counted from 1.
};

struct OverlayClip {
  std::array<glm::vec3, 4>
      sides;  // A point is inside where the dot product of each with (x, y, 1) is positive.
  std::uint32_t outer = 0;
};

struct OverlayStore {
  struct Group {
    glm::mat3x2 pictureFromGroup{1.0f};
    float opacity = 1;
    std::uint32_t clip = 0;
  };

  void add(OverlayQuad quad);
  void clear() {
    quads.clear();
    clips.clear();
    groups.clear();
  }

  std::vector<OverlayQuad> quads;
  std::vector<OverlayClip> clips;
  std::vector<Group> groups;  // These are open, the innermost last.
  float scale = 1;
};

}  // namespace relief::render
