// The sprite meshes and ribbons that were submitted for this frame.
#pragma once

#include <relief/render/bending.hpp>
#include <relief/render/pick.hpp>

#include "scene/store.hpp"

namespace relief::render {

struct BendStore final : Store {
  struct SpriteMesh {
    Sprite sprite;
    Tag tag;
    std::size_t first, end;  // These index `corners`.
  };
  struct Strip {
    Ribbon ribbon;
    Tag tag;
    std::size_t first, end;  // These index `points`.
  };

  void clearSubmitted() override {
    meshes.clear();
    ribbons.clear();
    corners.clear();
    points.clear();
  }

  std::vector<SpriteMesh> meshes;
  std::vector<Strip> ribbons;
  std::vector<SpriteVertex> corners;  // Each triangle has three.
  std::vector<RibbonPoint> points;
};

}  // namespace relief::render
